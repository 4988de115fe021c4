"""Decision trees: grow one, make its first cut, follow a row down it, and shake it."""

from typing import Any

from core.arrays import sample_rows
from core.data.dataset import Dataset
from core.trees import depths, instability, routes, splits
from core.trees.tree import MOST_DEPTH
from pages.trees import change_view, depth_view, route_view, split_view
from ui import curve_source, plane_source
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_panels import MOST_DRAWN
from ui.plane_source import PlaneSource
from ui.player.axes import shortened
from ui.player.mount import Pointer

EXPERIMENTS = {
    "deep": {"noise": 0.5, "depth": 9},
    "corners": {"view": "split", "shape": "corners"},
    "shaky": {"view": "change", "shape": "clouds", "dropped": 2},
    "steps": {"view": "regression", "truth": "line", "noise": 0, "depth": 2},
}
_SLOW_ROWS = 50_000
_OF_THE_POINTS = ("row", "asked", "below", *curve_source.EDITS)


def require_columns(data: Dataset) -> None:
    plane_source.require_plane(data)


def show(lesson: Lesson) -> None:
    samples = ["penguins", "iris", "wine", "cancer"]
    data = lesson.data({"simulated": tr("Simulated points")}, samples)
    views = {
        "depth": (tr("Grow a tree"), _grow),
        "split": (tr("Make the first cut"), _split),
        "route": (tr("Follow one row"), _route),
        "regression": (tr("Predict a number"), _regression),
        "change": (tr("Change the data a little"), _change),
    }
    _, show_view = lesson.open_view(views)
    slow = isinstance(data, Dataset) and len(data.frame) > _SLOW_ROWS
    with lesson.waiting(tr("Growing trees…"), slow=slow):
        show_view(lesson, data)


def _grow(lesson: Lesson, data: str | Dataset) -> None:
    source = _plane(lesson, data)
    study = lesson.cached(depths.study_classes, source.plane, **_rules(lesson))
    lesson.play(depth_view.classes_scene, source, study)


def _split(lesson: Lesson, data: str | Dataset) -> None:
    source = _plane(lesson, data)
    names = {"x": shortened(source.frame.x, 40), "y": shortened(source.frame.y, 40)}
    column = "xy".index(lesson.side.choice("along", tr("Column to cut"), names))
    split = lesson.cached(splits.first_split, source.plane, criterion=_criterion(lesson))

    def place(pointer: Pointer) -> dict[str, int]:
        return {"below": split.columns[column].rows_below((pointer.x, pointer.y)[column])}

    lesson.play(split_view.split_scene, source, split, column, on_pointer=place)


def _route(lesson: Lesson, data: str | Dataset) -> None:
    source, depth = _plane(lesson, data), _depth(lesson, resets=["asked"])
    plane, frame = source.plane, source.frame
    tree = lesson.cached(depths.study_classes, plane, **_rules(lesson)).tree
    telling = lesson.cached(routes.telling_row, plane, tree, depth_view.OPENING_DEPTH)
    last = int(plane.rows[-1]) + 1
    number = lesson.side.number(
        "row", tr("Row to follow"), 1, last, default=telling + 1, resets=["asked"]
    )

    def pick(pointer: Pointer) -> dict[str, int | None]:
        drawn, limits = sample_rows(len(plane.rows), MOST_DRAWN), [frame.x_range, frame.y_range]
        at = drawn[routes.nearest(plane.points[drawn], [pointer.x, pointer.y], limits)]
        return {"row": int(plane.rows[at]) + 1, "asked": None}

    row = lesson.cached(routes.find_row, plane, number - 1)
    lesson.play(route_view.route_scene, source, tree, depth, row, on_pointer=pick)


def _regression(lesson: Lesson, data: str | Dataset) -> None:
    if isinstance(data, str):
        source = curve_source.simulated(lesson, size=50)
    else:
        source = curve_source.tabled(lesson, data)
    points, least = source.points, _least_leaf(lesson)
    study = lesson.cached(depths.study_curve, points, least_leaf=least, seed=source.seed)
    lesson.report(study.notices)
    lesson.play(depth_view.curve_scene, points, study, source.frame, on_pointer=source.edit)


def _change(lesson: Lesson, data: str | Dataset) -> None:
    source, depth = _plane(lesson, data, instability.MOST_ROWS), _depth(lesson, resets=[])
    percent = lesson.side.steps("dropped", tr("Points to drop, in %"), [1, 2, 5, 10, 20], default=5)
    options = {"percent": percent, "depth": depth, "seed": source.seed, **_rules(lesson)}
    grid = source.frame.grid(128)
    regrown = lesson.cached(instability.regrow, source.plane, grid, **options)
    lesson.play(change_view.change_scene, source, grid, regrown)


def _plane(lesson: Lesson, data: str | Dataset, most_rows: int = depths.MOST_ROWS) -> PlaneSource:
    if isinstance(data, str):
        return plane_source.simulated(lesson, resets=_OF_THE_POINTS)
    return plane_source.tabled(lesson, data, most_rows=most_rows, resets=_OF_THE_POINTS)


def _depth(lesson: Lesson, *, resets: list[str]) -> int:
    """The depth as a control, for the views that sweep something else."""
    default = depth_view.OPENING_DEPTH
    return lesson.side.slider(
        "depth", tr("Tree depth"), 1, MOST_DEPTH, default=default, resets=resets
    )


def _criterion(lesson: Lesson) -> str:
    names = {"gini": tr("Gini"), "entropy": tr("Entropy")}
    return lesson.side.choice("criterion", tr("Measure of impurity"), names, buttons=True)


def _least_leaf(lesson: Lesson) -> int:
    sizes = [1, 2, 5, 10, 20, 50]
    return lesson.more.steps("leaf", tr("Fewest points in a leaf"), sizes, default=1)


def _rules(lesson: Lesson) -> dict[str, Any]:
    return {"criterion": _criterion(lesson), "least_leaf": _least_leaf(lesson)}
