"""Principal component analysis: flatten a cloud, then any number of columns."""

from core.data import columns
from core.data.dataset import Dataset
from core.decomposition import pca_labels, pca_steps, pca_table, projections
from core.decomposition.pca import fit_pca
from core.decomposition.pca_table import Study
from core.errors import InputError
from core.listings import pca as listings
from pages.pca import flatten, loadings, scores, scree, steps, widest
from pages.pca.inputs import Inputs
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson
from ui.player.mount import Pointer

EXPERIMENTS = {
    "units": {"data": "wine", "view": "loadings", "standardize": False},
    "label": {"data": "groups", "view": "scores", "arrows": False},
    "digits": {"data": "digits", "view": "scree"},
}


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=2)


def show(lesson: Lesson) -> None:
    inputs = Inputs(lesson)
    views = {
        "flatten": (tr("Flatten"), _flatten),
        "widest": (tr("Widest view"), _widest),
        "steps": (tr("Five steps"), _steps),
        "scree": (tr("How many to keep"), _scree),
        "scores": (tr("Map of the rows"), _scores),
        "loadings": (tr("Loadings"), _loadings),
    }
    _, show_view = lesson.open_view(views)
    show_view(lesson, inputs)


def _flatten(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.few_columns(3)
    dimensions = lesson.play(flatten.flatten_scene, study, inputs.label(study)) or 1
    show_code(lesson, script=lambda: listings.flatten_script(study, dimensions))


def _widest(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.few_columns(2)
    label = inputs.label(study)
    reveal = lesson.side.toggle("reveal", tr("Reveal the widest view"))
    if reveal:
        lesson.side.button(tr("Turn my line onto it"), {"angle": widest.best_angle(study)})
    angle = lesson.play(widest.widest_scene, study, label, reveal=reveal, on_pointer=_turn) or 0
    show_code(lesson, script=lambda: listings.angle_script(study, angle))


def _turn(pointer: Pointer) -> dict[str, object]:
    return {"angle": round(projections.line_angle(pointer.x, pointer.y))}


def _steps(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.few_columns(3)
    working = lesson.cached(pca_steps.work_through, study)
    lesson.play(steps.steps_scene, study, working, inputs.target())
    show_code(lesson, pca_steps.work_through, fit_pca)


def _scree(lesson: Lesson, inputs: Inputs) -> None:
    data, study = inputs.data, inputs.many_columns()
    target = inputs.target()
    k = int(lesson.play(scree.scree_scene, study, target, inputs.pictures) or 1)
    _offer_scores(lesson, data, study, k)
    label = tr("Download the table rebuilt from them")
    lesson.download(label, "rebuilt.csv", lambda: pca_table.rebuilt_table(data, study, k))
    show_code(lesson, script=lambda: listings.scree_script(study, k, target))


def _scores(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.many_columns()
    count = min(study.pca.rank, scores.MOST_COMPONENTS)
    if count < 2:
        raise InputError("These rows lie on one line, so PC1 is all there is. A map needs two.")
    label, explained = inputs.label(study), None
    if label:
        explained = lesson.cached(pca_labels.explained_by, label, study, count)
    axes = inputs.map_axes(count)
    # Arrows crowd the points in 3-D, and a pixel's name says nothing.
    readable = len(axes) == 2 and not inputs.pictures
    arrows = lesson.side.toggle("arrows", tr("Columns as arrows"), default=readable)
    lesson.play(scores.scores_scene, study, axes, label, explained, arrows=arrows)
    _offer_scores(lesson, inputs.data, study, max(axes) + 1)
    show_code(lesson, script=lambda: listings.map_script(study, axes))


def _offer_scores(lesson: Lesson, data: Dataset, study: Study, k: int) -> None:
    label = tr("Download every row's scores, up to PC{k}", k=k)
    lesson.download(label, "scores.csv", lambda: pca_table.scores_table(data, study, k))


def _loadings(lesson: Lesson, inputs: Inputs) -> None:
    study = inputs.many_columns()
    number = int(lesson.play(loadings.loadings_scene, study, inputs.pictures) or 1)
    label = tr("Download all the loadings")
    lesson.download(label, "loadings.csv", lambda: pca_table.loadings_table(study))
    show_code(lesson, script=lambda: listings.loadings_script(study, number))
