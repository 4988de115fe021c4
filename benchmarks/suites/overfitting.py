"""Cross-validating every polynomial degree, and every ridge penalty, beside scikit-learn."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray, shuffled_folds
from core.regression.degrees import condense_split, study_degrees
from core.regression.points import Points, simulate_points
from core.regression.polynomial_ridge import study_ridge

FOLDS = 5
USUAL = "`validation_curve`"


def rows() -> Iterator[Row]:
    yield _degrees(200, target=None)
    yield _degrees(100_000, target=15)
    yield _penalties(10_000, degree=15)


def _degrees(size: int, target: float | None) -> Row:
    points = simulate_points("wave", size=size, noise=0.3, seed=0)
    # At its default `tol`, LinearRegression drops the high powers and gives another answer.
    model = make_pipeline(MinMaxScaler((-1, 1)), PolynomialFeatures(), LinearRegression(tol=1e-14))
    usual, errors = _validate(model, points, "polynomialfeatures__degree", np.arange(21))
    np.testing.assert_allclose(study_degrees(points, folds=FOLDS).cv_mse, errors, rtol=1e-6)
    ours = milliseconds(lambda: study_degrees(points, folds=FOLDS))
    return Row(f"Degrees 0-20, {FOLDS} folds, {size:,} rows", ours, usual, USUAL, target)


def _penalties(size: int, degree: int) -> Row:
    points = simulate_points("wave", size=size, noise=0.3, seed=0)

    def ours() -> tuple[FloatArray, FloatArray]:
        ridge = study_ridge(condense_split(points), study_degrees(points, folds=FOLDS), degree)
        return ridge.lambdas, ridge.cv_mse

    lambdas, expected = ours()
    powers = PolynomialFeatures(degree, include_bias=False)
    model = make_pipeline(MinMaxScaler((-1, 1)), powers, Ridge(solver="svd"))
    usual, errors = _validate(model, points, "ridge__alpha", 2 * lambdas * (FOLDS - 1) / FOLDS)
    np.testing.assert_allclose(expected, errors, rtol=1e-6)
    job = f"Ridge on degree {degree}, {len(lambdas)} λ, {FOLDS} folds, {size:,} rows"
    return Row(job, milliseconds(ours), usual, USUAL)


def _validate(
    model: Pipeline, points: Points, parameter: str, values: np.ndarray
) -> tuple[float, FloatArray]:
    """The time that `validation_curve` takes on the lesson's folds, and its mean errors."""
    x, y = points.train
    folds = PredefinedSplit(shuffled_folds(len(x), FOLDS, seed=0))
    options = {"param_name": parameter, "param_range": values, "scoring": "neg_mean_squared_error"}
    results = []
    taken = milliseconds(
        lambda: results.append(validation_curve(model, x[:, None], y, cv=folds, **options)),
        repeats=3,
    )
    return taken, -results[0][1].mean(axis=1)
