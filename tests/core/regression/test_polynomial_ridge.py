from itertools import groupby

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core.regression.condensed import condense
from core.regression.degrees import condense_split, study_degrees
from core.regression.points import simulate_points
from core.regression.polynomial_ridge import fit_ridge, study_ridge


def ridge_of(truth, size, degree, **options):
    points = simulate_points(truth, size=size, noise=0.3, seed=0)
    study = study_degrees(points)
    return study, study_ridge(condense_split(points), study, degree, **options)


@pytest.mark.parametrize("rows", [8, 60, 9000])
def test_the_fit_is_ridge_with_alpha_twice_lambda(rows):
    rng = np.random.default_rng(rows)
    x, y = 1990 + 30 * rng.uniform(size=rows), 500 + rng.normal(size=rows)
    powers = np.vander(2 * (x - x.min()) / np.ptp(x) - 1, 21, increasing=True)[:, 1:]
    lambdas = np.array([1e-9, 1e-3, 50])
    fits = fit_ridge(condense(x, y), 20, lambdas)
    for at, penalty in enumerate(lambdas):
        model = Ridge(alpha=2 * penalty, solver="svd").fit(powers, y)
        expected = [model.intercept_, *model.coef_]
        assert fits.coefficients[at] == pytest.approx(expected, rel=1e-5, abs=1e-6)
        assert fits.predict(x)[at] == pytest.approx(model.predict(powers), abs=1e-7)


def test_half_the_squared_misses_plus_lambda_times_the_squared_slope():
    x = np.array([-1.0, -1, 1, 1])
    fits = fit_ridge(condense(x, 2 * x + 9), 1, np.array([1.0]))
    assert fits.coefficients[0] == pytest.approx([9, 8 / 6])


def test_the_path_runs_from_the_plain_fit_to_the_flat_line():
    study, ridge = ridge_of("wave", 30, 6, also=0.123)
    for ours, plain in [(ridge.test_mse, study.test_mse), (ridge.cv_mse, study.cv_mse)]:
        assert ours[0] == pytest.approx(plain[6], rel=1e-6)
        assert ours[-1] == pytest.approx(plain[0], rel=0.02)
    assert (np.diff(ridge.train_mse) > -1e-15).all()
    assert 0.123 in ridge.lambdas


def test_a_penalty_cures_only_what_overfits():
    def effects(*settings):
        return [effect for effect, _ in groupby(ridge_of(*settings)[1].effects)]

    assert effects("wave", 30, 20) == ["too weak", "cures", "too strong"]
    assert effects("line", 500, 1) == ["gains little", "too strong"]
    assert effects("wave", 30, 0) == ["gains little"]
