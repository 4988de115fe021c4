import numpy as np
import pytest
from numpy.polynomial import Chebyshev

from core.regression.degrees import study_degrees
from core.regression.learning_curve import grow_training_set, learning_curve
from core.regression.points import Points, simulate_points

WAVE = simulate_points("wave", size=1000, noise=0.3, seed=0, tests=1000)


def learn(points, degree):
    study = study_degrees(points)
    growth = grow_training_set(points, study, seed=0)
    return growth, learning_curve(growth, study, degree)


def test_each_size_equals_a_fit_on_that_many_rows():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=20_000)
    points = Points(x, np.sin(6 * x) + rng.normal(size=len(x)), np.arange(len(x)) % 4 == 0)
    growth, curve = learn(points, 4)
    assert sorted(growth.order) == np.flatnonzero(~points.is_test).tolist()
    assert (curve.sizes[0], curve.sizes[-1]) == (5, 15_000)
    for at, size in enumerate(curve.sizes):
        rows = growth.order[:size]
        fit = Chebyshev.fit(x[rows], points.y[rows], 4)
        squares = (fit(x) - points.y) ** 2
        assert curve.train_mse[at] == pytest.approx(squares[rows].mean())
        assert curve.test_mse[at] == pytest.approx(squares[points.is_test].mean())
        assert curve.predict(x[:3])[at] == pytest.approx(fit(x[:3]))


def test_simulated_points_are_evenly_spread_at_every_size():
    growth, _ = learn(WAVE, 1)
    for size in (10, 30, 100):
        assert np.diff(np.sort(WAVE.x[growth.order[:size]])).max() < 2.2 / size


def test_more_data_cures_variance_and_not_bias():
    flexible, stiff = learn(WAVE, 15)[1].stages, learn(WAVE, 1)[1].stages
    assert (flexible[0], flexible[-1], stiff[-1]) == ("overfits", "settled", "underfits")
    assert "improving" in stiff
