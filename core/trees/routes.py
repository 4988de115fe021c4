"""Choosing one row, and following it down a tree."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, IntArray
from ..classification.plane import Plane
from .tree import Tree


def route(tree: Tree, point: FloatArray, depth: int) -> IntArray:
    """The nodes that one row passes, from the root to its leaf in the tree of this depth."""
    return np.unique(tree.walk(point[None])[: depth + 1])


def find_row(plane: Plane, number: int) -> int:
    """The place of the table's row `number`, or of the nearest row that is in use."""
    return int(np.abs(plane.rows - number).argmin())


def telling_row(plane: Plane, tree: Tree, depth: int) -> int:
    """The table's number of a test row with a long route to a well-filled leaf."""
    leaves = tree.walk(plane.test[0])[min(depth, tree.deepest)]
    return int(plane.rows[plane.is_test][np.lexsort((tree.rows[leaves], tree.depth[leaves]))[-1]])


def nearest(points: FloatArray, to: ArrayLike, limits: ArrayLike) -> int:
    """The place of the point that looks nearest in a picture of `limits` (column, low and high)."""
    widths = np.ptp(np.asarray(limits, float), axis=1)
    return int(np.linalg.norm((points - np.asarray(to)) / widths, axis=1).argmin())
