"""Cross-validated paths on 100,000 × 50, with 100 λ and 5 folds, beside scikit-learn's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoCV, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, PredefinedSplit

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray, shuffled_folds
from core.regression.design import array_design
from core.regression.penalty_study import PenaltyStudy, split_design, study_penalty
from core.regression.sparse_truth import simulate_design

ROWS, FEATURES, FOLDS = 100_000, 50, 5
LAMBDAS = np.geomspace(3e5, 30, 100)


def rows() -> Iterator[Row]:
    design = simulate_design(rows=ROWS, features=FEATURES, relevant=10, noise=5, twins=None, seed=0)
    X, y = design.numbers, design.y
    folds = PredefinedSplit(shuffled_folds(ROWS, FOLDS, seed=0))

    ridge, ours = _timed(partial(_study, X, y, 0))
    # A fold's λ is scaled by its share of the rows.
    alphas = {"alpha": 2 * LAMBDAS * (FOLDS - 1) / FOLDS}
    search = GridSearchCV(Ridge(), alphas, cv=folds, scoring="neg_mean_squared_error")
    _, usual = _timed(partial(search.fit, X, y))
    assert_allclose(ridge.cv_mse, -search.cv_results_["mean_test_score"], rtol=1e-9)
    yield Row("Ridge path, cross-validated", ours, usual, "`GridSearchCV`", 10)

    # `RidgeCV` leaves one row out, so only its fit can be equal, not its errors.
    model, usual = _timed(partial(RidgeCV(alphas=2 * LAMBDAS).fit, X, y))
    assert_allclose(ridge.path.coefficients[ridge.stop(model.alpha_ / 2)], model.coef_, atol=1e-9)
    yield Row("Ridge path, cross-validated", ours, usual, "`RidgeCV`", 2)

    lasso, ours = _timed(partial(_study, X, y, 1))
    model, usual = _timed(partial(LassoCV(alphas=LAMBDAS / ROWS, cv=folds).fit, X, y))
    assert_allclose(lasso.cv_mse, model.mse_path_.mean(axis=1), rtol=1e-3)  # to its tolerance
    stop = np.argmin(np.abs(LAMBDAS / ROWS - model.alpha_))
    assert_allclose(lasso.path.coefficients[stop], model.coef_, atol=1e-3)
    yield Row("Lasso path, cross-validated", ours, usual, "`LassoCV`", 2)


def _study(X: FloatArray, y: FloatArray, l1_share: float) -> PenaltyStudy:
    """From the raw arrays. None of the three estimators standardises, so neither does this."""
    split = split_design(array_design(X, y), folds=FOLDS, seed=0, standardize=False)
    return study_penalty(split, l1_share=l1_share, lambdas=LAMBDAS)


def _timed(job: Callable[[], Any]) -> tuple[Any, float]:
    """The job's result and its time, without a run that serves only one of them."""
    results = []
    time = milliseconds(lambda: results.append(job()))
    return results[0], time
