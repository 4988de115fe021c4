"""The pictures that several views share: signals in lanes, and a cloud of samples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray
from core.decomposition.ica_study import Outputs
from core.sound.mixture import Mixture
from core.sound.traces import Traces
from ui import palette
from ui.language import tr
from ui.player.axes import Axis, shortened, span, text_width
from ui.player.motion import Each
from ui.player.panel import Panel

_SOUND_HEIGHT = 372  # leaves room on the first screen for the listening buttons
_HALF_LANE = 0.46


def height(mixture: Mixture) -> int | None:
    return _SOUND_HEIGHT if mixture.audible else None


def colours(outputs: Outputs) -> list[str]:
    """An output takes the colour of its source."""
    places = outputs.score.sources if outputs.score else range(outputs.weights.shape[1])
    return [palette.SERIES[place] for place in places]


def lanes(
    title: str,
    mixture: Mixture,
    traces: Traces,
    names: Sequence[str],
    colors: Sequence[str],
    *,
    legend: str | None = None,
    behind: tuple[str, FloatArray] | None = None,
) -> Panel:
    """A lane for each signal, scaled to fill it. `behind` is a named line on the same scale."""
    labels = [shortened(name, 14) for name in names]
    x = Axis(
        tr("Time in seconds") if mixture.rate else tr("Row of the table"), span(traces.x, margin=0)
    )
    y = Axis(
        "",
        (0.5 - len(names), 0.5),
        ticks={-at: label for at, label in enumerate(labels)},
        room=text_width(labels) + 18,
        extra={"showgrid": False, "ticklabelstandoff": 4},
    )
    panel = Panel(title, x, y)
    for at, color in enumerate(colors):
        values = traces.y[..., at, :]
        top = max(np.abs(values).max(), np.abs(behind[1][at]).max() if behind else 0) or 1
        shown = np.round(_HALF_LANE * values / top - at, 2)
        fill = {"fill": "toself", "fillcolor": palette.tint(color, 0.6)} if traces.outline else {}
        if behind:
            panel.line(
                traces.x,
                _HALF_LANE * behind[1][at] / top - at,
                color=palette.INK if traces.outline else palette.tint(palette.TRUTH, 0.55),
                width=1 if traces.outline else 3,
                name=None if at else behind[0],
            )
        panel.line(
            traces.x,
            Each(shown) if shown.ndim > 1 else shown,
            color=color,
            width=0.5 if traces.outline else 1.3,
            name=None if at else legend,
            **fill,
        )
    return panel


def cloud(
    title: str,
    axes: Sequence[str],
    points: FloatArray,
    loudest: IntArray | None,
    sources: Sequence[str] = (),
    *,
    size: float = 5,
    bare: bool = False,
) -> Panel:
    """`points[..., 2, sample]`, each in the colour of the source that is loudest in it."""
    reach = float(np.quantile(np.abs(points).max(axis=-2), 0.99, axis=-1).max()) * 1.1
    plain: dict[str, Any] = {"ticks": {0: ""}, "room": 24} if bare else {}
    x, y = (Axis(shortened(name, 28), (-reach, reach), **plain) for name in axes)
    panel = Panel(title, x, y, equal=True)
    groups = np.zeros(points.shape[-1], int) if loudest is None else loudest
    for group in np.unique(groups):
        across, up = np.moveaxis(np.round(points[..., groups == group], 2), -2, 0)
        panel.points(
            Each(across) if across.ndim > 1 else across,
            Each(up) if up.ndim > 1 else up,
            color=palette.GREY if loudest is None else palette.SERIES[group],
            symbol=palette.SYMBOLS[group % len(palette.SYMBOLS)],
            size=size,
            opacity=0.75,
            name=sources[group] if 0 < len(sources) <= 4 else None,
        )
    return panel


def sample_note(mixture: Mixture, drawn: int) -> str:
    values = {"drawn": drawn, "rows": len(mixture.channels)}
    if mixture.audible:
        return tr("Dots: {drawn:,} of {rows:,} instants, mostly loud ones.", **values)
    if drawn < len(mixture.channels):
        return tr("Dots: {drawn:,} of {rows:,} samples. The numbers use them all.", **values)
    return ""


def window_note(mixture: Mixture, traces: Traces) -> str:
    if traces.outline:
        return tr("Lanes: loudness over time.")
    if len(traces.x) < len(mixture.channels):
        return tr("Lanes: the first {count:,} samples.", count=len(traces.x))
    return ""
