import numpy as np
import pytest

from core.regression.condensed import condense, join, plain_rows
from core.regression.polynomial import fit_degrees, fit_rows
from tests.exact_polynomials import HARD_X, exact_predictions, noisy_y


@pytest.mark.parametrize("name", HARD_X)
def test_condensed_halves_give_the_fit_in_fractions(name):
    x, y = HARD_X[name], noisy_y(HARD_X[name])
    fits = fit_rows(join([condense(x[half::2], y[half::2], above=0) for half in (0, 1)]), 20)
    assert fits.max_degree >= fit_degrees(x, y, max_degree=20).max_degree - 2
    exact = exact_predictions(x, y, x, fits.max_degree)
    assert fits.predict(x) == pytest.approx(exact, abs=1e-6 * y.std())
    assert fits.train_mse == pytest.approx(((exact - y) ** 2).mean(axis=1), rel=1e-6)


def test_any_polynomial_has_the_same_error_on_far_fewer_rows():
    rng = np.random.default_rng(0)
    x, y = 1.7e9 + 60 * rng.uniform(size=10_000), 1e6 + rng.normal(size=10_000)
    fits, rows = fit_degrees(x[:60], y[:60], max_degree=20), condense(x, y)
    assert (len(rows.u), rows.count) == (63, 10_000)
    assert fits.mse(rows) == pytest.approx(((fits.predict(x) - y) ** 2).mean(axis=1), rel=1e-8)


def test_a_part_listed_twice_counts_twice_and_may_have_one_x():
    line, spot = (
        plain_rows(np.array([0.0, 2]), np.zeros(2)),
        plain_rows(np.ones(1), np.array([8.0])),
    )
    assert fit_rows(join([line, spot, spot]), 2).predict([1])[:, 0] == pytest.approx([4, 4, 8])
