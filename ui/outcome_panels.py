"""The two pictures that every lesson on classifiers shares: the matrix, and ROC space."""

import numpy as np

from core.evaluation.counts import Counts, ratio
from ui import palette
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel

UNIT = (-0.04, 1.04)


def matrix_panel(
    title: str, counts: Counts, *, size: float = 1, clicks: str | None = None
) -> Panel:
    """A matrix for each stop. Cells are centred on (column, row), with the positives at 0."""
    ticks = {0.0: tr("Positive"), 1.0: tr("Negative")}
    plain = {"showgrid": False, "fixedrange": True}
    x = Axis(tr("Predicted"), (-0.5, 1.5), ticks=ticks, extra=plain)
    y = Axis(tr("Actual"), (1.5, -0.5), ticks=ticks, room=46, extra=plain | {"tickangle": -90})
    panel = Panel(title, x, y, size=size, clicks=clicks)
    cells = np.column_stack([counts.tp, counts.fn, counts.fp, counts.tn])
    shades = 0.1 + 0.5 * np.nan_to_num(ratio(cells, cells.max(axis=1, keepdims=True)))
    columns, rows = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])
    for column, row, shade in zip(columns, rows, shades.T, strict=True):
        color = palette.NEGATIVE if row else palette.POSITIVE
        tints = Each([palette.tint(color, opacity) for opacity in shade])
        panel.boxes(column - 0.48, row - 0.48, column + 0.48, row + 0.48, color=tints)
    names = [tr("TP: hit"), tr("FN: miss"), tr("FP: false alarm"), tr("TN: correct\nrejection")]
    panel.labels(columns, rows + 0.22, names, size=12)
    texts = [[f"{count:,.1f}".removesuffix(".0") for count in stop] for stop in cells]
    panel.labels(columns, rows - 0.12, Each(texts), size=22)
    return panel


def roc_space(title: str, *, size: float = 1) -> Panel:
    """The unit square, with the diagonal of guessing."""
    x, y = Axis(tr("False positive rate"), UNIT), Axis(tr("Recall (true positive rate)"), UNIT)
    panel = Panel(title, x, y, size=size, equal=True)
    panel.line([0, 1], [0, 1], color=palette.TRUTH, dash="dot", width=1.5)
    return panel
