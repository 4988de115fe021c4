"""The panels and readouts that the views share."""

from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.regression.cost_bowl import Bowl, Offset
from ui import formats, palette
from ui.language import tr
from ui.line_source import equation
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout

SCALED, RAW = "scaled", "raw"  # under these names, panels report a click
EXACT = (0.0, 0.0)


def contour_panel(
    title: str, bowl: Bowl, start: Offset, *, size: float = 1, wider: float = 1
) -> Panel:
    """The cost of every line. With scaling, the axes keep its contours round."""
    window = bowl.window(start, wider=wider)
    heights, slopes = map(tuple, window.T.tolist())
    x = Axis(tr("Prediction at the mean of x") if bowl.scaled else tr("Intercept θ₀"), heights)
    y = Axis(tr("Slope θ₁"), slopes, extra={"scaleratio": bowl.unit} if bowl.scaled else {})
    panel = Panel(title, x, y, size=size, equal=bowl.scaled, clicks=SCALED if bowl.scaled else RAW)
    contours = outlines(*bowl.contours(window).T)
    panel.line(*contours, color=palette.tint(palette.GREY, 0.6), width=1)
    return panel


def mark_ends(panel: Panel, bowl: Bowl, start: Offset) -> None:
    (x, y), exact = (bowl.points([offset]).T for offset in (start, EXACT))
    panel.points(x, y, color=palette.INK, symbol="circle-open", size=14)
    panel.labels(x, y, [" \n" + tr("Starting line")], at="bottom center", size=12)
    panel.points(*exact, color=palette.INK, symbol="x-thin-open", size=13, name=tr("Exact answer"))


def draw_trail(
    panel: Panel, points: FloatArray, places: Any, *, color: str, symbol: str, **style: Any
) -> None:
    """A path that grows to `points[places[stop]]`, with a marker at its head."""
    panel.line(*(Part(values, end=places + 1) for values in points.T), color=color, **style)
    head = (Each(values[places, None]) for values in points.T)
    panel.points(*head, color=color, symbol=symbol, size=12, outline=1.5)


def excess_axis(bowl: Bowl, start: Offset, excesses: Any) -> Axis:
    """Costs far from the start's leave the panel: they would flatten the rest."""
    usual = float(bowl.excess([start, (0.1, 0)]).max())
    shown = np.clip(np.append(excesses, usual), usual / 1e6, usual * 1e3)
    return Axis(tr("J − lowest J"), span(shown, log=True), log=True)


def line_notes(bowl: Bowl, offsets: Any) -> list[str]:
    return [f"h = {equation(theta)}" for theta in bowl.thetas(offsets)]


def exact_readout(bowl: Bowl) -> Readout:
    cost = formats.number(float(bowl.cost(EXACT)))
    return Readout(tr("Exact answer: cost J"), cost, note=line_notes(bowl, [EXACT])[0])


def rate_readout(bowl: Bowl, text: str | list[str]) -> Readout:
    limit = tr("its limit: {limit}", limit=formats.number(bowl.limit))
    return Readout(tr("Learning rate α"), text, note=limit)


def start_hint() -> str:
    return tr("Each point of the contour map is a line. Click one to start from it.")
