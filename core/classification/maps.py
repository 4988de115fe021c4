"""A classifier's view of a whole plane: which class leads in each cell, and by how much."""

from collections.abc import Sequence
from dataclasses import dataclass

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, IntArray

Range = tuple[float, float]


@dataclass(frozen=True)
class Grid:
    """`side` × `side` cells, row by row from the top left."""

    x_range: Range
    y_range: Range
    side: int = 96

    @property
    def x(self) -> FloatArray:
        return np.linspace(*self.x_range, 2 * self.side + 1)[1::2]

    @property
    def y(self) -> FloatArray:
        return np.linspace(*self.y_range[::-1], 2 * self.side + 1)[1::2]

    @property
    def centres(self) -> FloatArray:
        """(side², 2): the points to ask a classifier about."""
        return np.column_stack([axis.ravel() for axis in np.meshgrid(self.x, self.y)])

    def to_shares(self, points: ArrayLike) -> list[float]:
        """Points as x, y, x, y, … from 0 to 1 along the axes, which tell nothing of a table.

        >>> Grid((0, 30), (5, 6)).to_shares([10, 7])
        [0.333, 1.0]
        """
        low, high = np.transpose([self.x_range, self.y_range])
        return ((np.asarray(points) - low) / (high - low)).clip(0, 1).round(3).ravel().tolist()

    def from_shares(self, shares: Sequence[float]) -> FloatArray:
        """(n, 2): the points that `to_shares` gave these for."""
        low, high = np.transpose([self.x_range, self.y_range])
        return low + np.reshape(shares, (-1, 2)) * (high - low)


def leaders(shares: FloatArray) -> tuple[IntArray, FloatArray]:
    """For shares (…, class): the first class with the largest, and its lead over the next.

    >>> leaders(np.array([[0.25, 0.25, 0.5], [0.5, 0.5, 0]]))
    (array([2, 0]), array([0.25, 0.  ]))
    """
    best, top, second = np.zeros(shares.shape[:-1], np.intp), shares[..., 0], np.array(0.0)
    for at in range(1, shares.shape[-1]):  # NumPy is slow along a short last axis
        share = shares[..., at]
        best[share > top] = at
        top, second = np.maximum(top, share), np.maximum(second, np.minimum(top, share))
    return best, top - second


def boundary(grid: Grid, shares: FloatArray) -> FloatArray:
    """(n, 2): lines along which the lead changes, for shares (cell, class). NaN parts them."""
    lines = [np.full((1, 2), np.nan)]
    ranked = shares.T - 1e-9 * np.arange(shares.shape[1])[:, None]  # a tie goes to the first class
    for at in range(len(ranked) - 1):
        lead = ranked[at] - np.maximum.reduce(np.delete(ranked, at, axis=0))
        contours = contourpy.contour_generator(
            grid.x, grid.y, lead.reshape(grid.side, -1), line_type="ChunkCombinedNan"
        )
        if (found := contours.lines(0)[0][0]) is not None:
            lines += [np.asarray(found), lines[0]]
    return np.vstack(lines)
