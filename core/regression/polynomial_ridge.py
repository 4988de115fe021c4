"""One polynomial under a ridge penalty of every strength.

The objective is J = ½ Σ(h − y)² + λ Σθ². The θ are the coefficients of u, u², …, where u is x
with the range of the fitted rows mapped to ±1. The intercept is not penalised.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray
from .condensed import Rows
from .degrees import DegreeStudy, Fold
from .diagnosis import MATERIAL, NEGLIGIBLE

Effect = Literal["too weak", "cures", "gains little", "too strong"]

_WEAKEST_POWER = -12
_STEPS_IN_A_DECADE = (1, 1.5, 2, 3, 5, 7)


@dataclass(frozen=True, eq=False)
class RidgeFits:
    centre: float
    radius: float
    coefficients: FloatArray  # (λ, power), in rising powers of u from the intercept

    def predict(self, x: FloatArray) -> FloatArray:
        """As (λ, point)."""
        return self._at((x - self.centre) / self.radius)

    def mse(self, rows: Rows) -> FloatArray:
        return rows.mse(self._at(rows.rescaled(self.centre, self.radius)))

    def _at(self, u: FloatArray) -> FloatArray:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.coefficients @ np.vander(u, self.coefficients.shape[1], increasing=True).T


def fit_ridge(rows: Rows, degree: int, lambdas: FloatArray) -> RidgeFits:
    """One singular value decomposition serves every λ above 0."""
    powers = np.vander(rows.u, degree + 1, increasing=True)[:, 1:]
    means = rows.root**2 @ powers / rows.count
    left, sizes, right = np.linalg.svd(rows.root[:, None] * (powers - means), full_matrices=False)
    slopes = (sizes * (rows.y @ left) / (sizes**2 + 2 * lambdas[:, None])) @ right
    return RidgeFits(
        rows.centre, rows.radius, np.column_stack([rows.level - slopes @ means, slopes])
    )


@dataclass(frozen=True, eq=False)
class RidgeStudy:
    degree: int
    lambdas: FloatArray  # rising
    fits: RidgeFits
    train_mse: FloatArray  # each by λ
    test_mse: FloatArray
    cv_mse: FloatArray
    chosen: int  # the place of the λ that cross-validation picks
    effects: tuple[Effect, ...]


def study_ridge(
    split: Fold, study: DegreeStudy, degree: int, *, also: float | None = None
) -> RidgeStudy:
    """From almost no penalty to one that flattens the curve, and at λ = `also`.

    Each of the study's folds scales λ by its share of the rows.
    """
    train, test = split.used, split.held
    powers = range(_WEAKEST_POWER, math.ceil(math.log10(train.count)) + 1)
    grid = [float(f"{step}e{power}") for power in powers for step in _STEPS_IN_A_DECADE]
    lambdas = np.unique(grid if also is None else [*grid, also])
    fits = fit_ridge(train, degree, lambdas)
    test_mse, cv_mse = fits.mse(test), np.zeros(len(lambdas))
    for fold in study.folds:
        part = fit_ridge(fold.used, degree, lambdas * (fold.used.count / train.count))
        cv_mse += part.mse(fold.held) * (fold.held.count / train.count)
    chosen, floor = int(np.argmin(cv_mse)), NEGLIGIBLE * study.fits.train_mse[0]
    # The test rows alone can favour a λ by luck, so a fault needs both of them to agree.
    weakest, strongest = sorted([chosen, int(np.argmin(test_mse))])

    def effect(at: int) -> Effect:
        if (
            test_mse[at] > (1 + MATERIAL) * test_mse.min() + floor
            and not weakest <= at <= strongest
        ):
            return "too weak" if at < weakest else "too strong"
        cures = study.test_mse[degree] > (1 + MATERIAL) * test_mse[at] + floor
        return "cures" if cures else "gains little"

    effects = tuple(effect(at) for at in range(len(lambdas)))
    return RidgeStudy(degree, lambdas, fits, fits.mse(train), test_mse, cv_mse, chosen, effects)
