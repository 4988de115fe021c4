import numpy as np
import pytest
from sklearn import metrics

from core.regression.points import Points, simulate_points
from core.regression.polynomial import fit_degrees
from core.regression.polynomial_scores import score_degrees


def test_scores_equal_scikit_learn_s():
    points = simulate_points("peak", size=9000, noise=0.3, seed=0)
    fits = fit_degrees(*points.train, max_degree=8)
    for scores, (x, y) in zip(
        score_degrees(points, fits), (points.train, points.test), strict=True
    ):
        for ours, theirs in [
            (scores.mse, metrics.mean_squared_error),
            (scores.rmse, metrics.root_mean_squared_error),
            (scores.mae, metrics.mean_absolute_error),
            (scores.r2, metrics.r2_score),
        ]:
            assert ours == pytest.approx([theirs(y, row) for row in fits.predict(x)])


def test_r2_is_undefined_when_y_does_not_vary():
    points = Points(np.arange(6.0), np.array([0.1, 0.1, 0.1, 1, 2, 3]), np.arange(6) < 3)
    train, test = score_degrees(points, fit_degrees(*points.train, max_degree=1))
    assert test.r2 is None
    assert train.r2 == pytest.approx([0, 1])
