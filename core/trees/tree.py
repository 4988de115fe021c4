"""One decision tree, which holds every shallower tree too: stop walking it early."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..arrays import BoolArray, FloatArray, IntArray

MOST_DEPTH = 20
REGRESSION = "squared_error"  # the other criteria are "gini" and "entropy"


@dataclass(frozen=True, eq=False)
class Tree:
    """An entry for each node: a node, then its left branch, then its right.

    A row goes left if its value in `column` is at most `threshold`. A leaf is its own child,
    and the root its own parent.
    """

    column: IntArray
    threshold: FloatArray
    left: IntArray
    right: IntArray
    parent: IntArray
    depth: IntArray
    rows: IntArray  # how many training rows reach the node
    answer: NDArray  # their commonest class, or their mean
    share: FloatArray  # of that class among them; 1 in a regression

    @property
    def deepest(self) -> int:
        return int(self.depth.max())

    def asks(self, depth: int) -> BoolArray:
        """Which nodes ask a question in the tree of this depth."""
        return (self.depth < depth) & (self.left != self.right)

    def ends(self, depth: int) -> BoolArray:
        """Which nodes are the leaves of the tree of this depth."""
        return (self.depth <= depth) & ~self.asks(depth)

    def levels_within(self, nodes: int) -> int:
        """The greatest depth at which the tree has no more than this many nodes."""
        return int(np.count_nonzero(np.bincount(self.depth).cumsum() <= nodes)) - 1

    def walk(self, points: NDArray) -> IntArray:
        """(depth, row): the node where each row stands after that many questions."""
        nodes = np.zeros((self.deepest + 1, len(points)), np.intp)
        children = np.column_stack([self.left, self.right]).ravel()
        cells, starts = points.ravel(), np.arange(len(points)) * points.shape[1]
        for depth, at in enumerate(nodes[:-1]):
            above = cells[starts + self.column[at]] > self.threshold[at]
            nodes[depth + 1] = children[2 * at + above]
        return nodes

    def boxes(self, limits: ArrayLike) -> FloatArray:
        """(node, column, low and high): the part of `limits` that each node covers."""
        boxes = np.tile(np.asarray(limits, float), (len(self.depth), 1, 1))
        for depth in range(self.deepest):
            at = np.flatnonzero((self.depth == depth) & self.asks(depth + 1))
            for child, end in ((self.left[at], 1), (self.right[at], 0)):
                boxes[child] = boxes[at]
                boxes[child, self.column[at], end] = self.threshold[at]
        return boxes

    def cuts(self, limits: ArrayLike, depth: int) -> FloatArray:
        """(cut, column, start and end): the lines between the regions, level by level."""
        at = np.flatnonzero(self.asks(depth))
        at = at[np.argsort(self.depth[at], kind="stable")]
        lines = self.boxes(limits)[at]
        lines[np.arange(len(at)), self.column[at]] = self.threshold[at, None]
        return lines


def midway(low: FloatArray, high: FloatArray) -> FloatArray:
    """A threshold between two values. A value halfway goes left, whatever the rounding."""
    return np.minimum(low + (high - low) * (0.5 + 1e-9), np.nextafter(high, low))


def grow_tree(
    points: FloatArray,
    targets: NDArray,
    *,
    criterion: str,
    least_leaf: int = 1,
    max_depth: int = MOST_DEPTH,
) -> Tree:
    """The greedy (CART) tree of `points` (row, column), for class codes or for numbers.

    scikit-learn rounds to float32 and takes values within 1e-7 as equal, which blinds it to
    timestamps and to small units. So it is given ranks, and a standardised target.
    """
    ranks = np.column_stack([np.unique(values, return_inverse=True)[1] for values in points.T])
    options = {"max_depth": max_depth, "min_samples_leaf": least_leaf, "random_state": 0}
    if criterion == REGRESSION:
        mean, spread = targets.mean(), targets.std() or 1.0
        grown = DecisionTreeRegressor(**options).fit(ranks, (targets - mean) / spread).tree_
        answer, share = mean + spread * grown.value[:, 0, 0], np.ones(grown.node_count)
    else:
        model = DecisionTreeClassifier(criterion=criterion, **options).fit(ranks, targets)
        grown, shares = model.tree_, model.tree_.value[:, 0]
        answer, share = model.classes_[shares.argmax(axis=1)], shares.max(axis=1)
    own, asks = np.arange(grown.node_count), grown.children_left >= 0
    left, right = (np.where(asks, at, own) for at in (grown.children_left, grown.children_right))
    parent = np.zeros_like(own)
    parent[left[asks]] = parent[right[asks]] = own[asks]
    column, depth, rows = (
        grown.feature * asks,
        grown.compute_node_depths() - 1,
        grown.n_node_samples,
    )
    tree = Tree(column, grown.threshold, left, right, parent, depth, rows.copy(), answer, share)
    return replace(tree, threshold=_thresholds(tree, points, tree.walk(ranks)))


def _thresholds(tree: Tree, points: FloatArray, walked: IntArray) -> FloatArray:
    """In the units of `points`: midway between the nearest training rows on either side."""
    lowest, highest = np.full(len(tree.depth), np.inf), np.full(len(tree.depth), -np.inf)
    asked, every = tree.column[tree.parent], np.arange(len(points))
    for nodes in walked[1:]:
        values = points[every, asked[nodes]]
        np.minimum.at(lowest, nodes, values)
        np.maximum.at(highest, nodes, values)
    thresholds, asks = np.full(len(tree.depth), np.inf), tree.asks(tree.deepest)
    thresholds[asks] = midway(highest[tree.left[asks]], lowest[tree.right[asks]])
    return thresholds
