"""A least-squares fit, and the lesson's sweeps, beside scikit-learn."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.metrics import mean_absolute_error

from benchmarks.timing import Row, milliseconds
from core.regression.least_squares import fit_least_squares
from core.regression.line_scores import score_shifts
from core.regression.observations import simulate_houses
from core.regression.outlier_pull import study_outlier


def rows() -> Iterator[Row]:
    many = simulate_houses(size=1_000_000, rooms=True)
    yield _row(
        "Least squares, 1,000,000 × 2",
        lambda: fit_least_squares(many.X, many.y).coefficients,
        lambda: LinearRegression().fit(many.X, many.y).coef_,
        "`LinearRegression`",
    )
    shifts, h = score_shifts(many).shifts, LinearRegression().fit(many.X, many.y).predict(many.X)
    yield _row(
        f"MAE at {len(shifts)} shifts, 1,000,000 rows",
        lambda: score_shifts(many).mae,
        lambda: [mean_absolute_error(many.y, h + shift) for shift in shifts],
        "`mean_absolute_error` at each",
    )
    few = simulate_houses()
    study = study_outlier(few, across=0.05)
    X, median = np.append(few.x, study.place)[:, None], QuantileRegressor(alpha=0)
    yield _row(
        f"Least absolute error at {len(study.heights)} outlier heights",
        lambda: study_outlier(few, across=0.05).absolute.thetas[:, 1],
        lambda: [median.fit(X, np.append(few.y, y)).coef_[0] for y in study.heights],
        "`QuantileRegressor` at each",
    )


def _row(job: str, ours: Callable[[], ArrayLike], usual: Callable[[], ArrayLike], way: str) -> Row:
    np.testing.assert_allclose(np.asarray(ours()), np.asarray(usual()), rtol=1e-6)
    return Row(job, milliseconds(ours), milliseconds(usual, repeats=3), way)
