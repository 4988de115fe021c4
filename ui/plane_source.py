"""The controls that say which labelled points to classify."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.classification import plane as planes
from core.classification.plane import Plane
from core.data import columns
from core.data.dataset import Dataset
from core.errors import InputError
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_panels import PlaneFrame, frame_plane

_SIZES = [12, 20, 30, 50, 100, 150, 200, 300, 500]


@dataclass(frozen=True)
class PlaneSource:
    plane: Plane
    frame: PlaneFrame
    seed: int
    label: str  # what the classes are of


def require_plane(data: Dataset) -> list[str]:
    """The class columns that have two other number columns beside them."""
    numbers = columns.number_columns(data, least=2)
    labels = [name for name in columns.class_columns(data) if len(numbers) - (name in numbers) > 1]
    if not labels:
        raise InputError("This lesson needs two columns of numbers beside the column of classes.")
    return labels


def simulated(
    lesson: Lesson,
    *,
    shape: str = "moons",
    size: int = 150,
    noise: float = 0.3,
    resets: Sequence[str] = (),
) -> PlaneSource:
    """The arguments are the defaults. `resets` names settings that belong to these points."""
    side = lesson.side
    shapes = {
        "moons": tr("Two moons"),
        "clouds": tr("Two clouds"),
        "three": tr("Three clouds"),
        "rings": tr("Two rings"),
        "corners": tr("Four corners"),
        "spirals": tr("Two spirals"),
    }
    shape = side.choice("shape", tr("Shape"), shapes, default=shape, resets=resets)
    size = side.steps("size", tr("Training points"), _SIZES, default=size, resets=resets)
    noise = side.slider("noise", tr("Noise"), 0.05, 1.0, default=noise, step=0.05, resets=resets)
    seed = side.seed(tr("Draw new points"), resets=resets)
    plane = lesson.cached(planes.simulate_plane, shape, size=size, noise=noise, seed=seed)
    return PlaneSource(plane, lesson.cached(frame_plane, plane, "x₁", "x₂"), seed, tr("Class"))


def tabled(
    lesson: Lesson, data: Dataset, *, most_rows: int | None = None, resets: Sequence[str] = ()
) -> PlaneSource:
    """Two number columns and a class column. Beyond `most_rows`, a stated sample."""
    side, names = lesson.side, list(data.frame.columns)
    labels = lesson.cached(require_plane, data)
    likely = lesson.cached(planes.likely_label, data, labels)
    label = side.pick("label", tr("Classes"), names, among=labels, default=likely, resets=resets)
    numbers = [name for name in columns.number_columns(data) if name != label]
    axes = lesson.cached(planes.likely_axes, data, label, numbers)
    x, y = pick_axes(lesson, data, axes, besides=label, resets=resets)
    seed = side.seed(tr("Split the rows again"), resets=resets)
    plane = lesson.cached(planes.take_plane, data, [x, y], label, seed=seed, most_rows=most_rows)
    lesson.report(plane.notices)
    return PlaneSource(plane, lesson.cached(frame_plane, plane, x, y), seed, label)


def pick_axes(
    lesson: Lesson,
    data: Dataset,
    likely: Sequence[str],
    *,
    besides: str | None = None,
    resets: Sequence[str] = (),
) -> list[str]:
    """Two different number columns. They open on the first two of `likely`."""
    names, chosen = list(data.frame.columns), list[str]()
    for setting, label in {"x1": tr("Across"), "x2": tr("Up")}.items():
        free = [n for n in columns.number_columns(data, least=2) if n not in (besides, *chosen)]
        default = next(name for name in (*likely, *free) if name in free)
        chosen.append(
            lesson.side.pick(setting, label, names, among=free, default=default, resets=resets)
        )
    return chosen
