"""The panels, readouts and captions that the views share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import FloatArray
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Sweep

OFF_THE_CHART = 30  # times the error of a flat line
OPENING_DEGREE = 15  # a curve that visibly chases the noise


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
