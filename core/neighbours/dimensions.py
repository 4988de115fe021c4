"""How much work a KD-tree saves as columns are added, and why the saving vanishes."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import KDTree

from ..arrays import FloatArray, IntArray, require_rows, require_squarable, sampled
from ..data import columns
from ..data.dataset import Dataset
from ..errors import InputError, Notice, listed
from .kd_tree import LEAF_SIZE
from .query import column_units, require_k

MOST_DIMENSIONS = 50
MOST_POINTS = 5000
QUERIES = 50
LEAST_ROWS = 16
EDGES = np.linspace(0, 1, 41)
_STOPS = (*range(1, 17), 18, 20, 25, 30, 40, MOST_DIMENSIONS)
_MOST_GAPS = 0.1


@dataclass(frozen=True, eq=False)
class Cloud:
    points: FloatArray  # (row, column); every column varies
    queries: FloatArray
    names: tuple[str, ...] = ()  # of a table's columns
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, eq=False)
class DimensionStudy:
    """Means over the queries, in the first so many columns."""

    dimensions: IntArray
    measured: FloatArray  # (stop,): the distances that the tree computes for one query
    work: FloatArray  # (stop,): those as a share of all the points
    nearest: FloatArray  # (stop,): the nearest point's distance over the farthest's
    spread: FloatArray  # (stop, bin): the share of points by that ratio, between `EDGES`


def random_cloud(size: int, *, seed: int, dimensions: int = MOST_DIMENSIONS) -> Cloud:
    """Points spread evenly through a cube."""
    values = np.random.default_rng(seed).uniform(size=(QUERIES + size, dimensions))
    return Cloud(values[QUERIES:], values[:QUERIES])


def table_cloud(data: Dataset, *, seed: int) -> Cloud:
    """A table's first number columns, standardised, with some rows held out as queries."""
    names = columns.number_columns(data, least=2)
    limit = max(_MOST_GAPS, sorted(data.gaps[name] for name in names)[1])
    gappy = [name for name in names if data.gaps[name] > limit]
    names = [name for name in names if data.gaps[name] <= limit]
    numbers = columns.take_numbers(data, names[:MOST_DIMENSIONS])
    rows, notices = len(numbers.values), list(numbers.notices)
    require_rows(rows, least=LEAST_ROWS)
    used = min(rows, MOST_POINTS + QUERIES)
    values = numbers.values[np.random.default_rng(seed).choice(rows, used, replace=False)]
    require_squarable(values)
    queries, points = np.split(values, [min(QUERIES, rows // 4)])
    varies = points.std(axis=0) * np.ptp(points, axis=0) > 0
    if varies.sum() < 2:
        raise InputError("Among the complete rows, fewer than two columns of numbers vary.")
    if gappy:
        notices.append(
            Notice("Columns left out for their many gaps: {names}.", names=listed(gappy))
        )
    if len(names) > MOST_DIMENSIONS:
        notices.append(
            Notice(
                "This view uses the first {most} of {count:,} columns of numbers.",
                most=MOST_DIMENSIONS,
                count=len(names),
            )
        )
    notices += sampled(used, rows)
    centre, units = points.mean(axis=0), column_units(points, scaled=True)
    points, queries = (((part - centre) / units)[:, varies] for part in (points, queries))
    require_squarable(queries)
    kept = tuple(name for name, keep in zip(numbers.names, varies, strict=True) if keep)
    return Cloud(points, queries, kept, tuple(notices))


def study_dimensions(cloud: Cloud, *, k: int) -> DimensionStudy:
    """The counts are those of scikit-learn's own KD-tree."""
    size, width = cloud.points.shape
    require_k(k, size)
    dimensions = np.unique(np.minimum(_STOPS, width))
    measured, nearest, spread = [], [], []
    for count in dimensions:
        points, queries = cloud.points[:, :count], cloud.queries[:, :count]
        tree = KDTree(points, leaf_size=LEAF_SIZE)
        tree.query(queries, k)
        measured.append(tree.get_n_calls() / len(queries))
        ratios = cdist(queries, points)
        ratios /= ratios.max(axis=1, keepdims=True)
        nearest.append(ratios.min(axis=1).mean())
        spread.append(np.histogram(ratios, len(EDGES) - 1, (0, 1))[0] / ratios.size)
    counts = np.array(measured)
    return DimensionStudy(dimensions, counts, counts / size, np.array(nearest), np.array(spread))
