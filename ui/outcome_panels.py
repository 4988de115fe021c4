"""The pictures that pages on classifiers share: confusion matrices, and ROC space."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from core.evaluation.class_matrix import ClassMatrix
from core.evaluation.counts import CELL_IDS, Counts, ratio
from ui import formats, palette
from ui.language import tr
from ui.player.axes import STILL, Axis, shortened, text_width
from ui.player.motion import Each
from ui.player.panel import Panel

MOST_LABELLED = 16  # classes; with more, a cell's number shows on hover
UNIT = (-0.04, 1.04)


def matrix_panel(
    title: str,
    counts: Counts,
    *,
    size: float = 1,
    clicks: str | None = None,
    lit: Collection[str] | None = None,
) -> Panel:
    """A matrix for each stop. Cells are centred on (column, row), with the positives at 0.

    Shades follow the counts, unless `lit` names the cells to light and frame, as in `CELL_IDS`.
    """
    ticks = {0.0: tr("Positive"), 1.0: tr("Negative")}
    x = Axis(tr("Predicted"), (-0.5, 1.5), ticks=ticks, extra=STILL)
    y = Axis(tr("Actual"), (1.5, -0.5), ticks=ticks, room=46, extra=STILL | {"tickangle": -90})
    panel = Panel(title, x, y, size=size, clicks=clicks)
    cells = counts.cells
    shades = 0.1 + 0.5 * np.nan_to_num(ratio(cells, cells.max(axis=1, keepdims=True)))
    columns, rows = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])
    for cell, column, row, shade in zip(CELL_IDS, columns, rows, shades.T, strict=True):
        color = palette.NEGATIVE if row else palette.POSITIVE
        if lit is None:
            fill = _by_stop([palette.tint(color, opacity) for opacity in shade])
        elif cell in lit:
            fill = palette.tint(color, 0.5)
        else:
            fill = palette.tint(palette.GREY, 0.08)
        panel.boxes(column - 0.48, row - 0.48, column + 0.48, row + 0.48, color=fill)
        if lit and cell in lit:
            frame_cell(panel, row, column)
    names = [tr("TP: hit"), tr("FN: miss"), tr("FP: false alarm"), tr("TN: correct\nrejection")]
    texts = np.array(
        [
            [formats.count(count if count < 1000 else round(count)) for count in stop]
            for stop in cells
        ]
    )
    font = min(22, 170 // max(map(len, texts.flat)))
    on = np.isin(CELL_IDS, list(CELL_IDS if lit is None else lit))
    for these, ink in ((on, palette.INK), (~on, palette.GREY)):
        if these.any():
            across, down = columns[these], rows[these]
            panel.labels(across, down + 0.22, np.array(names)[these].tolist(), size=12, color=ink)
            numbers = _by_stop(texts[:, these].tolist())
            panel.labels(across, down - 0.17, numbers, size=font, color=ink)
    return panel


def frame_cell(panel: Panel, row: int, column: int) -> None:
    """Draw a frame around one cell of a matrix."""
    x, y = column + 0.47 * np.array([-1, 1, 1, -1, -1]), row + 0.47 * np.array([-1, -1, 1, 1, -1])
    panel.line(x, y, color=palette.INK, width=2)


def class_axis(title: str, matrix: ClassMatrix, *, upright: bool) -> Axis:
    names = [shortened(level, 16) for level in matrix.levels]
    if len(set(names)) < len(names):  # they start alike, so show how they end
        names = [shortened(level[::-1], 16)[::-1] for level in matrix.levels]
    ticks = {float(at): name for at, name in enumerate(names)}
    ends = (-0.5, len(ticks) - 0.5)
    length = text_width(ticks.values())
    many = len(ticks) > MOST_LABELLED
    extra = STILL | {"ticks": "", "automargin": True, "tickfont": {"size": 9 if many else 12}}
    extra["title"] = {"text": title, "font": {"size": 13}, "standoff": 8}
    if upright:
        return Axis(title, ends[::-1], ticks=ticks, room=36 + length, extra=extra)
    slanted = length * len(ticks) > 400
    extra["tickangle"] = (-90 if many else -45) * slanted
    return Axis(title, ends, ticks=ticks, room=42 + round(0.6 * length) * slanted, extra=extra)


def class_grid(matrix: ClassMatrix, cells: str, title: str) -> Panel:
    """A matrix of any size. `cells` is "counts", or shares of "rows" or of "columns"."""
    x = class_axis(tr("Predicted"), matrix, upright=False)
    panel = Panel(title, x, class_axis(tr("Actual"), matrix, upright=True), size=1.3)
    size, counts = len(matrix.levels), matrix.counts
    if cells == "counts":
        shares = ratio(counts, counts.max())
        texts = [[f"{count:,}" for count in row] for row in counts]
    else:
        shares = matrix.shares(axis=int(cells == "rows"))
        texts = [[formats.percent(share, int(size < 8)) for share in row] for row in shares]
    names = [shortened(level, 24) for level in matrix.levels]
    hover = [
        [
            f"{names[row]} → {names[column]}: {texts[row][column]}" if counts[row, column] else ""
            for column in range(size)
        ]
        for row in range(size)
    ]
    # The square root keeps a few mistakes visible beside a full diagonal.
    shades = np.sqrt(np.nan_to_num(shares)) * (2 * np.eye(size) - 1)
    scale = [(0, palette.ORANGE, 0.8), (0.5, palette.ORANGE, 0)]
    scale += [(0.5, palette.GREEN, 0), (1, palette.GREEN, 0.65)]
    panel.trace(
        type="heatmap",
        z=shades.round(3),
        zmin=-1,
        zmax=1,
        colorscale=[[at, palette.tint(color, opacity)] for at, color, opacity in scale],
        showscale=False,
        xgap=2,
        ygap=2,
        hover=hover,
    )
    if size <= MOST_LABELLED:
        rows, columns = np.indices(counts.shape).reshape(2, -1)
        flat, empty = np.ravel(texts), counts.ravel() == 0
        for these, color in ((empty, palette.GREY), (~empty, palette.INK)):
            longest = max(map(len, flat[these]), default=1)
            font = max(7, min(22, 130 / size + 2, 680 / size / longest))
            panel.labels(columns[these], rows[these], flat[these].tolist(), size=font, color=color)
    return panel


def _by_stop(values: Sequence[Any]) -> Any:
    """A single matrix holds still, whatever else its scene sweeps."""
    return Each(values) if len(values) > 1 else values[0]


def roc_space(title: str, *, size: float = 1, small: bool = False) -> Panel:
    """The unit square, with the diagonal of guessing."""
    recall = tr("Recall") if small else tr("Recall (true positive rate)")
    x, y = Axis(tr("False positive rate"), UNIT), Axis(recall, UNIT)
    panel = Panel(title, x, y, size=size, equal=True)
    panel.line([0, 1], [0, 1], color=palette.TRUTH, dash="dot", width=1.5)
    return panel
