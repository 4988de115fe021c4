"""The panels, readouts and captions that the views share."""

from collections.abc import Sequence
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
from ui.player.scene import Readout, Sweep

OFF_THE_CHART = 30  # times the error of a flat line
OPENING_DEGREE = 15  # a curve that visibly chases the noise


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


def degree_sweep(top: int, start: int) -> Sweep:
    degrees = range(top + 1)
    return Sweep("degree", tr("Degree"), degrees, [str(d) for d in degrees], min(start, top))


def degree_axis(title: str, top: int) -> Axis:
    """For degrees or powers, with no tick between two whole numbers."""
    return Axis(
        title, span([0, top], [-0.2, top + 0.2], margin=0.04), extra={"dtick": 5 if top > 10 else 1}
    )


def error_panel(
    title: str,
    x: Axis,
    stops: Any,
    errors: Sequence[FloatArray],
    *,
    flat: float,
    noise: float | None = None,
    **options: Any,
) -> Panel:
    """Training, test and perhaps cross-validation error.

    `flat` is the error of a flat line, and `noise` the standard deviation of the noise.
    """
    train, test = errors[:2]
    # The far ends run over many powers of ten, and would flatten the valley that matters.
    valleys = [np.nanmin(mse) for mse in errors[1:]] + ([noise**2] if noise else [])
    top = OFF_THE_CHART * max(flat, min(test.min(), 1e200))
    shown = np.clip([*train, *test, *valleys], min(test.min(), flat) / 30, top)
    y = Axis(tr("Mean squared error"), span(shown, log=True), log=True)
    panel = Panel(title, x, y, **options)
    styles = [
        (tr("Train"), palette.TRAIN, "solid"),
        (tr("Test"), palette.TEST, "dash"),
        (tr("Cross-validation"), palette.VALIDATION, "dot"),
    ]
    for mse, (name, color, dash) in zip(errors, styles, strict=False):
        panel.line(stops, mse, color=color, dash=dash, name=name)
    if noise:
        panel.cursor(y=noise**2, color=palette.GREY, dash="dot", name=tr("Noise"))
    panel.cursor(x=Each(stops))
    return panel


def error_readouts(errors: Sequence[FloatArray]) -> list[Readout]:
    """For training, test and perhaps cross-validation error."""

    def note(mse: float) -> str:
        if np.isnan(mse):
            return tr("too high a degree for one fold")
        return tr("mean square") if np.isfinite(mse) else tr("too large to compute")

    roles = [
        (tr("Training error"), palette.TRAIN),
        (tr("Test error"), palette.TEST),
        (tr("Cross-validation error"), palette.VALIDATION),
    ]
    return [
        Readout(label, formats.numbers(mse), color, [note(value) for value in mse])
        for mse, (label, color) in zip(errors, roles, strict=False)
    ]


def coefficient_panel(coefficients: FloatArray, *, flat: float) -> Panel:
    """`coefficients` is (stop, power)."""
    sizes = np.abs(coefficients)
    powers = np.arange(sizes.shape[1])
    floor = np.sqrt(flat) / 100 or 1.0
    x = degree_axis(tr("Power of x, scaled to ±1"), powers[-1])
    y = Axis(tr("Absolute size"), (floor, max(sizes.max() * 2, floor * 100)), log=True)
    panel = Panel(tr("Coefficient sizes"), x, y)
    tops = Each(np.maximum(sizes, floor))
    panel.boxes(powers - 0.38, floor, powers + 0.38, tops, color=palette.FIT)
    return panel
