"""Labelled points in a plane, and the map of a classifier's decisions behind them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.classification import maps
from core.classification.maps import Grid
from core.classification.plane import Plane
from ui import formats, palette
from ui.language import tr
from ui.player import pictures
from ui.player.axes import Axis, Range, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel

MOST_DRAWN = 700  # a moving map repaints every point
_SHADES = np.linspace(0.05, 0.36, 8)
_MOST_BOUNDARY_POINTS = 30_000  # over all stops
_FILLED = ("circle", "diamond", "square", "triangle-up", "star", "hexagon", "cross", "x")


@dataclass(frozen=True)
class PlaneFrame:
    x: str
    y: str
    x_range: Range
    y_range: Range

    def panel(self, title: str, **options: Any) -> Panel:
        quiet = {"showgrid": False}
        x = Axis(shortened(self.x, 50), self.x_range, extra=quiet)
        y = Axis(shortened(self.y, 40), self.y_range, extra=quiet)
        return Panel(title, x, y, **options)

    def true_panel(self, title: str, units: FloatArray, **options: Any) -> Panel:
        """Equal distances, in these `units`, look equal: unless that would leave only a sliver."""
        panel, sides = self.panel(title, **options), np.ptp([self.x_range, self.y_range], 1) / units
        if sides.max() < 3 * sides.min():
            ratio = {**panel.y.extra, "scaleratio": units[0] / units[1]}
            panel.equal, panel.y = True, replace(panel.y, extra=ratio)
        return panel

    def grid(self, side: int = 96) -> Grid:
        return Grid(self.x_range, self.y_range, side)


def frame_plane(plane: Plane, x: str, y: str) -> PlaneFrame:
    return PlaneFrame(x, y, span(plane.points[:, 0]), span(plane.points[:, 1]))


def draw_class(
    panel: Panel, x: Any, y: Any, place: int, *, hollow: bool = False, **more: Any
) -> None:
    """Points in the colour and the shape of the class at `place`."""
    symbol = _FILLED[place] + "-open" * hollow
    panel.points(x, y, color=palette.SERIES[place], symbol=symbol, **more)


def draw_plane(panel: Panel, plane: Plane, *, tests: bool = True, legend: bool = True) -> None:
    """Training points filled, and test points hollow."""
    drawn = sample_rows(len(plane.points), MOST_DRAWN)
    size = 8 if len(drawn) <= 450 else 6
    for is_test in (True, False)[not tests :]:
        for place, level in enumerate(plane.levels):
            rows = drawn[(plane.is_test[drawn] == is_test) & (plane.classes[drawn] == place)]
            style: dict[str, Any] = {"size": size - 3, "opacity": 0.7}
            if not is_test:
                style = {"size": size, "outline": 0.7, "name": shortened(level) if legend else None}
            x, y = plane.points[rows].T
            draw_class(panel, x, y, place, hollow=is_test, **style)


def plane_caption(plane: Plane, *, tests: bool = True) -> str:
    key = tr("Filled points train the model, and hollow ones test it.") if tests else ""
    return formats.sentences(key, formats.sample_note(MOST_DRAWN, len(plane.points)))


def draw_map(panel: Panel, grid: Grid, shares: FloatArray, *, boundary: bool = True) -> None:
    """`shares` is (stop, cell, class) at `grid.centres`. A clearer lead is a deeper colour."""
    best, lead = maps.leaders(shares)
    draw_regions(panel, best.reshape(-1, grid.side, grid.side), lead)
    if boundary:
        draw_boundary(panel, grid, shares)


def draw_boundary(panel: Panel, grid: Grid, scores: FloatArray, *, width: float = 1.3) -> None:
    """Where the class with the highest score changes. The most ragged stops may go without."""
    lines = [maps.boundary(grid, stop) for stop in scores]
    sizes = np.sort([len(line) for line in lines])
    longest = sizes[np.cumsum(sizes) <= _MOST_BOUNDARY_POINTS].max(initial=1)
    x, y = ([line[: 1 if len(line) > longest else None, axis] for line in lines] for axis in (0, 1))
    moving = (Each(x), Each(y)) if len(lines) > 1 else (x[0], y[0])
    panel.line(*moving, color=palette.INK, width=width)


def draw_regions(panel: Panel, classes: IntArray, depths: FloatArray) -> None:
    """`classes` is (stop, row, column). `depths` has a value from 0 to 1 for each of them."""
    shade = np.minimum((depths * len(_SHADES)).astype(np.uint8), len(_SHADES) - 1)
    inks = [(color, depth) for color in palette.SERIES[: classes.max() + 1] for depth in _SHADES]
    panel.backdrop(pictures.indexed(classes * len(_SHADES) + shade.reshape(classes.shape), inks))
