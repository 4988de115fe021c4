"""How well each polynomial degree predicts rows that it has not seen."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, shuffled_folds
from .points import Points
from .polynomial import PolynomialFits, fit_degrees

MAX_DEGREE = 20
# A degree whose test error is within this factor of the lowest counts as a good fit.
CLOSE_ENOUGH = 1.25

Diagnosis = Literal["underfits", "fits", "overfits"]


@dataclass(frozen=True, eq=False)
class DegreeStudy:
    fits: PolynomialFits  # on the training rows
    test_mse: FloatArray  # (degree + 1,)
    cv_mse: FloatArray  # NaN at a degree that some fold has too few points for
    diagnoses: tuple[Diagnosis, ...]

    @property
    def chosen(self) -> int:
        """The degree that cross-validation picks. It never sees the test rows."""
        return int(np.nanargmin(self.cv_mse))


def study_degrees(
    points: Points, *, folds: int = 5, seed: int = 0, max_degree: int = MAX_DEGREE
) -> DegreeStudy:
    """Training, test and cross-validation error of every degree that the points support."""
    train = ~points.is_test
    fits = fit_degrees(points.x[train], points.y[train], max_degree=max_degree)
    test_mse = _squared_errors(fits, points.x[~train], points.y[~train]) / (~train).sum()

    fold_of = np.full(len(train), -1)
    fold_of[train] = shuffled_folds(int(train.sum()), folds, seed=seed)
    total = np.zeros(fits.max_degree + 1)
    for fold in range(fold_of.max() + 1):
        held, used = fold_of == fold, train & (fold_of != fold)
        x, y = points.prepared_on(used)
        part = fit_degrees(x[used], y[used], max_degree=fits.max_degree)
        total[: part.max_degree + 1] += _squared_errors(part, x[held], y[held])
        total[part.max_degree + 1 :] = np.nan
    return DegreeStudy(fits, test_mse, total / train.sum(), _diagnose(test_mse))


def _squared_errors(fits: PolynomialFits, x: FloatArray, y: FloatArray) -> FloatArray:
    return ((fits.predict(x) - y) ** 2).sum(axis=1)


def _diagnose(test_mse: FloatArray) -> tuple[Diagnosis, ...]:
    best = int(np.argmin(test_mse))
    # Without noise the lowest error is rounding, and ratios to it mean nothing.
    good = test_mse <= CLOSE_ENOUGH * test_mse[best] + 1e-12 * test_mse[0]
    return tuple(
        "fits" if fits else "underfits" if degree < best else "overfits"
        for degree, fits in enumerate(good)
    )
