"""The sweep over the rank: error against numbers stored."""

import numpy as np

from core.decomposition.svd import SVD
from core.decomposition.svd_table import Matrix
from pages.svd import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

OPENING_SHARE = 0.15  # of the numbers


def compress_scene(matrix: Matrix, svd: SVD, exact: float | None = None) -> Scene:
    opening = int(np.clip(np.searchsorted(svd.stored_shares, OPENING_SHARE) - 1, 1, svd.rank))
    sweep = drawing.rank_sweep("rank", svd, opening, exact)
    ranks = [int(rank) for rank in sweep.values]
    copy, original = drawing.canvases(matrix, svd, ranks, tr("The original"))
    readouts = [
        Readout(
            tr("Numbers stored"),
            [formats.count(svd.stored[k]) for k in ranks],
            note=tr("the original has {count:,}", count=svd.matrix.size),
        ),
        Readout(
            tr("Error of the copy"),
            [formats.percent(svd.errors[k]) for k in ranks],
            palette.FIT,
            tr("its size, against the original's"),
        ),
        Readout(
            tr("Singular value of layer k"),
            [formats.number(svd.values[k - 1]) for k in ranks],
            note=tr("the first is {value}", value=formats.number(svd.values[0])),
        ),
    ]
    return Scene(
        [copy, [original, _trade(svd, ranks)]],
        sweep,
        readouts=readouts,
        verdict=[_verdict(svd, k) for k in ranks],
        tone=["bad" if svd.stored_shares[k] >= 1 else "plain" for k in ranks],
        caption=drawing.caption(matrix),
    )


def _verdict(svd: SVD, k: int) -> str:
    share, error = formats.percent(svd.stored_shares[k]), formats.percent(svd.errors[k])
    if svd.stored_shares[k] >= 1:
        return tr(
            "Rank {k} saves nothing: its layers take {share} as many numbers as the original.",
            k=k,
            share=share,
        )
    if k >= svd.rank:
        return tr(
            "The copy is exact with {share} of the numbers, because the matrix has rank {rank}.",
            share=share,
            rank=svd.rank,
        )
    return tr(
        "Rank {k} stores {share} of the numbers and is off by {error}. No other matrix of this "
        "rank comes closer.",
        k=k,
        share=share,
        error=error,
    )


def _trade(svd: SVD, ranks: list[int]) -> Panel:
    stored, errors = 100 * svd.stored_shares, 100 * svd.errors
    x = Axis(tr("Numbers stored, % of the original"), span(stored[1:], log=True), log=True)
    y = Axis(tr("Error, %"), span(errors[1:], [0, 1]))
    panel = Panel(tr("Error against numbers stored"), x, y)
    panel.cursor(x=100, color=palette.GREY, dash="dash")
    panel.line(stored[1:], errors[1:], color=palette.FIT)
    panel.points(Each(stored[ranks, None]), Each(errors[ranks, None]), color=palette.FIT, size=12)
    return panel
