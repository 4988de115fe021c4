"""A KD-tree, and a search of it that records each step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, IntArray
from .query import require_k

LEAF_SIZE = 5
MOST_LEAVES = 64  # so that the longest search is a short sweep

Action = Literal["start", "descend", "reopen", "measure", "skip", "finish"]


@dataclass(frozen=True, eq=False)
class Cell:
    """A box and the points in it. The outer boxes reach to infinity."""

    rows: IntArray
    low: FloatArray
    high: FloatArray
    depth: int
    first: int  # how many points lie in the leaves to its left
    halves: tuple["Cell", ...]  # none in a leaf

    def __iter__(self) -> Iterator["Cell"]:
        yield self
        for half in self.halves:
            yield from half


@dataclass(frozen=True, eq=False)
class Step:
    """What was done to a cell, and how the search stands afterwards."""

    action: Action
    cell: Cell
    nearest: IntArray  # up to k rows, the nearest first
    radius: float  # the distance to the k-th of them; infinite until there are k
    measured: int  # the points whose distance has been computed
    skipped: int  # the points that have been ruled out without it


def build_tree(points: FloatArray, *, units: FloatArray) -> Cell:
    """Halve each box at the median of the column in which its points reach widest, in `units`."""
    leaf_size = max(LEAF_SIZE, math.ceil(len(points) / MOST_LEAVES))

    def grow(rows: IntArray, low: FloatArray, high: FloatArray, depth: int, first: int) -> Cell:
        if len(rows) <= leaf_size:
            return Cell(rows, low, high, depth, first, ())
        axis, middle = np.argmax(np.ptp(points[rows], axis=0) / units), len(rows) // 2
        rows = rows[np.argsort(points[rows, axis])]
        cut, along = points[rows[middle - 1 : middle + 1], axis].mean(), np.arange(len(low)) == axis
        below = grow(rows[:middle], low, np.where(along, cut, high), depth + 1, first)
        above = grow(rows[middle:], np.where(along, cut, low), high, depth + 1, first + middle)
        return Cell(rows, low, high, depth, first, (below, above))

    far = np.full(points.shape[1], np.inf)
    return grow(np.arange(len(points)), -far, far, 0, 0)


def search_tree(
    root: Cell, points: FloatArray, query: FloatArray, k: int, *, units: FloatArray
) -> list[Step]:
    """Look in the nearer half first, and in the other only if the circle reaches into it."""
    require_k(k, len(points))

    def distance(places: FloatArray) -> FloatArray:
        return np.hypot.reduce(np.abs(places - query) / units, axis=-1)

    def gap(cell: Cell) -> float:
        return float(distance(np.clip(query, cell.low, cell.high)))

    nearest, distances = np.empty(0, np.intp), np.empty(0)
    radius, measured, skipped = math.inf, 0, 0
    steps, waiting = [Step("start", root, nearest, radius, 0, 0)], [root]
    while waiting:
        cell = waiting.pop()
        action: Action
        if gap(cell) >= radius:
            action, skipped = "skip", skipped + len(cell.rows)
        elif cell.halves:
            action = "descend" if steps[-1].action in ("start", "descend", "reopen") else "reopen"
            waiting += sorted(cell.halves, key=gap, reverse=True)
        else:
            action, measured = "measure", measured + len(cell.rows)
            distances = np.r_[distances, distance(points[cell.rows])]
            kept = np.argsort(distances, kind="stable")[:k]
            nearest, distances = np.r_[nearest, cell.rows][kept], distances[kept]
            radius = float(distances[-1]) if len(kept) == k else math.inf
        steps.append(Step(action, cell, nearest, radius, measured, skipped))
    return [*steps, Step("finish", root, nearest, radius, measured, skipped)]
