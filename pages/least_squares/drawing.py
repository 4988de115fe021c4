"""The panels and sweeps that the views share."""

from dataclasses import replace

import numpy as np

from core.arrays import FloatArray
from core.regression.coefficient_profile import Profile
from core.regression.least_squares import predict
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named, draw_line, draw_rows
from ui.player.axes import Axis, span
from ui.player.motion import Each, outlines
from ui.player.panel import Panel
from ui.player.scene import Sweep

MOST_MISSES = 40  # each that moves is an SVG element


def sweep(
    setting: str, label: str, values: FloatArray, start: float, *, typed: bool = False
) -> Sweep:
    """Round values are written in full, and any other in four digits."""
    exact = map(formats.exact, values)
    texts = [text if len(text) < 13 else formats.number(float(text), 4) for text in exact]
    ends = (float(values[0]), float(values[-1])) if typed else None
    return Sweep(setting, label, values, texts, int(np.argmin(np.abs(values - start))), typed=ends)


def squares_panel(
    title: str, rows: Named, thetas: FloatArray, *, color: str, name: str, aspect: float
) -> Panel:
    """The points, a still or moving line, and a square on each miss.

    The panel keeps its `aspect`, width over height, so that squares are square on any screen.
    """
    x_axis, y_axis = rows.axis(0, margin=0.1), rows.axis(-1, margin=0.12)
    ratio = float(np.ptp(x_axis.range) / np.ptp(y_axis.range) / aspect)
    panel = Panel(title, x_axis, replace(y_axis, extra={"scaleratio": ratio}), equal=True)
    x, y = rows.drawn(MOST_MISSES).T
    on_line = predict(thetas, x[:, None])
    # Squares lean away from the line.
    far = x - (y - on_line) * np.copysign(ratio, thetas[..., 1:])
    h, far = (Each(values) if thetas.ndim > 1 else values for values in (on_line, far))
    panel.line(
        *outlines((x, far, far, x, x), (y, y, h, h, y)),
        color=palette.tint(color, 0.7),
        width=1,
        fill="toself",
        fillcolor=palette.tint(color, 0.16),
        name=tr("Squared misses"),
    )
    draw_line(panel, thetas, color=color, width=3, name=name)
    draw_rows(panel, rows)
    return panel


def misses_note(rows: Named) -> str:
    if len(rows.data.y) <= MOST_MISSES:
        return ""
    drawn = tr("Only {count} of the misses are drawn.", count=MOST_MISSES)
    return formats.sentences(rows.sample_note, drawn)


def rss_panel(profile: Profile, values: FloatArray, label: str) -> Panel:
    rss = profile.rss(values)
    x, y = Axis(label, span(values, margin=0.01)), Axis("RSS", span([0], rss))
    panel = Panel(tr("RSS: the sum of the squared misses"), x, y)
    panel.line(values, rss, color=palette.FIT)
    mark_sweep(panel, profile, values, rss, palette.FIT)
    return panel


def mark_sweep(
    panel: Panel, profile: Profile, values: FloatArray, heights: FloatArray, color: str
) -> None:
    """A dashed line at the best value, and a dot that rides the curve."""
    panel.cursor(x=profile.best, color=palette.GREY, dash="dash")
    panel.points(Each(values[:, None]), Each(heights[:, None]), color=color, size=13, outline=1.5)
