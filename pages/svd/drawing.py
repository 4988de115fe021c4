"""What the two sweeps over the rank share: a matrix in greys, beside its low-rank copies."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.arrays import FloatArray, sample_rows
from core.decomposition.svd import SVD
from core.decomposition.svd_table import Matrix
from ui import places
from ui.language import tr
from ui.player import pictures
from ui.player.axes import STILL, Axis
from ui.player.panel import Panel
from ui.player.scene import Sweep

MOST_RANKS, DRAWN_ROWS, DRAWN_COLUMNS = 26, 100, 20
_PICTURE_BYTES = 850_000
_WHITE = 2.5  # standard deviations


def rank_sweep(setting: str, svd: SVD, opening: int, exact: float | None) -> Sweep:
    """A scene has room for few pictures, so high ranks are skipped. Any can be typed."""
    full = len(svd.values)
    ranks = sorted({*places.thinning(full, MOST_RANKS), opening, round(exact or opening)})
    texts = [str(rank) for rank in ranks]
    typed = (1, full) if full > MOST_RANKS else None
    return Sweep(setting, tr("Rank k"), ranks, texts, ranks.index(opening), typed=typed)


def canvases(matrix: Matrix, svd: SVD, ranks: Iterable[int], title: str) -> tuple[Panel, Panel]:
    """The copy at each rank, and under `title` the matrix that `svd` took apart."""
    if matrix.names:
        rows = sample_rows(len(svd.matrix), DRAWN_ROWS)
        rows = rows[np.argsort(svd.left[rows, 0])]
        frames = np.array([svd.matrix[rows], *(svd.rebuilt(k, rows) for k in ranks)])
        frames = 0.5 + frames[..., :DRAWN_COLUMNS].transpose(0, 2, 1) / (2 * _WHITE)
        whole, *copies = pictures.greys(frames)
    else:
        frames = np.array([svd.matrix, *(svd.rebuilt(k) for k in ranks)])
        whole, *copies = _photographs(frames)
    names = matrix.names[:DRAWN_COLUMNS]
    large = _canvas(tr("Rebuilt from k layers"), frames[0], copies, names, named=True)
    return large, _canvas(title, frames[0], [whole], names, named=False)


def _photographs(frames: FloatArray) -> list[str]:
    for quality in (85, 70, 50, 30, 15, 5):
        addresses = pictures.greys(frames, quality=quality)
        if sum(map(len, addresses)) <= _PICTURE_BYTES:
            break
    return addresses


def _canvas(
    title: str, frame: FloatArray, addresses: list[str], names: Sequence[str], *, named: bool
) -> Panel:
    x = Axis("", (0, frame.shape[1]), visible=False, extra=STILL)
    y = Axis("", (len(frame), 0), visible=False, extra=STILL)
    panel = Panel(title, x, places.names_axis(names) if names and named else y, equal=not names)
    panel.size = 1.6 if named else 1
    panel.backdrop(addresses, pixelated=bool(names))
    return panel


def caption(matrix: Matrix) -> str:
    rows, columns = matrix.values.shape
    if not matrix.names:
        return tr(
            "The picture is a matrix of {rows} × {columns} greys. Each layer is one column pattern "
            "times one row pattern.",
            rows=rows,
            columns=columns,
        )
    return tr(
        "The matrix has {rows:,} rows and {columns} standardised columns. Drawn on their side, "
        "with white for high: {drawn} rows, sorted by the first layer, and {first} columns.",
        rows=rows,
        columns=columns,
        drawn=min(rows, DRAWN_ROWS),
        first=min(columns, DRAWN_COLUMNS),
    )
