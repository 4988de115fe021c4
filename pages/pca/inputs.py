"""The controls: the data, its columns, and how they are prepared and coloured."""

from collections.abc import Sequence

from core.data.dataset import Dataset
from core.decomposition import clouds, pca_table
from core.decomposition.pca_labels import Label, take_label
from core.decomposition.pca_table import Study
from pages.pca.pictures import Pictures
from ui import settings
from ui.language import tr
from ui.lesson import Lesson

LARGE_CELLS = 2_000_000


class Inputs:
    """Each method draws its controls, so a view shows only those that it uses."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.side = lesson, lesson.side
        made = {"cloud": tr("Simulated cloud"), "groups": tr("Two groups side by side")}
        data = lesson.data(made, ["penguins", "iris", "wine", "cancer", "digits"])
        self.simulated = isinstance(data, str)
        self.data = self._simulate(data) if isinstance(data, str) else data
        self.names = list(self.data.frame.columns)
        self.plan = lesson.cached(pca_table.plan_columns, self.data)
        self.pictures = None
        if settings.text("data") == "digits":
            self.pictures = Pictures(tuple(n for n in self.names if n != self.data.target))

    def _simulate(self, kind: str) -> Dataset:
        if kind == "groups":
            seed = self.side.seed(tr("Draw new points"))
            return self.lesson.cached(clouds.simulate_groups, seed=seed)
        shapes = {
            "pancake": tr("Pancake"),
            "cigar": tr("Cigar"),
            "ball": tr("Round ball"),
            "horseshoe": tr("Horseshoe"),
        }
        shape = self.side.choice("shape", tr("Shape of the cloud"), shapes)
        seed = self.side.seed(tr("Draw new points"))
        return self.lesson.cached(clouds.simulate_cloud, shape, seed=seed)

    def few_columns(self, count: int) -> Study:
        """PCA of one column for each axis of a picture."""
        if self.simulated:
            return self._study(self.plan.three[:count])
        labels = {"x": tr("First column"), "y": tr("Second column"), "z": tr("Third column")}
        chosen: list[str] = []
        for setting in list(labels)[: min(count, len(self.plan.numbers))]:
            free = [name for name in self.plan.numbers if name not in chosen]
            likely = next((name for name in self.plan.three if name not in chosen), free[0])
            label = labels[setting]
            chosen.append(self.side.pick(setting, label, self.names, among=free, default=likely))
        return self._study(chosen)

    def many_columns(self) -> Study:
        """PCA of any number of columns. Naming those to leave out keeps the URL short."""
        plan = self.plan
        if self.simulated:
            return self._study(plan.numbers)
        ways = {"all": tr("All but…"), "only": tr("Only…")}
        way = self.side.choice("use", tr("Number columns"), ways, buttons=True, resets=["k"])
        setting, label, default = {
            "all": ("omit", tr("Columns to leave out"), plan.left_out),
            "only": ("columns", tr("Columns to use"), plan.three),
        }[way]
        named = self.side.picks(
            setting, label, self.names, among=plan.numbers, default=default, resets=["k"]
        )
        if way == "only":
            return self._study(named)
        left_out = set(named)
        used = [name for name in plan.numbers if name not in left_out]
        self.lesson.report(plan.notices(used))
        return self._study(used)

    def _study(self, names: Sequence[str]) -> Study:
        one_unit = self.simulated or self.pictures is not None
        standardize = self.side.toggle(
            "standardize",
            tr("Standardise the columns"),
            default=not one_unit,
            resets=["k"],
            help=tr(
                "Divide each column by its standard deviation, so that its unit does not count."
            ),
        )
        slow = len(self.data.frame) * len(names) >= LARGE_CELLS
        with self.lesson.waiting(tr("Finding the principal components…"), slow=slow):
            study = self.lesson.cached(
                pca_table.study_columns, self.data, names, standardize=standardize
            )
        self.lesson.report(study.notices)
        return study

    def label(self, study: Study) -> Label | None:
        """The column to colour by, if one is chosen."""
        plan = self.plan
        if self.simulated and plan.label is None:
            return None
        offered = {*plan.classes, *plan.numbers}
        places = {str(at): name for at, name in enumerate(self.names) if name in offered}
        default = str(self.names.index(plan.label)) if plan.label else "none"
        options = {"none": tr("No colouring"), **places}
        place = self.side.choice("colour", tr("Colour the points by"), options, default=default)
        if place == "none":
            return None
        return self.lesson.cached(take_label, self.data, places[place], study)

    def target(self) -> int:
        label = tr("Variance to keep, %")
        return self.side.slider("target", label, 50, 100, default=90, resets=["k"])

    def map_axes(self, count: int) -> list[int]:
        """Two or three of the first `count` components."""
        deep = False
        if count >= 3:
            options = {"2": tr("2-D"), "3": tr("3-D")}
            deep = self.side.choice("axes", tr("Map in"), options, buttons=True) == "3"
        labels = {"across": tr("First axis"), "up": tr("Second axis"), "deep": tr("Third axis")}
        names, chosen = pca_table.component_names(count), list[str]()
        for setting in list(labels)[: 2 + deep]:
            free = [name for name in names if name not in chosen]
            label = labels[setting]
            chosen.append(self.lesson.more.pick(setting, label, names, among=free, default=free[0]))
        return [names.index(name) for name in chosen]
