import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.regression.polynomial import fit_degrees
from tests.exact_polynomials import HARD_X, exact_predictions, noisy_y


def assert_exact(x, y, tolerance):
    """Every degree on offer equals the exact fit, at the rows and half-way between them."""
    fits = fit_degrees(x, y, max_degree=20)
    values = np.unique(x)
    exact = exact_predictions(x, y, [*x, *(values[1:] + values[:-1]) / 2], fits.max_degree)
    at_rows, between = np.hsplit(exact, [len(x)])
    size = tolerance * (y.std() or 1)
    assert fits.predict(x) == pytest.approx(at_rows, abs=size, rel=0)
    assert fits.predict((values[1:] + values[:-1]) / 2) == pytest.approx(
        between, abs=size, rel=1e-5
    )
    assert fits.train_mse == pytest.approx(((at_rows - y) ** 2).mean(axis=1), abs=size * y.std())
    assert (np.diff(fits.train_mse) <= 0).all()
    return fits


@pytest.mark.parametrize(
    "name", ["even", "years", "timestamps", "one minute of timestamps", "repeated"]
)
def test_degree_20_equals_the_fit_in_fractions(name):
    assert assert_exact(HARD_X[name], noisy_y(HARD_X[name]), 1e-10).max_degree == 20


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("skewed", 15, 20),
        ("two clusters", 15, 20),
        ("far outliers", 3, 6),
        ("repeated outlier", 3, 7),
    ],
)
def test_on_uneven_x_only_degrees_that_predict_reproduces_are_offered(name, least, most):
    assert least <= assert_exact(HARD_X[name], noisy_y(HARD_X[name]), 1e-6).max_degree <= most


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(-30, 30) | st.integers(-(10**7), 10**7), min_size=1, max_size=14))
def test_any_whole_numbers_give_the_exact_fit(values):
    x = np.array(values, float)
    assert assert_exact(x, noisy_y(x), 1e-5).max_degree < len(set(values))


def test_the_degree_is_one_less_than_the_number_of_different_values():
    x = HARD_X["few values"]
    assert assert_exact(x, noisy_y(x), 1e-12).max_degree == 5
    assert fit_degrees([0.3, 0.1 + 0.2, 1], [1, 2, 3], max_degree=5).max_degree == 1
    assert fit_degrees([4, 4], [1, 2], max_degree=5).predict([9]).tolist() == [[1.5]]


def test_coefficients_are_in_rising_powers_of_x_itself():
    years = np.arange(2000.0, 2021)
    fits = fit_degrees(years, (years - 2010) ** 3, max_degree=6)
    assert fits.coefficients(3) == pytest.approx([-(2010**3), 3 * 2010**2, -3 * 2010, 1], rel=1e-12)
    assert fits.scaled_coefficients()[3] == pytest.approx([0, 0, 0, 1000, 0, 0, 0], abs=1e-9)
    with pytest.raises(InputError, match="0 to 6, not 7"):
        fits.coefficients(7)


def test_incomplete_rows_are_left_out_and_reported():
    fits = fit_degrees([0, 1, np.nan, 2], [1, 3, 9, np.inf], max_degree=3)
    assert fits.coefficients(1) == pytest.approx([1, 2])
    assert "2 of 4" in str(fits.notices[0])


@pytest.mark.parametrize(
    ("x", "y", "degree", "cause"),
    [
        ([], [], 1, "No row"),
        ([1, 2], [1], 1, "differ in length"),
        ([[1, 2]], [1], 1, "one column"),
        (["a"], [1], 1, "not numbers"),
        ([1, 2], [1, 1e200], 1, "too large"),
        ([1, 2], [1, 2], -1, "0 or more"),
    ],
)
def test_bad_input_is_refused_with_its_cause(x, y, degree, cause):
    with pytest.raises(InputError, match=cause):
        fit_degrees(x, y, max_degree=degree)
