"""One row's way from the root to its leaf, in words."""

from itertools import pairwise

import numpy as np

from core.trees.routes import route
from core.trees.tree import Tree
from pages.trees.depth_view import regions_panel
from pages.trees.diagram import Diagram, reading_note
from pages.trees.wording import plane_columns
from ui import formats, palette, tree_panels
from ui.language import tr
from ui.plane_source import PlaneSource
from ui.player.axes import Axis, shortened
from ui.player.motion import Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone


def route_scene(source: PlaneSource, tree: Tree, depth: int, row: int) -> Scene:
    plane, frame, columns = source.plane, source.frame, plane_columns(source.frame)
    point, levels = plane.points[row], [shortened(level) for level in plane.levels]
    nodes = route(tree, point, depth)
    asked = range(len(nodes))

    regions = regions_panel(source, tree, [depth] * len(nodes), clicks="row")
    tree_panels.draw_box(regions, tree.boxes([frame.x_range, frame.y_range])[nodes])
    tree_panels.draw_ring(regions, point[:1], point[1:])
    diagram = Diagram(columns, plane.levels)
    drawing = diagram.lay_out(tree, depth)
    drawn = nodes[np.isin(nodes, drawing.nodes)]
    path = [Part(place[drawn], end=np.add(asked, 1)) for place in (drawing.x, drawing.y)]

    number, answer = int(plane.rows[row]) + 1, levels[tree.answer[nodes[-1]]]
    lines = [tr("Row {row:,} starts at the top.", row=number)]
    verdicts = [tr("Before any question, the tree can only guess the commonest class.")]
    for node, child in pairwise(nodes):
        column, yes = columns[tree.column[node]], child == tree.left[node]
        value, cut = column.compared(point[tree.column[node]], tree.threshold[node])
        words = {"name": shortened(column.name), "value": value, "cut": cut}
        lines.append(
            tr("Its {name} is at most {cut}.", **words)
            if yes
            else tr("Its {name} is above {cut}.", **words)
        )
        verdicts.append(
            tr("Is {name} at most {cut}? Yes, it is {value}: go left.", **words)
            if yes
            else tr("Is {name} at most {cut}? No, it is {value}: go right.", **words)
        )
    right = tree.answer[nodes[-1]] == plane.classes[row]
    truth = levels[plane.classes[row]]
    verdicts[-1] = formats.sentences(
        verdicts[-1],
        tr("This leaf says {answer}, which is right.", answer=answer)
        if right
        else tr("This leaf says {answer}, but the row is {truth}.", answer=answer, truth=truth),
    )
    tones: list[Tone] = ["plain"] * (len(nodes) - 1)
    role = tr("a test point") if plane.is_test[row] else tr("a training point")
    shares = [tr("{share} of them", share=formats.percent(s, 0)) for s in tree.share[nodes]]
    return Scene(
        [
            regions,
            diagram.panel(tr("The tree"), [drawing], route=path, size=1.3),
            _story(lines, tr("So the tree says {answer}.", answer=answer)),
        ],
        tree_panels.counting("asked", tr("Questions asked"), asked, len(nodes)),
        readouts=[
            Readout(tr("Class of row {row:,}", row=number), truth, note=role),
            Readout(
                tr("Training points in the box"),
                [f"{rows:,}" for rows in tree.rows[nodes]],
                palette.FIT,
            ),
            Readout(tr("Commonest class"), [levels[at] for at in tree.answer[nodes]], note=shares),
        ],
        verdict=verdicts,
        tone=[*tones, "good" if right else "bad"],
        caption=formats.sentences(tr("Click a point to follow it."), reading_note(tree, depth)),
    )


def _story(lines: list[str], ending: str) -> Panel:
    """A line more at each stop, and the ending with the last."""
    x, y = Axis("", (0, 1), visible=False), Axis("", (max(len(lines) + 1, 12), -1), visible=False)
    panel, texts = Panel(tr("In words"), x, y, size=0.85), [*lines, ending]
    ends = [*range(1, len(lines)), len(texts)]
    parts = (
        Part(values, end=ends) for values in (np.zeros(len(texts)), np.r_[: len(texts)], texts)
    )
    panel.labels(*parts, at="middle right", size=13)
    return panel
