"""Cross-validation: the folds, the luck of one split, a grid search, and a leak."""

from contextlib import AbstractContextManager

from core.data import columns
from core.data.dataset import Dataset
from core.regression import design as designs
from core.validation import task as tasks
from core.validation.grid import search_grid
from core.validation.leak import simulate_leak
from core.validation.rounds import run_rounds, score_rounds
from core.validation.spread import reshuffle
from core.validation.task import Task
from pages.cross_validation import grid_view, leak_view, rounds_view, spread_view
from pages.cross_validation.words import scheme_names
from ui.code_box import show_code
from ui.controls import Controls
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "luck": {"view": "spread"},
    "visits": {"data": "visits", "view": "spread"},
    "noise": {"view": "leak", "kept": 50},
}
_VISITS = {"patients": 1, "visits": 4}
_MANY_CELLS = 50_000


def require_columns(data: Dataset) -> None:
    designs.usable_columns(data, tasks.target_columns(data)[0])


def show(lesson: Lesson) -> None:
    view = lesson.tabs(
        {
            "rounds": tr("Fold by fold"),
            "spread": tr("The luck of one split"),
            "grid": tr("Choose λ and p"),
            "leak": tr("The leak"),
        }
    )
    if view == "leak":
        _leak(lesson)
        return
    made = {"patients": tr("Patients, one visit each"), "visits": tr("Patients, four visits each")}
    data = lesson.data(made, ["diabetes", "penguins", "wine", "cancer"])
    own = Controls(lesson.side.place.container())  # the open view's, above those of the data
    task = _simulated(lesson, data) if isinstance(data, str) else _from_table(lesson, data)
    seed = lesson.side.seed(tr("Shuffle the folds"))
    lesson.report(task.design.notices)
    design = task.design
    with _patience(lesson, len(design.y) * len(design.features), refits=bool(design.refit)):
        if view == "spread":
            spread = lesson.cached(reshuffle, task, seed=seed)
            lesson.report(spread.notices)
            lesson.play(spread_view.spread_scene, task, spread)
        elif view == "grid":
            grid = lesson.cached(search_grid, task, seed=seed)
            lesson.report(grid.notices)
            lesson.play(grid_view.grid_scene, task, grid)
        else:
            rounds = lesson.cached(run_rounds, task, _scheme(own, task), seed=seed)
            lesson.report(rounds.notices)
            lesson.play(rounds_view.rounds_scene, task, rounds)
            show_code(lesson, score_rounds)


def _patience(lesson: Lesson, cells: int, *, refits: bool) -> AbstractContextManager[object]:
    return lesson.waiting(tr("Fitting on every fold…"), slow=refits or cells > _MANY_CELLS)


def _scheme(own: Controls, task: Task) -> str:
    safe = "five" if task.groups is None else "grouped"
    return own.choice("scheme", tr("Way to split"), scheme_names(), default=safe, resets=["round"])


def _simulated(lesson: Lesson, sample: str) -> Task:
    rows = lesson.side.steps("rows", tr("Number of rows"), [40, 100, 200, 400, 1000], default=100)
    levels = tr("healthy patients"), tr("ill patients")
    return lesson.cached(tasks.simulate_patients, rows=rows, visits=_VISITS[sample], levels=levels)


def _from_table(lesson: Lesson, data: Dataset) -> Task:
    names = list(data.frame.columns)
    target = lesson.side.pick(
        "y",
        tr("Predict (y)"),
        names,
        among=tasks.target_columns(data),
        default=tasks.likely_target(data),
        resets=["x", "lambda"],
    )
    groups = {str(at): n for at, n in enumerate(names) if n != target and data.levels[n] > 1}
    likely = lesson.cached(columns.likely_group, data, target)
    group = lesson.side.choice(
        "group",
        tr("Rows belong together by"),
        {"none": tr("(no groups)"), **groups},
        default=None if likely is None else str(names.index(likely)),
        resets=["scheme", "round"],
        help=tr("A patient, a customer or a site with several rows. Grouped folds keep it whole."),
    )
    chosen = lesson.more.picks(
        "x",
        tr("Columns to predict from"),
        names,
        among=designs.usable_columns(data, target),
        default=lesson.cached(tasks.likely_features, data, target, groups.get(group)),
        resets=["lambda"],
    )
    with _patience(lesson, len(data.frame), refits=False):
        return lesson.cached(tasks.table_task, data, target, chosen, groups.get(group))


def _leak(lesson: Lesson) -> None:
    side = lesson.side
    side.place.caption(tr("This view makes its own data: coin tosses, and columns of pure noise."))
    rows = side.steps("tosses", tr("Number of rows"), [20, 40, 60, 100, 200], default=60)
    counts = [10, 50, 200, 1000, 2000, 5000]
    columns = side.steps("columns", tr("Columns of noise"), counts, default=5000)
    seed = side.seed(tr("Draw new rows"))
    leak = lesson.cached(simulate_leak, rows=rows, columns=columns, seed=seed)
    lesson.play(leak_view.leak_scene, leak)
