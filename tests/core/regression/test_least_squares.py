import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, Ridge

from core.errors import InputError
from core.regression.least_squares import fit_least_squares, predict
from core.regression.normal_equation import normal_equation
from core.regression.observations import at_most, observe, simulate_houses
from core.regression.round_stops import round_stops

seeds = st.integers(0, 10_000)


def problem(seed, rows=20, features=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)) + rng.normal(size=(rows, 1))
    return X, 4 + X @ rng.normal(size=features) + rng.normal(size=rows)


@given(seeds, st.integers(1, 6))
def test_the_fit_equals_scikit_learns(seed, features):
    X, y = problem(seed, features=features)
    fit, model = fit_least_squares(X, y), LinearRegression().fit(X, y)
    np.testing.assert_allclose(fit.theta, [model.intercept_, *model.coef_], atol=1e-10)
    np.testing.assert_allclose(predict(fit.theta, X), model.predict(X), atol=1e-10)
    assert fit.rss == pytest.approx(((y - model.predict(X)) ** 2).sum())
    assert (fit.rank, fit.notices) == (features + 1, ())


@given(seeds, st.lists(st.integers(-60, 60), min_size=3, max_size=3), st.sampled_from([0, 1e7]))
def test_units_and_offsets_lose_no_column(seed, powers, offset):
    X, y = problem(seed)
    units = 10.0 ** np.array(powers)
    fit = fit_least_squares((X + offset) * units, y)
    expected = fit_least_squares(X, y).coefficients
    np.testing.assert_allclose(fit.coefficients * units, expected, atol=1e-6)


@given(seeds, st.sampled_from([0, 1e9]), st.sampled_from([20, 5000]))
def test_a_collinear_or_constant_column_is_reported_and_changes_no_prediction(seed, offset, rows):
    X, y = problem(seed, rows)
    wider = np.column_stack([X, 0.3 * X[:, 0] - 1.7 * X[:, 1], np.full(rows, 0.1)]) + offset
    fit = fit_least_squares(wider, y)
    assert (fit.rank, fit.singular, fit.notices[0].level) == (4, True, "warning")
    expected = predict(fit_least_squares(X, y).theta, X)
    np.testing.assert_allclose(predict(fit.theta, wider), expected, atol=1e-4)


def test_more_columns_than_rows_fit_exactly():
    fit = fit_least_squares(*problem(0, rows=4, features=9))
    assert (fit.rss, fit.rank) == (0, 4)


def test_incomplete_rows_are_left_out():
    fit = fit_least_squares([[0], [1], [np.nan], [2], [3]], [1, 3, 0, 5, np.inf])
    assert fit.theta == pytest.approx([1, 2])
    assert "2 of 5" in str(fit.notices[0])


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2], [1, 2], "one row of features"),
        ([[1]], [1], "at least 2"),
        ([["a"], ["b"]], [1, 2], "not numbers"),
        ([[1e200], [2e200]], [1, 2], "too large"),
    ],
)
def test_bad_input_names_its_cause(X, y, cause):
    with pytest.raises(InputError, match=cause):
        fit_least_squares(X, y)


@pytest.mark.parametrize("twin", [False, True])
@pytest.mark.parametrize("penalty", [0.5, 300])
def test_the_shown_system_needs_twice_lambda_and_spares_the_intercept(twin, penalty):
    data = simulate_houses(rooms=True)
    system = normal_equation(data, twin=twin)
    X = np.column_stack([data.X, *[2 * data.x] * twin])
    model = Ridge(alpha=2 * penalty).fit(X, data.y)
    expected = [model.intercept_, *model.coef_]
    np.testing.assert_allclose(system.solve(penalty).theta, expected, rtol=1e-7)
    solved = np.linalg.solve(system.matrix(penalty), system.pull)
    np.testing.assert_allclose(solved, expected, rtol=1e-7)


def test_a_twin_makes_the_matrix_singular_and_every_swept_lambda_repairs_it():
    system = normal_equation(simulate_houses(rooms=True), twin=True)
    penalties = system.penalties(0.123)
    assert penalties[0] == 0
    assert 0.123 in penalties
    ranks = [system.solve(penalty).rank for penalty in penalties]
    assert ranks == [np.linalg.matrix_rank(system.matrix(penalty)) for penalty in penalties]
    assert ranks == [3] + [4] * (len(penalties) - 1)


def test_houses_follow_the_stated_rule_and_are_the_same_with_or_without_rooms():
    assert simulate_houses(noise=0, rooms=True).fit.theta == pytest.approx([30, 1.6, 35])
    both = simulate_houses(rooms=True)
    np.testing.assert_array_equal(simulate_houses().values, both.values[:, [0, 2]])


def test_a_column_that_is_constant_in_the_complete_rows_is_refused():
    with pytest.raises(InputError, match="same value"):
        observe(np.array([[0.1, 1], [0.1, 2], [0.1, 4]]))


def test_a_sample_is_announced_and_keeps_a_rare_flag():
    data = observe(np.column_stack([np.arange(5000) == 77, np.arange(5000.0)]))
    few = at_most(data, 50)
    assert few.x.sum() == 1
    assert "51 of the 5,000" in str(few.notices[0])
    assert at_most(data, 5000) is data


@given(st.floats(-100, 100), st.floats(0.01, 100), st.integers(-90, 90))
def test_round_stops_fill_their_range_evenly(low, width, power):
    low, width = low * 10.0**power, width * 10.0**power
    stops = round_stops(low, low + width)
    assert 60 <= len(stops) <= 160
    np.testing.assert_allclose(np.diff(stops), stops[1] - stops[0], rtol=1e-6)
    np.testing.assert_allclose(stops[[0, -1]], [low, low + width], atol=width / 60, rtol=0)
