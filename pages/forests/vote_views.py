"""The sweeps over the number of trees that vote."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from core.trees.forest import SIZES, Vote
from ui import formats, palette, plane_panels, tree_panels
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.plane_source import PlaneSource
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep
from ui.tree_panels import Errors

_OPENING_SIZE = 50
_SLIGHT = 0.0101  # a gap of up to one percentage point between two test errors
_STOPS = range(len(SIZES))


def method_names() -> dict[str, str]:
    return {"bagging": tr("Bagging"), "random": tr("Random forest"), "extra": tr("Extra trees")}


def forest_scene(source: PlaneSource, vote: Vote) -> Scene:
    grid = source.frame.grid()
    shares, newest = vote.maps(grid.centres)
    together = source.frame.panel(tr("The forest's vote"), size=1.3)
    plane_panels.draw_map(together, grid, shares)
    plane_panels.draw_plane(together, source.plane)
    alone = source.frame.panel(tr("The newest tree alone"))
    plane_panels.draw_map(alone, grid, newest, boundary=False)
    test, oob, lone = lines = _lines(vote)
    judged = [
        tr("on {rows:,} training points", rows=rows) if rows else tr("every tree saw every point")
        for rows in vote.oob_rows
    ]
    return Scene(
        [together, [alone, _errors(tr("Error by number of trees"), lines, lines, tall=1.15)]],
        _sweep(),
        readouts=[
            test.readout(),
            oob.readout(judged),
            lone.readout(tr("mean test error")),
            Readout(
                tr("Correlation between trees"),
                [formats.fixed(value, 2) for value in vote.correlation],
                note=[_why(value) or tr("of their test mistakes") for value in vote.correlation],
            ),
        ],
        verdict=[_forest_verdict(vote, at) for at in _STOPS],
        tone=["good" if gain else "plain" for gain in vote.gains],
        caption=formats.sentences(
            tr("A fainter colour is a closer vote."), plane_panels.plane_caption(source.plane)
        ),
    )


def _forest_verdict(vote: Vote, at: int) -> str:
    values = {
        "n": SIZES[at],
        "test": formats.percent(vote.test_error[at]),
        "lone": formats.percent(vote.lone_error[at]),
    }
    if SIZES[at] == 1:
        return tr(
            "One tree misses {test} of the test points. Add more, and let them vote.", **values
        )
    if vote.gains[at]:
        return tr(
            "Together, {n} trees miss {test} of the test points. Alone, they miss {lone} on "
            "average: the vote cancels mistakes that they do not share.",
            **values,
        )
    return tr(
        "The vote of {n} trees does not help much: it misses {test} of the test points, and a "
        "tree alone misses {lone} on average.",
        **values,
    )


def kinds_scene(votes: Mapping[str, Vote], frame: PlaneFrame | None) -> Scene:
    """Many columns have no `frame` and no map, and the correlations take its place."""
    names, stacks, readouts = method_names(), [], []
    every = [line for vote in votes.values() for line in _lines(vote)]
    for method, vote in votes.items():
        if frame is None:
            y = Axis(
                tr("Correlation of trees"), span([0, 1], *(v.correlation for v in votes.values()))
            )
            top = Panel(names[method], _size_axis(), y)
            top.line(SIZES, vote.correlation, color=palette.FIT)
            top.cursor(x=Each(SIZES))
        else:
            top, grid = frame.panel(names[method], tall=1.15), frame.grid(64)
            plane_panels.draw_map(top, grid, vote.maps(grid.centres)[0], boundary=False)
        stacks.append([top, _errors("", _lines(vote), every)])
        notes = [
            tr("out-of-bag {oob}, correlation {r}", oob=formats.percent(oob), r=formats.fixed(r, 2))
            for oob, r in zip(vote.oob_error, vote.correlation, strict=True)
        ]
        label = tr("{method}: test error", method=names[method])
        readouts.append(Errors("", label, vote.test_error, palette.TEST).readout(notes))
    return Scene(
        stacks,
        _sweep(),
        readouts=readouts,
        verdict=[_kinds_verdict(votes, at) for at in _STOPS],
        caption=tr(
            "For each cut, bagging searches all {columns} columns, and a random forest {few} drawn "
            "at random. Extra trees draw the thresholds at random too.",
            columns=votes["bagging"].forest.columns_tried,
            few=votes["random"].forest.columns_tried,
        ),
    )


def _kinds_verdict(votes: Mapping[str, Vote], at: int) -> str:
    alike = {method_names()[method]: vote.correlation[at] for method, vote in votes.items()}
    if np.isnan(list(alike.values())).any():
        return tr("A correlation is undefined until two trees each get some test points wrong.")
    least, *_, most = sorted(alike, key=alike.__getitem__)
    errors = [vote.test_error[at] for vote in votes.values()]
    return tr(
        "The trees' mistakes are most alike in {most} (correlation {high}) and least in {least} "
        "({low}). Test errors run from {best} to {worst}.",
        most=most,
        least=least,
        high=formats.fixed(alike[most], 2),
        low=formats.fixed(alike[least], 2),
        best=formats.percent(min(errors)),
        worst=formats.percent(max(errors)),
    )


def weights_scene(plain: Vote, weighted: Vote) -> Scene:
    errors, weights = weighted.own_errors, weighted.weights
    x = Axis(tr("The tree's out-of-bag error"), span([0], errors), extra={"tickformat": ".3~%"})
    trees = Panel(tr("Each tree's say"), x, Axis(tr("Weight of its vote"), span([0], weights)))
    so_far = (Part(values, end=SIZES) for values in (errors, weights))
    trees.points(*so_far, color=palette.FIT, opacity=0.6, size=9, name=tr("Tree"))
    newest = np.array(SIZES)[:, None] - 1
    tree_panels.draw_ring(
        trees, Each(errors[newest]), Each(weights[newest]), name=tr("Newest tree")
    )
    lines = [
        Errors(tr("Plain vote"), tr("Plain vote"), plain.test_error, palette.TEST, "dash"),
        Errors(tr("Weighted vote"), tr("Weighted vote"), weighted.test_error, palette.FIT),
    ]
    spans = [
        tr("{low} to {high}", low=formats.fixed(w.min(), 2), high=formats.fixed(w.max(), 2))
        for w in (weights[:size] for size in SIZES)
    ]
    return Scene(
        [trees, _errors(tr("Test error by number of trees"), lines, lines)],
        _sweep(),
        readouts=[
            *(line.readout(tr("Test error")) for line in lines),
            Readout(tr("Vote weights"), spans),
        ],
        verdict=list(map(_weights_verdict, plain.test_error, weighted.test_error)),
        caption=tr("Each tree is judged on the training points that it never saw."),
    )


def _weights_verdict(plain: float, weighted: float) -> str:
    values = {"plain": formats.percent(plain), "weighted": formats.percent(weighted)}
    if weighted < plain - _SLIGHT:
        return tr(
            "More say for better trees lowers the test error from {plain} to {weighted}.", **values
        )
    if weighted > plain + _SLIGHT:
        return tr(
            "Weights raise the test error from {plain} to {weighted}: a tree's own error is "
            "partly luck.",
            **values,
        )
    return tr(
        "Weights hardly matter here: {weighted} test error with them, {plain} without.", **values
    )


def _why(correlation: float) -> str:
    return tr("needs two trees that err") if np.isnan(correlation) else ""


def _lines(vote: Vote) -> list[Errors]:
    return [
        tree_panels.test_errors(vote.test_error),
        Errors(tr("Out-of-bag"), tr("Out-of-bag error"), vote.oob_error, palette.VALIDATION, "dot"),
        Errors(tr("One tree"), tr("One tree alone"), vote.lone_error, palette.GREY),
    ]


def _errors(title: str, lines: Sequence[Errors], scale: Sequence[Errors], **options: Any) -> Panel:
    """`scale` holds the lines that set the axis."""
    values = np.array([line.values for line in scale])
    ends = span(values, [max(np.nanmax(values), 0.02)], margin=0.1)
    y = Axis(tr("Misclassified"), ends, extra={"tickformat": ".3~%"})
    return tree_panels.error_panel(title, _size_axis(), y, SIZES, lines, **options)


def _size_axis() -> Axis:
    return Axis(tr("Number of trees"), span(SIZES, margin=0.03, log=True), log=True)


def _sweep() -> Sweep:
    return tree_panels.counting("trees", tr("Number of trees"), SIZES, _OPENING_SIZE)
