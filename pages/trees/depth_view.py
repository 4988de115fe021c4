"""The sweep over the depth, for classes and for numbers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from core.regression.points import Points
from core.trees.depths import DepthStudy, Finding, staircase
from core.trees.tree import Tree
from pages.trees.diagram import MOST_NODES, Diagram, reading_note
from pages.trees.wording import Column, plane_columns
from ui import curve_panels, formats, palette, plane_panels, tree_panels
from ui.curve_panels import Frame
from ui.language import tr
from ui.plane_source import PlaneSource
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone

OPENING_DEPTH = 4
_MAP_SIDE = 160
_MOST_STEP_NODES = 1000  # beyond it, a staircase is finer than the screen
_TONES: dict[Finding, Tone] = {"fits": "good", "underfits": "bad", "overfits": "bad"}


def regions_panel(source: PlaneSource, tree: Tree, depths: Sequence[int], **options: str) -> Panel:
    """The regions and the points, with the tree of `depths[stop]` at each stop."""
    frame = source.frame
    panel = frame.panel(tr("The tree's regions"), size=1.15, **options)
    walked = tree.walk(frame.grid(_MAP_SIDE).centres).reshape(-1, _MAP_SIDE, _MAP_SIDE)
    nodes = walked[np.minimum(depths, tree.deepest)]
    plane_panels.draw_regions(panel, tree.answer[nodes], tree.share[nodes] ** 3)
    top = tree.levels_within(MOST_NODES)
    cuts = tree.cuts([frame.x_range, frame.y_range], top)
    tree_panels.draw_cuts(panel, cuts, [tree.asks(min(depth, top)).sum() for depth in depths])
    plane_panels.draw_plane(panel, source.plane)
    return panel


def classes_scene(source: PlaneSource, study: DepthStudy) -> Scene:
    regions = regions_panel(source, study.tree, range(len(study.leaves)))
    diagram = Diagram(plane_columns(source.frame), source.plane.levels)
    y = tree_panels.share_axis(study.train_error, study.test_error)
    caption = plane_panels.plane_caption(source.plane)
    return _scene(study, regions, diagram, y, formats.percent, caption)


def curve_scene(points: Points, study: DepthStudy, frame: Frame) -> Scene:
    tree, curve = study.tree, replace(curve_panels.points_panel(points, frame), size=1.5)
    exact = tree.levels_within(_MOST_STEP_NODES)
    steps = [staircase(tree, *frame.x_range, depth) for depth in range(exact + 1)]
    x = np.linspace(*frame.x_range, _MOST_STEP_NODES)
    steps += [np.column_stack([x, y]) for y in tree.answer[tree.walk(x[:, None])[exact + 1 :]]]
    lines = (Each([corners[:, axis] for corners in steps]) for axis in (0, 1))
    curve.line(*lines, color=palette.FIT, name=tr("Tree"))
    diagram = Diagram([Column(frame.x, frame.x_range, frame.dates)], (), width=360)
    y = Axis(tr("Mean squared error"), span([0], study.train_error, study.test_error))
    caption = curve_panels.points_caption(points, frame)
    return _scene(study, curve, diagram, y, formats.number, caption)


def _scene(
    study: DepthStudy,
    picture: Panel,
    diagram: Diagram,
    y: Axis,
    as_text: Callable[[float], str],
    caption: str,
) -> Scene:
    tree, depths = study.tree, range(len(study.leaves))
    opening = OPENING_DEPTH if diagram.levels else 3  # numbers need more room under the leaves
    drawn = diagram.panel(tr("The tree"), [diagram.lay_out(tree, d) for d in depths], size=1.3)
    lines = [tree_panels.train_errors(study.train_error), tree_panels.test_errors(study.test_error)]
    ticks = {"dtick": 1 + tree.deepest // 6}
    x = Axis(tr("Tree depth"), span([0, max(tree.deepest, 1)]), extra=ticks)
    errors = tree_panels.error_panel(tr("Error by depth"), x, y, depths, lines, size=0.8)
    readouts = [Readout(e.label, list(map(as_text, e.values)), e.color) for e in lines]
    return Scene(
        [picture, drawn, errors],
        tree_panels.counting("depth", tr("Tree depth"), depths, opening),
        readouts=[*readouts, Readout(tr("Leaves"), [f"{count:,}" for count in study.leaves])],
        verdict=[_verdict(study, depth, as_text) for depth in depths],
        tone=[_TONES.get(finding, "plain") for finding in study.findings],
        caption=[formats.sentences(reading_note(tree, depth), caption) for depth in depths],
    )


def _verdict(study: DepthStudy, depth: int, as_text: Callable[[float], str]) -> str:
    values = {
        "d": depth,
        "best": study.best,
        "train": as_text(study.train_error[depth]),
        "test": as_text(study.test_error[depth]),
        "lowest": as_text(study.test_error[study.best]),
    }
    match study.findings[depth]:
        case "fits":
            return tr("Depth {d} fits well: no other depth has a much lower test error.", **values)
        case "underfits":
            return tr(
                "Depth {d} asks too few questions: its test error is {test}, and depth {best} "
                "reaches {lowest}.",
                **values,
            )
        case "overfits":
            return tr(
                "Depth {d} overfits: its training error is down to {train}, but its test error "
                "is {test}, where depth {best} has {lowest}.",
                **values,
            )
        case "unclear":
            return tr(
                "Depth {d} has a test error of {test}. Depth {best} reaches {lowest}, but with "
                "so few test points that gap may be luck.",
                **values,
            )
    return tr("No depth clearly beats depth 0, which gives every point the same answer.")
