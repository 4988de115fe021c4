"""A KD-tree search, step by step: in the plane, and in the tree."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.arrays import FloatArray, IntArray
from core.classification.plane import Plane
from core.neighbours.kd_tree import Cell, Step, build_tree, search_tree
from core.neighbours.query import column_units
from pages.neighbours import drawing
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_MEASURED, _SKIPPED, _CURRENT = palette.BLUE, palette.GREY, palette.ORANGE


def search_scene(
    plane: Plane, frame: PlaneFrame, query: FloatArray, *, k: int, scaled: bool
) -> Scene:
    points = plane.train[0]
    units = column_units(points, scaled=scaled)
    root = build_tree(points, units=units)
    steps = search_tree(root, points, query, k, units=units)
    radii = np.array([step.radius for step in steps])
    panel = drawing.query_panel(tr("The boxes of the tree"), frame, units)
    _draw_boxes(panel, root, steps)
    _draw_points(panel, points, steps)
    drawing.draw_query(panel, query, radii, units)
    brute = tr("brute force: {count}", count=len(points))
    stops = range(len(steps))
    return Scene(
        [panel, _tree_panel(root, steps)],
        Sweep("step", tr("Search step"), stops, [str(stop) for stop in stops], stops[-1]),
        readouts=[
            Readout(tr("Distances computed"), [str(s.measured) for s in steps], _MEASURED, brute),
            Readout(tr("Points ruled out unseen"), [str(s.skipped) for s in steps], _SKIPPED),
            drawing.radius_readout(radii, scaled=scaled),
        ],
        verdict=[_verdict(step, before) for before, step in pairwise([steps[0], *steps])],
        tone=["good" if step.action == "finish" and step.skipped else "plain" for step in steps],
        caption=formats.sentences(
            tr("Press play to watch the search from its start."), drawing.query_caption(panel)
        ),
    )


def _cells(steps: Sequence[Step], *actions: str) -> tuple[list[Cell], IntArray]:
    """The cells that met with these actions, and how many of them have by each step."""
    met = [step.action in actions for step in steps]
    return [step.cell for step in steps if step.action in actions], np.cumsum(met)


def _growing(lines: Sequence[FloatArray], counts: Sequence[int] | IntArray) -> list[Part]:
    """The first so many values at each stop, after a gap: an empty trace is slow to fill."""
    return [Part(np.r_[np.nan, line], end=np.add(counts, 1)) for line in lines]


def _outlines(panel: Panel, cells: Sequence[Cell]) -> list[FloatArray]:
    """x and y around each cell, cut off at the panel's edge: six values a cell."""
    corners = np.reshape([(cell.low, cell.high) for cell in cells], (-1, 2, 2))
    x0, x1 = np.clip(corners[..., 0].T, *panel.x.range)
    y0, y1 = np.clip(corners[..., 1].T, *panel.y.range)
    return outlines((x0, x1, x1, x0, x0), (y0, y0, y1, y1, y0))


def _draw_boxes(panel: Panel, root: Cell, steps: Sequence[Step]) -> None:
    for action, color, depth in (("skip", _SKIPPED, 0.28), ("measure", _MEASURED, 0.14)):
        cells, counts = _cells(steps, action)
        x, y = _growing(_outlines(panel, cells), 6 * counts)
        panel.line(x, y, color=color, width=0, fill="toself", fillcolor=palette.tint(color, depth))
    leaves = _outlines(panel, [cell for cell in root if not cell.halves])
    panel.line(*leaves, color=palette.tint(palette.GREY, 0.6), width=0.8)
    current = _outlines(panel, [step.cell for step in steps])
    around = (Each(line.reshape(len(steps), -1)) for line in current)
    panel.line(*around, color=_CURRENT, width=3, name=tr("This step's box"))


def _draw_points(panel: Panel, points: FloatArray, steps: Sequence[Step]) -> None:
    panel.points(*points.T, color=palette.GREY, size=4)
    rows = np.concatenate([cell.rows for cell in _cells(steps, "measure")[0]])
    x, y = _growing(list(points[rows].T), [step.measured for step in steps])
    panel.points(x, y, color=_MEASURED, size=7)
    best = (Each([np.r_[np.nan, axis[step.nearest]] for step in steps]) for axis in points.T)
    panel.points(*best, color=palette.RED, symbol="diamond", size=10, name=tr("Nearest so far"))


def _places(cells: Sequence[Cell]) -> list[FloatArray]:
    """Where the diagram of the tree has these cells."""
    across = [cell.first + len(cell.rows) / 2 for cell in cells]
    return [np.array(across), np.array([cell.depth for cell in cells], float)]


def _tree_panel(root: Cell, steps: Sequence[Step]) -> Panel:
    across, depths = _places(list(root))
    x = Axis("", span(across), visible=False)
    y = Axis(tr("Cuts so far"), (depths.max() + 0.4, -0.4), extra={"dtick": 1}, room=44)
    panel = Panel(tr("The tree: each fork halves a box"), x, y)
    parents = [cell for cell in root for _ in cell.halves]
    halves = [half for cell in root for half in cell.halves]
    panel.segments(*_places(parents), *_places(halves), color=palette.GREY, width=1)
    marks = [
        (("descend", "reopen"), tr("Box opened"), _MEASURED, "circle-open"),
        (("measure",), tr("Box measured"), _MEASURED, "circle"),
        (("skip",), tr("Box skipped"), palette.INK, "x"),
    ]
    for actions, name, color, symbol in marks:
        cells, counts = _cells(steps, *actions)
        panel.points(
            *_growing(_places(cells), counts), color=color, symbol=symbol, size=10, name=name
        )
    current = (Each(values[:, None]) for values in _places([step.cell for step in steps]))
    panel.points(*current, color=palette.tint(_CURRENT, 0.5), symbol="square", size=20)
    return panel


def _verdict(step: Step, before: Step) -> str:
    count, closed = len(step.cell.rows), math.isfinite(before.radius)
    match step.action:
        case "start":
            return tr(
                "The tree has cut the {count} training points in half again and again, into small "
                "boxes. No distance is known yet.",
                count=count,
            )
        case "reopen" if closed:
            return tr(
                "Back up: the circle reaches into this box of {count} points, so it may hold a "
                "nearer one. Open it.",
                count=count,
            )
        case "reopen":
            return tr("Back up: fewer than k points are known, so the next box must be opened.")
        case "descend":
            return tr(
                "Open this box of {count} points, and go first to the half nearer the query.",
                count=count,
            )
        case "skip":
            return tr(
                "The circle does not reach into this box, so none of its {count} points can be "
                "nearer. Skip them all.",
                count=count,
            )
        case "finish":
            return tr(
                "The search computed {measured} distances where brute force computes {count}, and "
                "its answer is just as exact.",
                measured=step.measured,
                count=count,
            )
    if not closed:
        return tr(
            "Measure the {count} points in this box. Once k are known, the farthest of the k "
            "nearest sets the circle.",
            count=count,
        )
    measure = tr("The circle reaches into this box, so measure its {count} points.", count=count)
    if step.radius < before.radius:
        return formats.sentences(measure, tr("It holds a nearer point: the circle shrinks."))
    return formats.sentences(measure, tr("It holds no nearer point: the circle stays."))
