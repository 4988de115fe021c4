"""A straight line for each query point q, fitted with the weights exp(−(x − q)² / 2τ²)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray

MOST_GROUPS = 400
# Limits on log weights, which count from the second nearest x. Past them no line changes.
_LIGHTEST, _HEAVIEST = -200, 60


@dataclass(frozen=True, eq=False)
class Groups:
    """Rows that share a weight, by rising x: all that a line, or its error, needs of them."""

    count: FloatArray
    x: FloatArray  # each group's mean
    y: FloatArray
    xx: FloatArray  # its sums of products, about those means
    xy: FloatArray
    yy: FloatArray

    @property
    def exact(self) -> bool:
        """Whether the rows of each group have the very same x."""
        return not self.xx.any()


@dataclass(frozen=True, eq=False)
class Lines:
    heights: FloatArray  # (bandwidth, query): the prediction
    slopes: FloatArray


def weigh(x: FloatArray, queries: FloatArray, bandwidth: float) -> FloatArray:
    """(query, point): 1 at the query, and 0.61 one bandwidth away. `x` may have a row a query.

    >>> weigh(np.array([3.0, 5.0]), np.array([3.0]), 2).round(2).tolist()
    [[1.0, 0.61]]
    """
    return np.exp(-0.5 * np.minimum(np.abs(x - queries[:, None]) / bandwidth, 40) ** 2)


def group_rows(x: FloatArray, y: FloatArray) -> Groups:
    """A group for each different x, or if those are too many, for each narrow slice of x."""
    starts = np.unique(x)
    if len(starts) > MOST_GROUPS:
        # Slices of equal width, cut again where the values crowd.
        even = np.linspace(starts[0], starts[-1], MOST_GROUPS // 2, endpoint=False)
        crowded = np.linspace(0, len(starts), MOST_GROUPS // 2, endpoint=False).astype(np.intp)
        starts = starts[np.union1d(np.searchsorted(starts, even), crowded)]
    group = np.searchsorted(starts, x, side="right") - 1
    count, beyond = np.bincount(group).astype(float), x - starts[group]
    x_beyond, y_mean = (np.bincount(group, values) / count for values in (beyond, y))
    dx, dy = beyond - x_beyond[group], y - y_mean[group]
    sums = (np.bincount(group, terms).astype(float) for terms in (dx * dx, dx * dy, dy * dy))
    return Groups(count, starts + x_beyond, y_mean, *sums)


def fit_lines(rows: Groups, queries: FloatArray, bandwidths: FloatArray) -> Lines:
    """Weighted least squares at every query and bandwidth. With one x only, lines are level.

    Far from the rows all weights would round to zero, and the textbook's sums would cancel. So
    weights are taken relative to the nearest groups, and x and y are measured from the nearest.
    """
    away = np.abs(rows.x - queries[:, None])
    nearest = away.argmin(axis=1)
    second = np.sort(away, axis=1)[:, :2].max(axis=1, keepdims=True)
    closer = (second - away) * (second + away) / 2
    dx, dy, count = rows.x - rows.x[nearest, None], rows.y - rows.y[nearest, None], rows.count
    terms = count, count * dx, count * dy, count * dx * dx + rows.xx, count * dx * dy + rows.xy
    stacked = np.stack(np.broadcast_arrays(*terms), axis=-1)
    sums = np.empty((len(queries), len(bandwidths), len(terms)))
    with np.errstate(over="ignore"):
        for at in range(len(queries)):
            logs = closer[at] / bandwidths[:, None] ** 2
            sums[at] = np.exp(logs.clip(_LIGHTEST, _HEAVIEST, out=logs), out=logs) @ stacked[at]
    x, y, xx, xy = sums.T[1:] / sums.T[0]
    spread = xx - x * x
    slopes = np.divide(xy - x * y, spread, out=np.zeros_like(spread), where=spread > 0)
    return Lines(rows.y[nearest] + y + slopes * (queries - rows.x[nearest] - x), slopes)


def squared_error(used: Groups, held: Groups, bandwidths: FloatArray) -> FloatArray:
    """Σ(h − y)² over `held` for each bandwidth, with lines fitted on `used`. It may overflow."""
    with np.errstate(over="ignore", invalid="ignore"):
        lines = fit_lines(used, held.x, bandwidths)
        within = held.yy + lines.slopes * (lines.slopes * held.xx - 2 * held.xy)
        total = (held.count * (lines.heights - held.y) ** 2 + np.maximum(within, 0)).sum(axis=1)
    return np.where(np.isnan(total), np.inf, total)
