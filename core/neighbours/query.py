"""The nearest training points of each query. Sorted by distance, they serve every k at once."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..arrays import FloatArray, IntArray
from ..errors import InputError

MOST_K = 200
_STOPS = (*range(1, 16), 17, 19, 21, 25, 31, 35, 41, 51, 61, 75, 101, 125, 151)
_FARTHEST = 1e150  # squares stay finite


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The methods take `ks`, rising from 1 or more to at most the number of neighbours found."""

    rows: IntArray  # (query, rank): places among the training points, the nearest first
    distances: FloatArray

    def weights(self, *, weighted: bool) -> FloatArray:
        """(query, rank): all 1, or in proportion to 1 / distance with the nearest at 1.

        Points that lie on the query have all the weight.
        """
        alike, distances = np.ones(self.rows.shape), self.distances
        if not weighted:
            return alike
        return np.divide(distances[:, :1], distances, out=alike, where=distances > 0)

    def averages(self, targets: FloatArray, ks: IntArray, *, weighted: bool) -> FloatArray:
        """(k, query, column): the neighbours' mean of `targets`, which is (row, column)."""
        starts = np.r_[0, ks[:-1]]

        def sums(values: FloatArray) -> FloatArray:
            return np.add.reduceat(values[:, : ks[-1]], starts, axis=1).cumsum(axis=1).T

        weights = self.weights(weighted=weighted)
        totals = [sums(weights * column.take(self.rows)) for column in targets.T]
        return np.stack(totals, axis=-1) / sums(weights)[..., None]

    def shares(self, classes: IntArray, ks: IntArray, *, weighted: bool) -> FloatArray:
        """(k, query, class): each class's share of the vote."""
        return self.averages(np.eye(classes.max() + 1)[classes], ks, weighted=weighted)


def k_stops(rows: int, exact: float | None = None) -> IntArray:
    """Every small k, then fewer, up to all the training `rows` or `MOST_K`.

    >>> k_stops(24, exact=18).tolist()[-6:]
    [15, 17, 18, 19, 21, 24]
    """
    return np.unique(np.clip([*_STOPS, MOST_K, round(exact or 1)], 1, min(rows, MOST_K)))


def column_units(points: FloatArray, *, scaled: bool) -> FloatArray:
    """The gap in each column that counts as a distance of 1: its standard deviation, or 1."""
    spread = points.std(axis=0, ddof=1)
    return np.where(scaled & (spread > 0) & (np.ptp(points, axis=0) > 0), spread, 1.0)


def require_k(k: int, rows: int) -> None:
    if not 1 <= k <= rows:
        raise InputError(
            "k must lie between 1 and the {rows:,} training points, and it is {k}.", rows=rows, k=k
        )


def find_neighbours(
    points: FloatArray,
    queries: FloatArray,
    count: int,
    *,
    units: FloatArray | float = 1.0,
    seed: int = 0,
) -> Neighbours:
    """The `count` nearest `points` by Euclidean distance, with each column in its `units`.

    The points are shuffled first, so that a sorted table does not decide between equal distances.
    """
    require_k(count, len(points))
    order = np.random.default_rng(seed).permutation(len(points))
    stored, asked = (
        np.clip((values - points[0]) / units, -_FARTHEST, _FARTHEST)
        for values in (points[order], queries)
    )
    if len(points) <= 3 * count:  # a tree could skip little, and one sort is faster than its heap
        distances, places = _smallest(cdist(asked, stored), count)
    elif points.shape[1] == 1:
        distances, places = _along_line(stored[:, 0], asked[:, 0], count)
    else:
        distances, places = KDTree(stored).query(asked, range(1, count + 1))
    return Neighbours(order[places], distances)


def _smallest(distances: FloatArray, count: int) -> tuple[FloatArray, IntArray]:
    places = distances.argsort(axis=1)[:, :count]
    return np.take_along_axis(distances, places, axis=1), places


def _along_line(x: FloatArray, asked: FloatArray, count: int) -> tuple[FloatArray, IntArray]:
    """On a line, the nearest are among the `count` points on either side of the query."""
    order = x.argsort(kind="stable")
    starts = np.clip(x[order].searchsorted(asked) - count, 0, len(x) - 2 * count)
    around = sliding_window_view(x[order], 2 * count)[starts]
    distances, places = _smallest(np.abs(around - asked[:, None]), count)
    return distances, order[starts[:, None] + places]
