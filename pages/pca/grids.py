"""Small matrices, drawn as labelled grids of numbers."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from core.arrays import FloatArray
from ui import formats, palette
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel

_NAMES_END, _COLUMN_WIDTH = 0.27, 0.243  # across the panel, from 0 to 1
_MOST_ROWS = 6


@dataclass(frozen=True)
class Grid:
    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    lit: Sequence[tuple[int, int]] = ()  # (row, column) of the cells that the caption works with
    more: str = ""  # under the grid


def cells(values: FloatArray, show: Callable[[float], str] = formats.number) -> list[list[str]]:
    return [[show(value) for value in row] for row in values]


def grid_panel(title: str, grids: Sequence[Grid]) -> Panel:
    """A panel that shows one grid at each stop."""
    still = {"fixedrange": True}
    x = Axis("", (0, 1), visible=False, extra=still)
    panel = Panel(title, x, Axis("", (_MOST_ROWS, -2.9), visible=False, extra=still))
    every = [list(np.ndindex(len(grid.rows), len(grid.columns))) for grid in grids]
    _shade(panel, every, palette.tint(palette.GREY, 0.13))
    _shade(panel, [grid.lit for grid in grids], palette.tint(palette.FIT, 0.3))
    _write(panel, [[(0, -2.4, grid.title)] for grid in grids], size=16, at="middle right")
    _write(
        panel,
        [
            [(_middle(column), row, grid.cells[row][column]) for row, column in places]
            for grid, places in zip(grids, every, strict=True)
        ],
        size=15,
    )
    heads = [
        [(_middle(at), -1.15, _wrapped(n, 3)) for at, n in enumerate(g.columns)] for g in grids
    ]
    sides = [[(_NAMES_END / 2, at, _wrapped(n, 2)) for at, n in enumerate(g.rows)] for g in grids]
    feet = [
        [(_middle((len(g.columns) - 1) / 2), len(g.rows), g.more)] if g.more else [] for g in grids
    ]
    _write(panel, [a + b + c for a, b, c in zip(heads, sides, feet, strict=True)], size=12)
    return panel


def _middle(column: Any) -> Any:
    return _NAMES_END + (column + 0.5) * _COLUMN_WIDTH


def _wrapped(name: str, lines: int) -> str:
    """A name in short lines, broken after underscores where it has no spaces."""
    width = 7 if any(east_asian_width(letter) == "W" for letter in name) else 12
    parts = textwrap.wrap(name.replace("_", "_ "), width, max_lines=lines, placeholder="…")
    return "\n".join(parts).replace("_ ", "_")


def _write(panel: Panel, stops: Sequence[Sequence[tuple[float, float, str]]], **style: Any) -> None:
    x, y, text = (Each([[item[part] for item in stop] for stop in stops]) for part in range(3))
    panel.labels(x, y, text, **style)


def _shade(panel: Panel, stops: Sequence[Sequence[tuple[int, int]]], color: str) -> None:
    # Every stop needs as many boxes, and those at NaN are not drawn.
    places = np.full((len(stops), max(map(len, stops)), 2), np.nan)
    for at, stop in enumerate(stops):
        places[at, : len(stop)] = np.reshape(stop, (-1, 2))
    rows, columns = places[..., 0], places[..., 1]
    left, right = _middle(columns - 0.48), _middle(columns + 0.48)
    panel.boxes(Each(left), Each(rows - 0.46), Each(right), Each(rows + 0.46), color=color)
