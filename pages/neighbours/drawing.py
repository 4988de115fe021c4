"""The sweep, axes and marks that the views share."""

import numpy as np

from core.arrays import FloatArray, IntArray
from core.neighbours.vote import circles
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Sweep

GRID_SIDE = 80


def k_sweep(ks: IntArray, start: int = 1) -> Sweep:
    stop = min(int(np.searchsorted(ks, start)), len(ks) - 1)
    texts = [str(k) for k in ks]
    return Sweep("k", tr("Neighbours, k"), ks.tolist(), texts, stop, typed=(1, int(ks[-1])))


def count_axis(title: str, counts: IntArray) -> Axis:
    """A log axis with no tick between two whole numbers."""
    ticks = {float(tick): str(tick) for tick in (1, 2, 5, 10, 20, 50, 100, 200)}
    return Axis(title, span(counts, log=True, margin=0.03), log=True, ticks=ticks)


def share_axis(title: str, top: float = 1.0, margin: float = 0.04) -> Axis:
    return Axis(title, span([0, top or 1], margin=margin), extra={"tickformat": ".3~%"})


def query_panel(title: str, frame: PlaneFrame, units: FloatArray) -> Panel:
    return frame.true_panel(title, units, size=1.45, clicks="query")


def draw_query(panel: Panel, query: FloatArray, radii: FloatArray, units: FloatArray) -> None:
    """The query, and a circle at each stop whose radius is finite."""
    x, y = circles(query, np.where(np.isfinite(radii), radii, np.nan), units)
    panel.line(Each(x), Each(y), color=palette.INK, width=1.8)
    style = {"color": palette.INK, "symbol": "star", "name": tr("Query point")}
    panel.points(query[:1], query[1:], size=15, outline=1, handle="query", **style)


def radius_readout(radii: FloatArray, *, scaled: bool) -> Readout:
    unit = tr("in standard deviations") if scaled else tr("in the columns' own units")
    notes = [unit if np.isfinite(radius) else tr("fewer than k points so far") for radius in radii]
    return Readout(tr("Radius of the circle"), formats.numbers(radii), note=notes)


def query_caption(panel: Panel) -> str:
    squashed = tr("The circle looks squashed, as the two axes have very different scales.")
    move = tr("Click anywhere, or drag the star, to move the query.")
    return formats.sentences(move, "" if panel.equal else squashed)
