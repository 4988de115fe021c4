"""The confusion matrix: sweep the prevalence, take each score apart, compare, add classes."""

from core.data.dataset import Dataset
from core.errors import InputError
from core.evaluation.counts import Cells
from core.evaluation.metrics import METRICS
from core.evaluation.prediction_columns import label_columns, named_as_prediction
from core.evaluation.prevalence import own_percent
from core.listings import confusion as listings
from pages.confusion import classes, compare, parts, prevalence, scores, sources
from pages.confusion.cell_rows import CellRows
from pages.confusion.class_table import class_table
from pages.confusion.sources import Source
from ui.code_box import show_code
from ui.grids import show_grid
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "rare": {"data": "screening"},
    "pond": {"data": "pond"},
    "c1-c2": {"data": "c1", "view": "compare"},
    "lazy": {"view": "scores", "metric": "f1"},
    "few": {"data": "c2", "view": "scores", "metric": "specificity"},
    "means": {"data": "grid"},
}


def require_columns(data: Dataset) -> None:
    paired = label_columns(data).classes
    if len(paired) > 2 and not any(map(named_as_prediction, paired)):
        raise InputError("No column is named like a prediction.")


def show(lesson: Lesson) -> None:
    source = sources.choose_source(lesson)
    views = {"prevalence": tr("Prevalence"), "scores": tr("Formulas"), "compare": tr("Compare two")}
    every = {"classes": tr("Class by class")}
    view = lesson.tabs(every | views if len(source.matrix.levels) > 2 else views | every)
    if source.table and view != "compare":  # which may leave out more rows, and says so itself
        lesson.report(source.table.found.notices)
    if view == "classes":
        _classes(lesson, source)
    else:
        show_two_classes = {"prevalence": _prevalence, "scores": _scores, "compare": _compare}[view]
        show_two_classes(lesson, source, sources.choose_positive(lesson, source))


def _prevalence(lesson: Lesson, source: Source, positive: int) -> None:
    cells, rows = source.matrix.against_rest(positive), CellRows(source, positive)
    percent = lesson.play(
        prevalence.prevalence_scene,
        cells,
        parts.scope(source.matrix.levels, positive),
        has_rows=bool(source.table),
        chosen=rows.chosen,
        on_pointer=rows.clicked,
    )
    _offer_way_back(lesson, cells, percent)
    rows.show(lesson)
    show_code(
        lesson,
        script=lambda: listings.prevalence_script(source.matrix, source.rows, positive, percent),
    )


def _scores(lesson: Lesson, source: Source, positive: int) -> None:
    cells = source.matrix.against_rest(positive)
    names = {key: tr(metric.name) for key, metric in METRICS.items()}
    chosen = lesson.side.choice("metric", tr("Score to explain"), names, default="precision")
    beta = None if chosen == "f-beta" else _beta(lesson)
    scope = parts.scope(source.matrix.levels, positive)
    swept = lesson.play(scores.scores_scene, cells, scope, chosen, beta, on_pointer=scores.clicked)
    lesson.download(
        tr("Download the scores"), "scores.csv", lambda: scores.table(cells, beta or swept or 1)
    )
    show_code(
        lesson,
        script=lambda: listings.score_script(source.matrix, source.rows, positive, chosen, swept),
    )


def _compare(lesson: Lesson, source: Source, positive: int) -> None:
    pair = sources.choose_pair(lesson, source, positive)
    scope = parts.scope(source.matrix.levels, positive)
    percent = lesson.play(compare.compare_scene, pair, scope, _beta(lesson))
    _offer_way_back(lesson, pair.first.cells, percent)
    show_code(
        lesson, script=lambda: listings.contest_script(pair.first.cells, pair.second.cells, percent)
    )


def _classes(lesson: Lesson, source: Source) -> None:
    side, matrix, rows = lesson.side, source.matrix, CellRows(source)
    shown = {"counts": tr("Counts"), "rows": tr("Row %"), "columns": tr("Column %")}
    cells = side.choice("shares", tr("Cells show"), shown, buttons=True)
    names = {key: tr(METRICS[key].name) for key in classes.SCORES}
    score = side.choice("score", tr("Score of each class"), names, default="f1", buttons=True)
    if source.preset:
        side.button(tr("Try more than two classes"), {"data": "grid"}, icon=":material/grid_on:")
    lesson.play(
        classes.classes_scene,
        matrix,
        cells,
        score,
        has_rows=bool(source.table),
        chosen=rows.chosen,
        on_pointer=rows.clicked,
    )
    rows.show(lesson)
    with lesson.stage:
        show_grid(lesson.cached(class_table, matrix, as_text=True), hide_index=True)
    lesson.download(
        tr("Download the scores"), "classes.csv", lambda: class_table(matrix, as_text=False)
    )
    show_code(lesson, script=lambda: listings.classes_script(matrix, source.rows, score))


def _beta(lesson: Lesson) -> float:
    low, high = scores.BETA_RANGE
    return lesson.more.number(
        "beta", tr("β of F-beta"), low, high, default=scores.OPENING_BETA, step=0.5
    )


def _offer_way_back(lesson: Lesson, cells: Cells, percent: float | None) -> None:
    if percent not in (None, own_percent(cells)):
        changes = {"prevalence": None}
        lesson.side.button(tr("Back to the observed counts"), changes, icon=":material/undo:")
