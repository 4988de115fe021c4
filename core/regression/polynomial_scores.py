"""The four usual scores of every degree."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .points import Points
from .polynomial import PolynomialFits

_BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class Scores:
    """Each by degree. A score that overflows is not finite."""

    mse: FloatArray
    rmse: FloatArray
    mae: FloatArray
    r2: FloatArray | None  # against the scored rows' own mean; None when their y is constant


def score_degrees(points: Points, fits: PolynomialFits) -> tuple[Scores, Scores]:
    """The scores on the training rows, and on the test rows."""
    return _score(fits, *points.train), _score(fits, *points.test)


def residuals(fits: PolynomialFits, x: FloatArray, y: FloatArray) -> FloatArray:
    """y minus each degree's prediction, as (degree, point)."""
    return y - fits.predict(x)


def _score(fits: PolynomialFits, x: FloatArray, y: FloatArray) -> Scores:
    mse, mae = np.zeros((2, fits.max_degree + 1))
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, len(x), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            misses = np.abs(residuals(fits, x[block], y[block]))
            mse += np.einsum("dp,dp->d", misses, misses) / len(x)
            mae += misses.sum(axis=1) / len(x)
        return Scores(mse, np.sqrt(mse), mae, 1 - mse / y.var() if np.ptp(y) else None)
