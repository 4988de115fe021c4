"""The visitor places the first cut."""

import numpy as np

from core.trees.splits import Cuts, FirstSplit
from pages.trees.wording import plane_columns
from ui import formats, palette, plane_panels, tree_panels
from ui.language import tr
from ui.plane_source import PlaneSource
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def split_scene(source: PlaneSource, split: FirstSplit, column: int) -> Scene:
    cuts, names, of_best = split.columns[column], plane_columns(source.frame), split.of_best(column)
    best = names[split.best[0]].question(split.columns[split.best[0]].threshold[split.best[1]])
    yours = [names[column].question(threshold) for threshold in cuts.threshold]
    below, total = cuts.rows[:, 0].tolist(), int(cuts.rows[0].sum())
    measure = tr("Gini impurity") if split.criterion == "gini" else tr("Entropy in bits")
    sides = [
        Readout(
            label,
            [formats.fixed(value) for value in cuts.impurity[:, side]],
            note=[tr("points: {rows:,}", rows=rows) for rows in cuts.rows[:, side]],
        )
        for side, label in enumerate([tr("Impurity below the cut"), tr("Impurity above the cut")])
    ]
    return Scene(
        [_map(source, split, column), [_gains(source, split, column), _mix(cuts)]],
        # A count of rows, unlike a threshold, puts none of a file's values in the URL.
        tree_panels.counting("below", tr("Points below the cut"), below, total // 4),
        readouts=[
            Readout(tr("Impurity before"), formats.fixed(split.before), note=measure),
            *sides,
            Readout(tr("Your gain"), [formats.fixed(g) for g in cuts.gain], palette.FIT, yours),
            Readout(tr("Best gain"), formats.fixed(split.best_gain), palette.GREEN, best),
        ],
        verdict=[_verdict(split, *stop, best) for stop in zip(of_best, yours, strict=True)],
        tone=["good" if share == 1 and split.best_gain else "plain" for share in of_best],
        caption=[_sum(split, cuts, at, total) for at in range(len(below))],
    )


def _map(source: PlaneSource, split: FirstSplit, column: int) -> Panel:
    cuts, grid = split.columns[column], source.frame.grid(400)
    panel = source.frame.panel(tr("Click to place your cut"), clicks="cut", size=1.2)
    answers, shares = cuts.sides((grid.x, grid.y)[column])
    plane_panels.draw_regions(panel, np.expand_dims(answers, 1 + column), shares**3)
    plane_panels.draw_plane(panel, source.plane, tests=False)
    best = {"xy"[split.best[0]]: split.columns[split.best[0]].threshold[split.best[1]]}
    panel.cursor(**best, color=palette.GREEN, dash="dash", width=2, name=tr("Best cut"))
    yours = {"xy"[column]: Each(cuts.threshold)}
    panel.cursor(**yours, color=palette.FIT, width=3, name=tr("Your cut"))
    return panel


def _gains(source: PlaneSource, split: FirstSplit, column: int) -> Panel:
    ours, (best_column, best) = split.columns[column], split.best
    x = Axis(tr("Points below the cut"), (0, int(ours.rows[0].sum())))
    y = Axis(tr("Gain in purity"), span([0, split.best_gain or 1], margin=0.1))
    panel = Panel(tr("The gain of every cut"), x, y, tall=1.7)
    for cuts, named in zip(split.columns, plane_columns(source.frame), strict=True):
        color, dash = (palette.FIT, "solid") if cuts is ours else (palette.GREY, "dot")
        panel.line(cuts.rows[:, 0], cuts.gain, color=color, dash=dash, name=shortened(named.name))
    peak = [split.columns[best_column].rows[best, 0]], [split.best_gain]
    panel.points(*peak, color=palette.GREEN, symbol="star", size=14, name=tr("Best cut"))
    tree_panels.draw_ring(panel, Each(ours.rows[:, :1]), Each(ours.gain[:, None]))
    return panel


def _mix(cuts: Cuts) -> Panel:
    x = Axis(tr("Training points"), (0, int(cuts.rows[0].sum())))
    y = Axis("", (-0.6, 1.6), ticks={0: tr("Below"), 1: tr("Above")}, extra={"showgrid": False})
    panel, ends, sides = (
        Panel(tr("The classes on each side"), x, y),
        cuts.counts.cumsum(2),
        np.r_[:2],
    )
    for place in range(ends.shape[2]):
        start, end = Each((ends - cuts.counts)[..., place]), Each(ends[..., place])
        panel.boxes(start, sides - 0.38, end, sides + 0.38, color=palette.SERIES[place])
    return panel


def _verdict(split: FirstSplit, share: float, yours: str, best: str) -> str:
    if not split.best_gain:
        return tr("No single cut helps here: each leaves both sides as mixed as before.")
    if share == 1:
        return tr(
            "You found it: no cut gains more than {yours}, so a tree starts here.", yours=yours
        )
    return tr(
        "Your cut, {yours}, gains {share} of what the best one does. A tree would start with "
        "{best}.",
        yours=yours,
        share=formats.percent(min(share, 0.999)),
        best=best,
    )


def _sum(split: FirstSplit, cuts: Cuts, at: int, total: int) -> str:
    sides = zip(cuts.rows[at], cuts.impurity[at], strict=True)
    terms = [f"{rows:,}/{total:,} × {formats.fixed(value)}" for rows, value in sides]
    left, gain = " − ".join([formats.fixed(split.before), *terms]), formats.fixed(cuts.gain[at])
    return tr("Gain = {terms} = {gain}", terms=left, gain=gain)
