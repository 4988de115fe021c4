"""What a change of one column's unit does to the vote, with and without standardising."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray
from ..classification.maps import leaders
from ..classification.plane import Plane
from ..errors import InputError
from .query import column_units, find_neighbours
from .study import clearly_worse

FACTORS = np.array([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000])
LOPSIDED = 0.95  # a column with this share of the squared distance all but decides alone


@dataclass(frozen=True, eq=False)
class UnitStudy:
    """The second column is multiplied by each of `FACTORS`. Standardising undoes any factor."""

    shares: FloatArray  # (factor, place, class)
    errors: FloatArray  # (factor,): the share of test points that are wrong
    scaled_shares: FloatArray  # (place, class)
    scaled_error: float
    say: FloatArray  # (factor, column): its share of the mean squared distance between points
    worse: BoolArray  # (factor,): clearly worse than standardised
    better: BoolArray
    telling: int  # the place of the factor 1 if the columns are lopsided as they are, else of 100


def study_units(plane: Plane, places: FloatArray, *, k: int, weighted: bool) -> UnitStudy:
    (points, classes), (tests, truth) = plane.train, plane.test
    spreads = points.std(axis=0) * (np.ptp(points, axis=0) > 0)
    if not spreads.all():
        raise InputError(
            "One of the two columns is the same in every training row. Choose another."
        )
    stretches = np.column_stack([np.ones(len(FACTORS)), FACTORS])
    queries, ks = np.vstack([tests, places]), np.array([k])
    shares = np.vstack(
        [
            find_neighbours(points, queries, k, units=units).shares(classes, ks, weighted=weighted)
            for units in [*(1 / stretches), column_units(points, scaled=True)]
        ]
    )
    wrong = 1.0 * (leaders(shares[:, : len(tests)])[0] != truth)
    variances = (stretches * spreads / spreads.max()) ** 2
    say = variances / variances.sum(axis=1, keepdims=True)
    as_given, hundredfold = np.searchsorted(FACTORS, [1, 100]).tolist()
    return UnitStudy(
        shares=shares[:-1, len(tests) :],
        errors=wrong[:-1].mean(axis=1),
        scaled_shares=shares[-1, len(tests) :],
        scaled_error=float(wrong[-1].mean()),
        say=say,
        worse=clearly_worse(wrong[:-1], wrong[-1]),
        better=clearly_worse(wrong[-1], wrong[:-1]),
        telling=as_given if say[as_given].max() >= LOPSIDED else hundredfold,
    )
