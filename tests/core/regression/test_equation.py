import numpy as np
import pandas as pd
import pytest

from core.regression.equation import TOLERANCE, write_equations
from core.regression.points import Points
from core.regression.polynomial import fit_degrees
from tests.exact_polynomials import HARD_X, noisy_y


def written(x, y, **options):
    fits = fit_degrees(x, y, max_degree=20)
    return fits, write_equations(Points(x, y, np.zeros(len(x), bool)), fits, **options)


def calculator(text, **variables):
    return eval(str(text).replace("^", "**"), {}, variables)


@pytest.mark.parametrize("name", HARD_X)
@pytest.mark.parametrize(("x_unit", "y_offset"), [(1, 0), (-1e-40, 1e7)])
def test_the_text_typed_into_a_calculator_gives_the_curve(name, x_unit, y_offset):
    x, y = HARD_X[name] * x_unit, noisy_y(HARD_X[name]) + y_offset
    fits, equations = written(x, y)
    at = np.append(x, np.random.default_rng(0).uniform(x.min(), x.max(), 200))
    assert all(equations if name not in ("two clusters", "repeated outlier") else equations[:4])
    for equation, curve in zip(equations, fits.predict(at), strict=True):
        if equation:
            t = calculator(equation.variable.definition, x=at)
            miss = np.abs(calculator(equation, x=at, t=t) - curve)
            assert (miss <= 2 * TOLERANCE * np.maximum(y.std(), np.abs(curve - y.mean()))).all()


def test_a_simple_curve_reads_simply():
    x = np.arange(30.0)
    assert {str(equation) for equation in written(x, 3 - 2 * x + x**2 / 2)[1][2:]} == {
        "3 - 2*x + 0.5*x^2"
    }
    assert str(written(x, 0 * x)[1][3]) == "0"


def test_years_are_counted_from_a_round_one():
    line = written(HARD_X["years"], 7 + HARD_X["years"] / 4)[1][1]
    assert (str(line), line.variable.definition) == ("507 + 0.25*t", "x - 2000")


@pytest.mark.parametrize(
    ("step", "unit", "since"),
    [
        ("90D", "days", "2024-01-01"),
        ("1D", "days", "2019-03-25"),
        ("30min", "hours", "2019-03-05 18:00:00"),
        ("2s", "seconds", "2019-03-05 08:00:40"),
    ],
)
def test_dates_are_counted_in_a_named_unit_from_a_named_moment(step, unit, since):
    dates = pd.date_range("2019-03-05 08:00", periods=41, freq=step)
    x = ((dates - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy()
    fits, equations = written(x, noisy_y(x), dates=True)
    assert (equations[3].variable.time, equations[3].variable.since) == (unit, since)
    for equation, curve in zip(equations, fits.predict(x), strict=True):
        t = (dates - pd.Timestamp(equation.variable.since)) / pd.Timedelta(**{unit: 1})
        assert calculator(equation, t=t.to_numpy()) == pytest.approx(curve, abs=0.02)


def test_no_equation_is_given_where_15_digits_are_too_few():
    x = HARD_X["two clusters"]
    assert written(x, noisy_y(x))[1][12] is None
