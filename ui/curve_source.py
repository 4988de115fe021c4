"""The controls that say which points to fit, and a visitor's changes to those points."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from core.data import columns
from core.data.dataset import Dataset, Kind
from core.regression.point_edits import Edits, edit_points
from core.regression.points import Points, likely_x, likely_y, simulate_points, split_points
from ui import settings
from ui.curve_panels import Frame, frame_points
from ui.language import tr
from ui.lesson import MINE, Lesson
from ui.player.mount import Pointer, PointerHandler

_SIZES = [8, 10, 15, 20, 30, 50, 100, 200, 500, 1000]
EDITS = ("placed", "removed")


@dataclass(frozen=True)
class Source:
    points: Points
    frame: Frame
    seed: int
    recipe: Mapping[str, Any] | None = None  # the arguments that simulated the points
    edit: PointerHandler | None = None

    def patience(self, lesson: Lesson) -> AbstractContextManager[object]:
        return lesson.waiting(tr("Fitting curves to every row…"), slow=len(self.points.x) > 200_000)


def require_columns(data: Dataset) -> None:
    columns.number_columns(data)
    columns.number_columns(data, least=2, dates=True)


def simulated(
    lesson: Lesson, *, growing: bool = False, editable: bool = True, size: int = 30
) -> Source:
    """With `growing`, the sweep chooses the size, and needs a steadier test error."""
    side = lesson.side
    truths = {
        "wave": tr("Sine wave"),
        "line": tr("Straight line"),
        "parabola": tr("Parabola"),
        "peak": tr("Sharp peak"),
        "step": tr("Sudden step"),
    }
    recipe: dict[str, Any] = {
        "truth": side.choice("truth", tr("True function"), truths, resets=EDITS)
    }
    if growing:
        recipe |= {"size": _SIZES[-1], "tests": _SIZES[-1]}
    else:
        recipe["size"] = side.steps(
            "size", tr("Training points"), _SIZES, default=size, resets=EDITS
        )
    recipe["noise"] = side.slider("noise", tr("Noise"), 0.0, 1.0, default=0.3, step=0.05)
    recipe["seed"] = side.seed(tr("Draw new points"), resets=EDITS)
    points = lesson.cached(simulate_points, **recipe)
    source = Source(points, lesson.cached(frame_points, points, "x", "y"), recipe["seed"], recipe)
    return edited(lesson, source) if editable else source


def tabled(lesson: Lesson, data: Dataset, *, editable: bool = True) -> Source:
    side, names = lesson.side, list(data.frame.columns)
    inputs = columns.number_columns(data, least=2, dates=True)
    outputs = columns.number_columns(data)
    likely = lesson.cached(likely_y, data, outputs)
    y = side.pick("y", tr("Predict (y)"), names, among=outputs, default=likely, resets=EDITS)
    inputs = [name for name in inputs if name != y]
    likely = lesson.cached(likely_x, data, y, inputs)
    x = side.pick("x", tr("From (x)"), names, among=inputs, default=likely, resets=EDITS)
    seed = side.seed(tr("Split the rows again"), resets=EDITS)
    numbers = lesson.cached(columns.take_numbers, data, [x, y])
    lesson.report(numbers.notices)
    points = lesson.cached(split_points, numbers, seed=seed)
    frame = lesson.cached(frame_points, points, x, y, dates=data.kinds[x] is Kind.DATE)
    source = Source(points, frame, seed)
    # A moved point's place would put something of the visitor's file in the URL.
    return edited(lesson, source) if editable and settings.text("data") != MINE else source


def edited(lesson: Lesson, source: Source) -> Source:
    """The source with the visitor's changes, and the handler that makes more."""
    frame = source.frame
    untouched = Edits(len(source.points.train[0]), frame.x_range, frame.y_range)

    def current() -> Edits:
        return untouched.restored(*(settings.numbers(name) or [] for name in EDITS))

    def edit(pointer: Pointer) -> dict[str, object]:
        if pointer.index is None:
            new = current().add(pointer.x, pointer.y)
        elif pointer.dragged:
            new = current().move(pointer.index, pointer.x, pointer.y)
        else:
            new = current().remove(pointer.index)
        return {"placed": new.flat or None, "removed": new.removed or None}

    edits = current()
    lesson.report(edits.notices)
    if edits.count:
        lesson.side.button(tr("Restore the points"), dict.fromkeys(EDITS), icon=":material/undo:")
    points = lesson.cached(edit_points, source.points, edits)
    return replace(source, points=points, frame=replace(frame, editable=True), edit=edit)
