"""The AUC, counted pair by pair."""

import numpy as np

from core.arrays import FloatArray
from core.evaluation.curves import roc_curve
from core.evaluation.pairs import PairGrid, Tally, pair_grid, tally_pairs
from core.evaluation.roc import ScoreAnalysis
from core.evaluation.stops import thin_entries
from pages.roc import panels
from pages.roc.readouts import auc_readout
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene, Sweep

MOST_CELLS_A_SIDE = 40
MOST_SCORES_A_SIDE = 15


def pairs_scene(source: panels.Source, exact: float | None = None) -> Scene:
    analysis = source.analysis
    tally = tally_pairs(analysis, most=100, exact=exact)
    last = len(tally.negatives) - 1
    countable = max(analysis.positives, analysis.negatives) <= MOST_CELLS_A_SIDE
    all_pairs = tr(
        "{positives:,} × {negatives:,} in all",
        positives=analysis.positives,
        negatives=analysis.negatives,
    )
    key = (
        tr("Each cell is one pair. The ROC curve runs between those won and those lost.")
        if countable
        else tr("The pairs are too many to draw as cells. The shaded area is those won.")
    )
    return Scene(
        [
            panels.samples_panel(source, tally.scores, flags=False, size=0.4),
            _pairs(analysis, tally, pair_grid(analysis) if countable else None),
        ],
        Sweep(
            "counted",
            tr("Negatives counted"),
            tally.negatives.tolist(),
            [str(count) for count in tally.negatives],
            last,
            typed=(1, analysis.negatives),
        ),
        readouts=[
            Readout(tr("Pairs counted"), [formats.count(n) for n in tally.pairs], note=all_pairs),
            Readout(
                tr("Won by the positive"),
                [formats.count(won) for won in tally.won],
                note=tr("a tie counts as half"),
            ),
            Readout(
                tr("Area so far"),
                [formats.fixed(share) for share in tally.shares],
                note=tr("pairs won ÷ all pairs"),
            ),
            auc_readout(analysis),
        ],
        verdict=[*(_step(analysis, tally, stop) for stop in range(last)), _total(analysis, tally)],
        caption=formats.sentences(key, panels.samples_caption(source)),
    )


def _step(analysis: ScoreAnalysis, tally: Tally, stop: int) -> str:
    beaten = tr(
        "Negative number {rank:,} scores {score:.6g}. Positives that score higher: {above:,} of "
        "{positives:,}.",
        rank=tally.negatives[stop],
        score=tally.scores[stop],
        above=tally.above[stop],
        positives=analysis.positives,
    )
    return formats.sentences(beaten, _ties(tally.level[stop]))


def _total(analysis: ScoreAnalysis, tally: Tally) -> str:
    total = tr(
        "Pair every positive with every negative: the positive wins on score in {won} of "
        "{pairs:,} pairs. That share is the AUC, {auc}.",
        won=formats.count(tally.won[-1]),
        pairs=analysis.pairs,
        auc=formats.fixed(analysis.auc),
    )
    return formats.sentences(total, _ties(tally.ties))


def _ties(count: int) -> str:
    return tr("Ties, counted as half each: {count:,}.", count=count) if count else ""


def _pairs(analysis: ScoreAnalysis, tally: Tally, grid: PairGrid | None) -> Panel:
    wide, high = analysis.negatives, analysis.positives
    panel = Panel(
        tr("Every positive against every negative"),
        _axis(tr("Negatives, highest score first"), wide, grid.negatives if grid else None),
        _axis(tr("Positives, highest score first"), high, grid.positives if grid else None),
    )
    curve = roc_curve(analysis, thin_entries(analysis, most=MOST_STOPS))
    x, y = curve.x * wide, curve.y * high
    if grid:
        _cells(panel, grid)
        panel.line(x, y, color=palette.FIT, width=3.5, name=tr("ROC curve"))
    else:
        panels.area(panel, x, y, name=tr("ROC curve"))
    panels.veil(panel, Each(tally.negatives), 0, wide, high)
    panel.cursor(x=Each(tally.negatives))
    return panel


def _axis(title: str, count: int, scores: FloatArray | None) -> Axis:
    ticks = None
    if scores is not None and count <= MOST_SCORES_A_SIDE:
        ticks = {place + 0.5: f"{score:.4g}" for place, score in enumerate(scores)}
    extra = {"showgrid": scores is None, "tickformat": ",~f"}
    return Axis(title, span([0, count], margin=0.01), ticks=ticks, extra=extra)


def _cells(panel: Panel, grid: PairGrid) -> None:
    size = min(9, 150 / max(grid.wins.shape))
    for worth, name, color, symbol in [
        (1, tr("Positive higher"), palette.FIT, "circle"),
        (0.5, tr("Tie: half"), palette.ORANGE, "diamond"),
        (0, tr("Negative higher"), palette.GREY, "x"),
    ]:
        rows, columns = np.nonzero(grid.wins == worth)
        if not len(rows):
            continue
        x, y = columns + 0.5, rows + 0.5
        panel.boxes(x - 0.47, y - 0.45, x + 0.47, y + 0.45, color=palette.tint(color, 0.2))
        hover = [
            tr("positive {positive:.6g}, negative {negative:.6g}", positive=p, negative=n)
            for p, n in zip(grid.positives[rows], grid.negatives[columns], strict=True)
        ]
        panel.points(x, y, color=color, symbol=symbol, size=size, name=name, hover=hover)
