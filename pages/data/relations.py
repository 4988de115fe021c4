"""How columns go together: their correlations, and any two of them as a scatter."""

import numpy as np
import streamlit as st

from core.arrays import FloatArray, sample_rows
from core.data import columns, profile
from core.data.dataset import MOST_CLASSES, Dataset, Kind
from core.errors import InputError
from ui import formats, palette
from ui.controls import Controls
from ui.language import tr
from ui.my_data import MyData
from ui.player import mount
from ui.player.axes import Axis, shortened, span
from ui.player.panel import MOST_POINTS, Panel
from ui.player.scene import Scene

_MOST_CORRELATED = 20


def show(mine: MyData, table: Dataset) -> None:
    names, numbers = list(table.kinds), table.names(Kind.NUMBER)
    classes = [name for name in table.names(Kind.CATEGORY) if table.levels[name] <= MOST_CLASSES]
    drawable = [*numbers, *table.names(Kind.DATE), *classes]
    if len(drawable) < 2:
        raise InputError("A scatter needs two columns of numbers, dates or classes that vary.")
    correlated = numbers[:_MOST_CORRELATED]
    with st.spinner(tr("Looking at every row…")):
        matrix = mine.cache(profile.correlations, table, correlated)
    likely = [correlated[at] for at in profile.strongest_pair(matrix)] or drawable

    left, middle, right = map(Controls, st.columns(3))
    x = left.pick("x", tr("Across"), names, among=drawable, default=likely[0])
    y = middle.pick("y", tr("Up"), names, among=drawable, default=likely[1])
    few = [name for name in classes if table.levels[name] <= len(palette.SYMBOLS)]
    options = {"none": tr("One colour")} | {str(names.index(name)): name for name in few}
    colour = right.choice("colour", tr("Colour by"), options)

    def on_pointer(cell: mount.Pointer) -> dict[str, int]:
        places = np.clip(np.round([cell.x, cell.y]), 0, len(correlated) - 1).astype(int)
        return {axis: names.index(correlated[at]) for axis, at in zip("xy", places, strict=True)}

    by = None if colour == "none" else options[colour]
    mount.play(mine.cache, _scene, table, correlated, matrix, x, y, by, on_pointer=on_pointer)
    if len(numbers) > len(correlated):
        st.caption(tr("The map shows the first {count} number columns.", count=len(correlated)))


def _scene(
    table: Dataset, correlated: list[str], matrix: FloatArray, x: str, y: str, by: str | None
) -> Scene:
    rows, title = len(table.frame), tr("Each point is a row")
    if table.kinds[x] is table.kinds[y] is Kind.NUMBER:
        r = formats.fixed(profile.correlations(table, [x, y])[0, 1], 2)
        title = tr("Each point is a row. Correlation: {r}", r=r)
    scatter = _scatter(title, table, x, y, by)
    panels = [scatter, _map(correlated, matrix)] if len(correlated) > 1 else [scatter]
    return Scene(panels, caption=formats.sample_note(MOST_POINTS, rows), height=420)


def _scatter(title: str, table: Dataset, x: str, y: str, by: str | None) -> Panel:
    rows = sample_rows(len(table.frame), MOST_POINTS)
    (across, xs), (up, ys) = (_axis(table, name, rows, seed) for seed, name in enumerate((x, y)))
    panel = Panel(title, across, up)
    groups: dict[str | None, np.ndarray] = {None: np.ones(len(rows), dtype=bool)}
    if by is not None:
        classes = columns.take_classes(table, by)
        levels = enumerate([tr("(missing)"), *classes.levels], start=-1)
        groups = {shortened(level): classes.codes[rows] == code for code, level in levels}
    shown = {name: chosen for name, chosen in groups.items() if chosen.any()}
    for at, (name, chosen) in enumerate(shown.items()):
        color, symbol = palette.SERIES[at], palette.SYMBOLS[at % len(palette.SYMBOLS)]
        panel.points(xs[chosen], ys[chosen], color=color, symbol=symbol, size=6, name=name)
    return panel


def _axis(table: Dataset, name: str, rows: np.ndarray, seed: int) -> tuple[Axis, FloatArray]:
    if table.kinds[name] is not Kind.CATEGORY:
        values = columns.column_values(table, name)[rows]
        return Axis(name, span(values), dates=table.kinds[name] is Kind.DATE), values
    classes = columns.take_classes(table, name)
    jitter = np.random.default_rng(seed).uniform(-0.3, 0.3, len(rows))
    places = np.where(classes.codes[rows] < 0, np.nan, classes.codes[rows] + jitter)
    ticks = {float(at): shortened(level, 12) for at, level in enumerate(classes.levels)}
    return Axis(name, (-0.5, len(ticks) - 0.5), ticks=ticks, room=100), places


def _map(names: list[str], matrix: FloatArray) -> Panel:
    ticks = {float(at): shortened(name, 16) for at, name in enumerate(names)}
    plain, last = {"showgrid": False}, len(names) - 0.5
    x = Axis("", (-0.5, last), ticks=ticks, room=85, extra=plain | {"tickangle": -40})
    y = Axis("", (last, -0.5), ticks=ticks, room=112, extra=plain)
    panel = Panel(tr("Correlations: click a cell to see its scatter"), x, y, clicks="cell")
    texts = [[formats.fixed(r, 2) for r in row] for row in matrix]
    shades = [palette.tint(palette.BLUE, 0.85), palette.tint(palette.GREY, 0.05)]
    panel.trace(
        type="heatmap",
        z=matrix.round(3),
        zmin=-1,
        zmax=1,
        colorscale=[[0, shades[0]], [0.5, shades[1]], [1, palette.tint(palette.RED, 0.85)]],
        colorbar={"thickness": 10, "outlinewidth": 0},
        xgap=1,
        ygap=1,
        hover=[
            [f"{across}\n{up}\n{text}" for across, text in zip(names, row, strict=True)]
            for up, row in zip(names, texts, strict=True)
        ],
    )
    if len(names) <= 9:
        across, up = np.meshgrid(range(len(names)), range(len(names)))
        panel.labels(across.ravel(), up.ravel(), [text for row in texts for text in row], size=11)
    return panel
