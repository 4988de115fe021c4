"""A classifier's view of a whole plane: which class leads in each cell, and by how much."""

from dataclasses import dataclass

import contourpy
import numpy as np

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
    for at in range(shares.shape[1] - 1):
        lead = shares[:, at] - np.maximum.reduce(np.delete(shares.T, at, axis=0))
        contours = contourpy.contour_generator(
            grid.x, grid.y, lead.reshape(grid.side, -1), line_type="ChunkCombinedNan"
        )
        if (found := contours.lines(0)[0][0]) is not None:
            lines += [np.asarray(found), lines[0]]
    return np.vstack(lines)
