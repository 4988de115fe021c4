"""The sweep over the rank of a noisy matrix, measured against the clean one."""

import numpy as np

from core.decomposition.svd import Denoising
from core.decomposition.svd_table import Matrix
from pages.svd import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def denoise_scene(matrix: Matrix, result: Denoising, exact: float | None = None) -> Scene:
    sweep = drawing.rank_sweep("kept", result.noisy, result.best, exact)
    ranks = [int(rank) for rank in sweep.values]
    copy, noisy = drawing.canvases(matrix, result.noisy, ranks, tr("With noise: all the SVD sees"))
    against = tr("against the clean original")
    readouts = [
        Readout(
            tr("Error of the copy"),
            [formats.percent(result.errors[k]) for k in ranks],
            palette.FIT,
            against,
        ),
        Readout(
            tr("Error with all the noise"),
            formats.percent(result.errors[-1]),
            palette.GREY,
            against,
        ),
        Readout(tr("Best rank"), str(result.best), note=tr("found by peeking at the original")),
    ]
    return Scene(
        [copy, [noisy, _errors(result, ranks)]],
        sweep,
        readouts=readouts,
        verdict=[_verdict(result, k) for k in ranks],
        tone=["good" if result.helps and k == result.best else "plain" for k in ranks],
        caption=drawing.caption(matrix),
    )


def _verdict(result: Denoising, k: int) -> str:
    if not result.helps:
        return tr("No low rank helps here: even the last layers hold more signal than noise.")
    if k < result.best:
        return tr("Rank {k} is too low: real detail is thrown away with the noise.", k=k)
    if k > result.best:
        return tr("Rank {k} is too high: the later layers bring back more noise than detail.", k=k)
    return tr(
        "Rank {k} cuts the error from {before} to {after}. Structure gathers in the first layers, "
        "while noise spreads over all of them.",
        k=k,
        before=formats.percent(result.errors[-1]),
        after=formats.percent(result.errors[k]),
    )


def _errors(result: Denoising, ranks: list[int]) -> Panel:
    errors = 100 * result.errors
    every = np.arange(1, len(errors))
    x = Axis(tr("Rank k"), span(every, log=True), log=True)
    y = Axis(tr("Error, %"), span(errors[1:], [0, 1]))
    panel = Panel(tr("Distance from the clean original"), x, y)
    panel.cursor(y=errors[-1], color=palette.GREY, dash="dash")
    panel.line(every, errors[1:], color=palette.FIT)
    panel.points(Each(np.c_[ranks]), Each(errors[ranks, None]), color=palette.FIT, size=12)
    return panel
