"""The errors of every depth, from one deep tree."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import BoolArray, FloatArray, IntArray, sample_rows, sampled
from ..classification.plane import Plane
from ..errors import Notice
from ..regression.diagnosis import material_gap
from ..regression.points import Points
from .tree import REGRESSION, Tree, grow_tree

MOST_ROWS = 100_000

Finding = Literal["underfits", "fits", "overfits", "unclear", "no pattern"]


@dataclass(frozen=True, eq=False)
class DepthStudy:
    """An error is the share of wrong classes, or the mean squared error: one for each depth."""

    tree: Tree
    leaves: IntArray
    train_error: FloatArray
    test_error: FloatArray
    best: int  # the first depth with the lowest test error
    findings: tuple[Finding, ...]
    notices: tuple[Notice, ...]


def study_classes(plane: Plane, *, criterion: str = "gini", least_leaf: int = 1) -> DepthStudy:
    return _study(plane.points, plane.classes, plane.is_test, criterion, least_leaf)


def study_curve(points: Points, *, least_leaf: int = 1, seed: int = 0) -> DepthStudy:
    at = sample_rows(len(points.x), MOST_ROWS, seed=seed)
    notices = sampled(len(at), len(points.x))
    x, y, is_test = points.x[at, None], points.y[at], points.is_test[at]
    return _study(x, y, is_test, REGRESSION, least_leaf, notices)


def _study(
    points: FloatArray,
    targets: NDArray,
    is_test: BoolArray,
    criterion: str,
    least_leaf: int,
    notices: tuple[Notice, ...] = (),
) -> DepthStudy:
    tree = grow_tree(
        points[~is_test], targets[~is_test], criterion=criterion, least_leaf=least_leaf
    )

    def losses(rows: BoolArray) -> FloatArray:
        misses = tree.answer[tree.walk(points[rows])] - targets[rows]
        return misses**2 if criterion == REGRESSION else (misses != 0).astype(float)

    leaves = np.array([tree.ends(depth).sum() for depth in range(tree.deepest + 1)])
    tested = losses(is_test)
    train, test = losses(~is_test).mean(axis=1), tested.mean(axis=1)
    train[train < 1e-20 * train[0]] = 0  # the rounding of a leaf's mean
    return DepthStudy(tree, leaves, train, test, int(test.argmin()), judge(tested), notices)


def judge(losses: FloatArray) -> tuple[Finding, ...]:
    """A finding for each depth, from `losses` (depth, test row).

    A depth fits unless its error is materially above the lowest. It is then to blame only if the
    gap exceeds twice its standard error, taken row by row. To find any pattern takes three
    standard errors, since every depth has a try at beating depth 0.
    """
    losses = losses / (losses.max() or 1.0)
    errors = losses.mean(axis=1)
    best, gaps = int(errors.argmin()), errors - errors.min()
    worse = gaps > material_gap(errors)
    luck = (losses - losses[best]).std(axis=1) / np.sqrt(losses.shape[1])

    def finding(depth: int) -> Finding:
        beaten = worse[depth] and gaps[depth] > 2 * luck[depth]
        if beaten and depth > best:
            return "overfits"
        if not (worse[0] and gaps[0] > 3 * luck[0]):
            return "no pattern"
        if beaten:
            return "underfits"
        return "unclear" if worse[depth] else "fits"

    return tuple(map(finding, range(len(errors))))


def staircase(tree: Tree, low: float, high: float, depth: int) -> FloatArray:
    """(corner, x and y): what a regression tree on one column predicts from `low` to `high`."""
    leaves = tree.ends(depth)
    sides = np.clip(tree.boxes([(low, high)])[leaves, 0], low, high)
    return np.column_stack([sides.ravel(), np.repeat(tree.answer[leaves], 2)])
