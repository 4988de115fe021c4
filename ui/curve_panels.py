"""Points on one x and one y, drawn ready for a curve: for every lesson that fits one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.regression.points import Points
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, Range, shortened, span
from ui.player.motion import Each
from ui.player.panel import MOST_POINTS, Panel


@dataclass(frozen=True)
class Frame:
    """The axes around the points. They stay put while points are edited."""

    x: str
    y: str
    x_range: Range
    y_range: Range
    dates: bool = False
    editable: bool = False

    @property
    def x_axis(self) -> Axis:
        return Axis(shortened(self.x, 50), self.x_range, dates=self.dates)

    def panel(self, title: str, **options: Any) -> Panel:
        y_axis = Axis(shortened(self.y, 40), self.y_range)
        return Panel(title, self.x_axis, y_axis, size=1.45, **options)


def frame_points(points: Points, x: str, y: str, *, dates: bool = False) -> Frame:
    return Frame(x, y, span(points.x, margin=0.02), span(points.y, margin=0.2), dates)


def grid(points: Points, count: int = 300) -> FloatArray:
    return np.linspace(points.x.min(), points.x.max(), count)


def _drawn_count(points: Points) -> int:
    """All if a panel holds them, else a small sample: a moving curve repaints every point."""
    return len(points.x) if len(points.x) <= MOST_POINTS else 600


def drawn_rows(points: Points, most: int = MOST_POINTS) -> tuple[IntArray, IntArray]:
    """The training rows to draw, and the test rows."""
    drawn = sample_rows(len(points.x), min(most, _drawn_count(points)))
    return drawn[~points.is_test[drawn]], drawn[points.is_test[drawn]]


def draw_test(panel: Panel, x: Any, y: Any, *, many: bool, **more: Any) -> None:
    style = {"size": 5 if many else 6, "opacity": 0.8, "name": tr("Test"), **more}
    panel.points(x, y, color=palette.TEST, symbol="diamond-open", **style)


def draw_train(panel: Panel, x: Any, y: Any, *, many: bool, **more: Any) -> None:
    panel.points(
        x, y, color=palette.TRAIN, **{"size": 5 if many else 9, "name": tr("Train"), **more}
    )


def draw_truth(panel: Panel, points: Points, color: str = palette.TRUTH) -> None:
    if points.truth:
        x = grid(points)
        panel.line(x, points.truth(x), color=color, dash="dash", name=tr("Truth"))


def draw_fit(panel: Panel, x: FloatArray, curves: FloatArray) -> None:
    panel.line(x, Each(curves), color=palette.FIT, width=3, name=tr("Fitted curve"))


def points_panel(points: Points, frame: Frame) -> Panel:
    """The points and any truth, ready for a curve on top."""
    panel = frame.panel(tr("Points and curve"), clicks="add" if frame.editable else None)
    train, test = drawn_rows(points)
    many, handle = len(train) > 100, "point" if frame.editable else None
    draw_test(panel, points.x[test], points.y[test], many=many)
    draw_train(panel, points.x[train], points.y[train], many=many, handle=handle)
    draw_truth(panel, points)
    return panel


def points_caption(points: Points, frame: Frame) -> str:
    if frame.editable:
        return tr("Click to add a training point. Drag one to move it, or click it to remove it.")
    return sample_caption(points)


def sample_caption(points: Points) -> str:
    return formats.sample_note(_drawn_count(points), len(points.x))
