"""The controls: the data, its columns, and the number of factors."""

from core.arrays import FloatArray
from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import factor_count, factor_exams, factor_table, factors, pca_table
from core.errors import Notice
from ui.column_choice import choose_columns
from ui.language import tr
from ui.lesson import Lesson

_SLOW_CELLS, _SLOW_COLUMNS = 2_000_000, 20
_OF_COLUMNS = ("factors", "by", "step", "place")


class Inputs:
    """Each method draws its controls, so a view shows only those that it uses."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.side = lesson, lesson.side
        self.seed = 0
        self.ability: FloatArray | None = None  # the truth, where there is one to compare with
        made = {"exams": tr("Eight exam marks")}
        data = lesson.data(made, ["wine", "diabetes", "cancer"])
        self.data = self._simulate() if isinstance(data, str) else data
        self.names = list(self.data.frame.columns)
        used = self.names if isinstance(data, str) else self._choose_columns()
        self.slow = len(self.data.frame) * len(used) >= _SLOW_CELLS or len(used) > _SLOW_COLUMNS
        with lesson.waiting(tr("Finding the factors…"), slow=self.slow):
            self.study = lesson.cached(factor_table.study_table, self.data, used)
        lesson.report(self.study.notices)

    def _simulate(self) -> Dataset:
        sciences = tr("Mathematics"), tr("Physics"), tr("Chemistry"), tr("Biology")
        arts = tr("History"), tr("Literature"), tr("Geography"), tr("Music")
        abilities = self.side.choice(
            "abilities",
            tr("Hidden abilities"),
            {str(count): str(count) for count in factor_exams.LOADINGS},
            default="1",
            buttons=True,
            resets=_OF_COLUMNS,
        )
        sizes = (30, 60, 120, 250, 500, 1000)
        students = self.side.steps("students", tr("Students"), sizes, default=120, resets=["step"])
        self.seed = self.side.seed(tr("Simulate again"), resets=["step"])
        exams = self.lesson.cached(
            factor_exams.simulate_exams,
            sciences + arts,
            abilities=int(abilities),
            students=students,
            seed=self.seed,
        )
        self.ability = exams.ability
        return exams.data

    def _choose_columns(self) -> list[str]:
        columns.number_columns(self.data, least=factors.LEAST_COLUMNS)
        plan = self.lesson.cached(pca_table.plan_columns, self.data)
        likely = self.lesson.cached(factor_table.likely_columns, self.data, plan)
        return choose_columns(
            self.lesson,
            self.data,
            plan,
            default=likely,
            most=factors.MOST_COLUMNS,
            resets=_OF_COLUMNS,
        )

    def column(self, setting: str, label: str, default: int, *, taken: int | None = None) -> int:
        """One of the study's columns, by its place there."""
        used = self.study.names
        free = [name for at, name in enumerate(used) if at != taken]
        name = self.side.pick(setting, label, self.names, among=free, default=used[default])
        return used.index(name)

    def parallel(self) -> factor_count.Parallel:
        return self.lesson.cached(factor_count.parallel_analysis, self.study.pca, seed=0)

    def factor_count(self) -> int:
        """Up to as many as the columns can identify, and at first as many as beat chance."""
        most = factor_table.offered_factors(self.study)
        if most == 1:
            self.side.place.caption(tr("So few columns can identify only one factor."))
            return 1
        return self.side.slider(
            "factors",
            tr("Number of factors"),
            1,
            most,
            default=max(1, min(self.parallel().suggested, most)),
            resets=["by"],
            help=tr("It starts at the number that parallel analysis suggests."),
        )

    def model(self, count: int) -> factors.Factors:
        model = self.lesson.cached(factor_table.fit_study, self.study, count)
        self.lesson.report(model.notices)
        if self.parallel().suggested == 0:
            chance = Notice(
                "These columns are no more correlated than noise would be, so the factor may mean "
                "nothing.",
                level="warning",
            )
            self.lesson.report([chance])
        return model
