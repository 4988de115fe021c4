"""The two pictures that every lesson on classifiers shares: the matrix, and ROC space."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from core.evaluation.counts import CELL_IDS, Counts, ratio
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel

UNIT = (-0.04, 1.04)
STILL: dict[str, Any] = {"showgrid": False, "fixedrange": True}  # an axis with no grid or zoom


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
