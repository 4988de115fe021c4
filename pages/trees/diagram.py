"""A tree drawn as nodes and branches, laid out afresh at each stop to fill its panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray
from core.trees.tree import Tree
from pages.trees.wording import Column
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import draw_class
from ui.player.axes import Axis, shortened, text_width
from ui.player.motion import Each, outlines
from ui.player.panel import Panel

MOST_NODES = 160
_BOX_HEIGHT, _TOP, _BOTTOM, _LONGEST_BRANCH = 20, 14, 30, 90  # pixels


@dataclass(frozen=True)
class Drawing:
    """One tree, in pixels from the top left. The arrays have an entry for each of its nodes."""

    tree: Tree
    x: FloatArray
    y: FloatArray
    nodes: IntArray  # those that are drawn
    leaves: IntArray
    texts: dict[int, str]  # what each says
    labelled: list[int]  # those with room to say it

    @property
    def boxed(self) -> list[int]:
        return [node for node in self.labelled if node not in self.leaves]

    @property
    def branches(self) -> list[Any]:
        ends = self.nodes, self.tree.parent[self.nodes]
        return outlines(*([place[at] for at in ends] for place in (self.x, self.y)))

    @property
    def boxes(self) -> list[Any]:
        x, y, rise = self.x[self.boxed], self.y[self.boxed], _BOX_HEIGHT / 2
        half = np.array([_width(self.texts[node]) for node in self.boxed]) / 2
        return outlines(
            [x + side * half for side in (-1, 1, 1, -1, -1)],
            [y + side * rise for side in (-1, -1, 1, 1, -1)],
        )

    def hover(self, nodes: IntArray) -> list[str]:
        return [
            tr("{text}\nTraining points: {rows:,}", text=self.texts[at], rows=self.tree.rows[at])
            for at in nodes
        ]


@dataclass(frozen=True)
class Diagram:
    columns: Sequence[Column]
    levels: Sequence[str]  # none for a regression
    width: int = 400  # about the panel's size on a projector
    height: int = 390

    def lay_out(self, tree: Tree, depth: int) -> Drawing:
        """Leaves are spread evenly, and a question stands midway between its two branches."""
        shown = min(depth, tree.levels_within(MOST_NODES))
        x, ends = np.zeros(len(tree.depth)), tree.ends(shown)
        x[ends] = (np.arange(ends.sum()) + 0.5) * self.width / ends.sum()
        for node in np.flatnonzero(tree.asks(shown))[::-1]:
            x[node] = (x[tree.left[node]] + x[tree.right[node]]) / 2
        step = min((self.height - _TOP - _BOTTOM) / max(shown, 1), _LONGEST_BRANCH)
        nodes, is_leaf = np.flatnonzero(tree.depth <= shown), tree.ends(depth)
        texts = {node: self._text(tree, node, is_leaf[node]) for node in nodes.tolist()}
        labelled: list[int] = []
        for level in range(shown + 1 if step > _BOX_HEIGHT + 2 else 1):
            row = nodes[tree.depth[nodes] == level]
            half = np.array([_width(texts[node], boxed=not is_leaf[node]) for node in row]) / 2
            labelled += row[_room(x[row], half, self.width)].tolist()
        y = _TOP + step * tree.depth
        return Drawing(tree, x, y, nodes, nodes[is_leaf[nodes]], texts, labelled)

    def _text(self, tree: Tree, node: int, is_leaf: bool) -> str:
        if not is_leaf:
            alike = len({shortened(column.name, 12) for column in self.columns}) < len(self.columns)
            return self.columns[tree.column[node]].question(tree.threshold[node], 12 + 12 * alike)
        answer = tree.answer[node]
        return shortened(self.levels[answer], 10) if self.levels else formats.number(answer)

    def panel(
        self, title: str, drawings: Sequence[Drawing], *, route: Any = None, **options: Any
    ) -> Panel:
        """One drawing, or one for each stop. `route` is the x and y of a path to stress."""

        def each(values: Sequence[Any], gap: Any = np.nan) -> Any:
            # After a gap: a trace that empties would redraw the whole panel.
            padded = [[gap, *stop] for stop in values]
            return Each(padded) if len(padded) > 1 else padded[0]

        def places(nodes: Sequence[Any], down: float = 0) -> tuple[Any, Any]:
            pairs = list(zip(drawings, nodes, strict=True))
            return each([d.x[at] for d, at in pairs]), each([d.y[at] + down for d, at in pairs])

        def texts(nodes: Sequence[Any]) -> Any:
            return each(
                [[d.texts[n] for n in at] for d, at in zip(drawings, nodes, strict=True)], ""
            )

        def hover(nodes: Sequence[Any]) -> Any:
            return each([d.hover(at) for d, at in zip(drawings, nodes, strict=True)], "")

        x, y = Axis("", (0, self.width), visible=False), Axis("", (self.height, 0), visible=False)
        panel = Panel(title, x, y, **options)
        branches = map(each, zip(*(d.branches for d in drawings), strict=True))
        panel.line(*branches, color=palette.GREY, width=1.3)
        if route:
            panel.line(*route, color=palette.FIT, width=5)
        forks = [np.setdiff1d(d.nodes, d.leaves) for d in drawings]
        panel.points(*places(forks), color=palette.GREY, size=5, hover=hover(forks))
        boxes = map(each, zip(*(d.boxes for d in drawings), strict=True))
        panel.line(*boxes, color=palette.GREY, width=1, fill="toself", fillcolor=palette.PAPER)
        boxed = [d.boxed for d in drawings]
        panel.labels(*places(boxed), texts(boxed), size=12)
        sizes = [min(14, max(5, 2 * self.width / len(d.nodes) - 2)) for d in drawings]
        size = Each(sizes) if len(sizes) > 1 else sizes[0]
        for place in range(len(self.levels)):
            ours = [d.leaves[d.tree.answer[d.leaves] == place] for d in drawings]
            draw_class(panel, *places(ours), place, size=size, hover=hover(ours))
        if not self.levels:
            leaves = [d.leaves for d in drawings]
            panel.points(*places(leaves), color=palette.FIT, size=size, hover=hover(leaves))
        named = [np.intersect1d(d.leaves, d.labelled) for d in drawings]
        panel.labels(*places(named, down=17), texts(named), size=12)
        return panel


def reading_note(tree: Tree, depth: int) -> str:
    """How to read the diagram, and whether it is whole."""
    top = tree.levels_within(MOST_NODES)
    cut_short = tr("Only the top {top} levels are drawn.", top=top)
    return formats.sentences(
        tr("In the tree, yes goes left; point at a node to read it."),
        cut_short if min(depth, tree.deepest) > top else "",
    )


def _width(text: str, *, boxed: bool = True) -> float:
    return 0.88 * text_width([text]) + 8 * boxed


def _room(x: FloatArray, half: FloatArray, width: int) -> list[int]:
    """From the left, the labels of one level that clear the edges and all their neighbours."""
    kept, taken = [], 0.0
    for at, end in enumerate([*(x[1:] - 8), width]):
        if fits := taken <= x[at] - half[at] and x[at] + half[at] <= end:
            kept.append(at)
        taken = x[at] + (half[at] + 2 if fits else 8)
    return kept
