"""One query: where it stands, who its neighbours are, and how they vote."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..classification.maps import Grid
from ..classification.plane import Plane
from .query import column_units, find_neighbours

_TURN = np.linspace(0, 2 * np.pi, 73)


@dataclass(frozen=True, eq=False)
class Vote:
    ks: IntArray
    points: FloatArray  # (rank, 2): the neighbours, the nearest first
    classes: IntArray  # (rank,)
    radii: FloatArray  # (k,): the distance to the last neighbour, in `units`
    units: FloatArray
    counts: IntArray  # (k, class): how many of the neighbours
    shares: FloatArray  # (k, class): of the vote
    winners: IntArray  # (k,): in a tie, the first class
    tied: BoolArray


def take_vote(
    plane: Plane, query: FloatArray, ks: IntArray, *, weighted: bool, scaled: bool
) -> Vote:
    points, classes = plane.train
    units = column_units(points, scaled=scaled)
    found = find_neighbours(points, query[None], ks[-1], units=units)
    rows, shares = found.rows[0], found.shares(classes, ks, weighted=weighted)[:, 0]
    return Vote(
        ks=ks,
        points=points[rows],
        classes=classes[rows],
        radii=found.distances[0, ks - 1],
        units=units,
        counts=np.eye(len(plane.levels), dtype=np.intp)[classes[rows]].cumsum(axis=0)[ks - 1],
        shares=shares,
        winners=shares.argmax(axis=1),
        tied=(shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1,
    )


def circles(centre: FloatArray, radii: FloatArray, units: FloatArray) -> FloatArray:
    """(axis, radius, point): the places at each distance from `centre`, in the data's units."""
    around = units[:, None] * [np.cos(_TURN), np.sin(_TURN)]
    return centre[:, None, None] + radii[:, None] * around[:, None]


def place_query(plane: Plane, grid: Grid, shares: Sequence[float] | None) -> FloatArray:
    """The point at two shares of the axes, or else in the midst of the training points."""
    if shares is None or len(shares) != 2:
        return np.percentile(plane.train[0], [25, 75], axis=0).mean(axis=0)
    return grid.from_shares(shares)[0]
