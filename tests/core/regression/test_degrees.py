import numpy as np
import pytest
from numpy.polynomial import Chebyshev

from core.arrays import shuffled_folds
from core.errors import InputError
from core.regression.degrees import study_degrees
from core.regression.points import Points, simulate_points
from core.regression.polynomial import fit_degrees
from tests.exact_polynomials import HARD_X, exact_predictions, noisy_y


def cross_validate(points, predict):
    x, y = points.train
    folds, total = shuffled_folds(len(x), 5, seed=0), 0
    for held in (folds == fold for fold in range(5)):
        total += ((predict(x[~held], y[~held], x[held]) - y[held]) ** 2).sum(axis=1)
    return total / len(x)


@pytest.mark.parametrize(
    "name", ["years", "repeated", "skewed", "far outliers", "repeated outlier"]
)
def test_errors_equal_those_of_exact_refits(name):
    x = HARD_X[name]
    points = Points(x, noisy_y(x), np.arange(len(x)) % 9 == 4)
    study = study_degrees(points)
    top = int(np.isfinite(study.cv_mse).sum()) - 1
    used = [points.train[0][shuffled_folds(len(points.train[0]), 5, seed=0) != k] for k in range(5)]
    supported = min(fit_degrees(x, x, max_degree=20).max_degree for x in used)
    assert abs(top - supported) <= 1  # rounding decides the last one
    exact = cross_validate(points, lambda x, y, at: exact_predictions(x, y, at, top))
    assert study.cv_mse[: top + 1] == pytest.approx(exact, rel=1e-6)
    misses = exact_predictions(*points.train, points.test[0], top) - points.test[1]
    assert study.test_mse[: top + 1] == pytest.approx((misses**2).mean(axis=1), rel=1e-6)


@pytest.mark.parametrize("draw", ["uniform", "exponential"])
def test_condensed_folds_equal_a_refit_of_each_fold(draw):
    rng = np.random.default_rng(1)
    x = getattr(rng, draw)(size=15_000)
    points = Points(x, np.sin(5 * x) + rng.normal(size=len(x)), np.arange(len(x)) % 4 == 0)
    study, degrees = study_degrees(points), [0, 3, 11, 20]
    assert len(study.folds[0].used.u) < 100
    refits = cross_validate(
        points, lambda x, y, at: np.array([Chebyshev.fit(x, y, d)(at) for d in degrees])
    )
    assert study.cv_mse[degrees] == pytest.approx(refits, rel=1e-6)


def test_a_degree_that_a_fold_cannot_support_has_no_cross_validation_error():
    study = study_degrees(simulate_points("wave", size=10, noise=0.3, seed=0))
    assert np.isnan(study.cv_mse).tolist() == [False] * 8 + [True] * 2
    assert "stops at 9, one less" in str(study.notices[0])


def test_outliers_are_named_as_the_reason_for_a_low_limit():
    x = HARD_X["far outliers"]
    assert "outliers" in str(study_degrees(Points(x, noisy_y(x), x < 5)).notices[0])


def test_without_noise_the_true_degree_is_picked():
    assert study_degrees(simulate_points("parabola", size=50, noise=0, seed=3)).chosen == 2


def test_an_overflowing_test_error_is_infinite_and_overfits():
    x = np.append(np.arange(50.0), 1e30)
    study = study_degrees(Points(x, noisy_y(x), np.arange(51) % 5 == 0))
    assert (study.test_mse[20], study.diagnoses[20].finding) == (np.inf, "overfits")


def test_one_fold_is_refused():
    with pytest.raises(InputError, match="two folds"):
        study_degrees(simulate_points("wave", size=10, noise=0.3, seed=0), folds=1)
