"""A few points fewer, and another tree."""

import numpy as np

from core.classification.maps import Grid
from core.trees.instability import Regrown
from pages.trees.diagram import MOST_NODES, Diagram, reading_note
from pages.trees.wording import plane_columns
from ui import formats, palette, plane_panels, tree_panels
from ui.language import tr
from ui.plane_source import PlaneSource
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_MOST_RINGS = 25


def change_scene(source: PlaneSource, grid: Grid, regrown: Regrown) -> Scene:
    columns, trees, tries = plane_columns(source.frame), regrown.trees, range(len(regrown.trees))
    diagram = Diagram(columns, source.plane.levels, width=540, height=180)
    drawings = [diagram.lay_out(tree, tree.deepest) for tree in trees]
    before = diagram.panel(tr("The tree of all the points"), drawings[:1], size=1.15)
    after = diagram.panel(tr("The tree without the dropped points"), drawings)
    firsts = [
        columns[tree.column[0]].question(tree.threshold[0], 12)
        if tree.deepest
        else tr("none asked")
        for tree in trees
    ]
    tests = tr("of {rows:,}", rows=int(source.plane.is_test.sum()))
    changed = [formats.percent(share) for share in regrown.map_changed]
    key = tr("The colour is stronger where the answer has changed.")
    return Scene(
        [_map(source, grid, regrown), [before, after]],
        tree_panels.counting("attempt", tr("Attempt"), tries, int(regrown.map_changed.argmax())),
        readouts=[
            Readout(tr("First question"), firsts, note=tr("was {old}", old=firsts[0])),
            Readout(tr("Map changed"), changed),
            Readout(
                tr("Test answers changed"), [f"{n:,}" for n in regrown.tests_changed], note=tests
            ),
            tree_panels.test_errors(regrown.test_error).readout(
                tr("was {old}", old=formats.percent(regrown.test_error[0]))
            ),
        ],
        verdict=[_verdict(regrown, at) for at in tries],
        caption=[formats.sentences(key, reading_note(tree, tree.deepest)) for tree in trees],
    )


def _map(source: PlaneSource, grid: Grid, regrown: Regrown) -> Panel:
    panel = source.frame.panel(tr("The tree's regions"))
    answers = regrown.answers.reshape(-1, grid.side, grid.side)
    plane_panels.draw_regions(panel, answers, np.where(answers == answers[0], 0.15, 1.0))
    limits = [grid.x_range, grid.y_range]
    cuts = [tree.cuts(limits, tree.levels_within(MOST_NODES)) for tree in regrown.trees]
    lines = zip(*map(tree_panels.cut_lines, cuts), strict=True)
    panel.line(*map(Each, lines), color=palette.INK, width=1.2)
    plane_panels.draw_plane(panel, source.plane, tests=False)
    points = source.plane.train[0]
    x, y = ([values[rows[:_MOST_RINGS]] for rows in regrown.dropped] for values in points.T)
    name = tr("Dropped") if len(regrown.dropped[1]) <= _MOST_RINGS else tr("Some of the dropped")
    gapped = (Each([np.r_[np.nan, stop] for stop in values]) for values in (x, y))
    tree_panels.draw_ring(panel, *gapped, name=name)
    return panel


def _verdict(regrown: Regrown, at: int) -> str:
    values = {
        "count": len(regrown.dropped[1]),
        "rows": int(regrown.trees[0].rows[0]),
        "share": formats.percent(regrown.map_changed[at]),
        "mean": formats.percent(regrown.map_changed[1:].mean()),
    }
    if at == 0:
        return tr(
            "This is the tree of all {rows:,} training points. Each attempt drops {count:,} of "
            "them, which changes {mean} of the map on average.",
            **values,
        )
    if regrown.map_changed[at] == 0:
        return tr(
            "Without these {count:,} of {rows:,} training points, the map is the same.", **values
        )
    return tr(
        "Without {count:,} of {rows:,} training points, the tree gives another answer on "
        "{share} of the map. The average over all attempts is {mean}.",
        **values,
    )
