"""One logistic fit, and a fit for every penalty, beside scikit-learn."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.classification.logistic import fit_logistic
from core.classification.logistic_models import pose
from core.classification.logistic_penalty import LAMBDAS, fit_penalties
from core.classification.plane import simulate_plane

USUAL = "`LogisticRegression`, Newton solver"


def rows() -> Iterator[Row]:
    yield _one_fit(1_000_000)
    yield _penalties(150, degree=6)
    yield _penalties(15_000, degree=6)


def _library(X: FloatArray, y: np.ndarray, inverse_penalty: float) -> FloatArray:
    # The default solver and tolerance stop well short of the answer under a weak penalty.
    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky", tol=1e-10).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def _one_fit(size: int) -> Row:
    X, y = simulate_plane("clouds", size=size, noise=0.4, seed=0).train
    fit = fit_logistic(X, y)
    np.testing.assert_allclose(
        [fit.intercept, *fit.coefficients], _library(X, y, np.inf), atol=1e-6
    )
    ours = milliseconds(lambda: fit_logistic(X, y))
    usual = milliseconds(lambda: _library(X, y, np.inf))
    return Row(f"Logistic regression, {size:,} rows", ours, usual, USUAL)


def _penalties(size: int, degree: int) -> Row:
    plane = simulate_plane("moons", size=size, noise=0.3, seed=0)

    def usual() -> list[FloatArray]:
        _, design, y = pose(plane, degree)
        return [_library(design[:, 1:], y, 1 / (2 * penalty)) for penalty in LAMBDAS]

    weights = fit_penalties(plane, degree=degree).models.weights
    np.testing.assert_allclose(weights, usual(), rtol=1e-3, atol=1e-3)
    ours = milliseconds(lambda: fit_penalties(plane, degree=degree))
    job = f"Logistic regression of degree {degree}, {len(LAMBDAS)} λ, {size:,} rows"
    return Row(job, ours, milliseconds(usual, repeats=3), f"{USUAL}, for each λ")
