"""Findings on tables whose truth is known, over many draws: one draw could be right by luck."""

from collections import Counter

import numpy as np
import pytest

from core.regression.degrees import study_degrees
from core.regression.points import Points, simulate_points


def table(curve, rows, seed, noise=1.0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, rows)
    return Points(x, curve(x) + noise * rng.normal(size=rows), np.arange(rows) % 4 == 0)


def findings(points):
    return [diagnosis.finding for diagnosis in study_degrees(points).diagnoses]


def tally(degree, curve, rows, draws=30):
    return Counter(findings(table(curve, rows, seed))[degree] for seed in range(draws))


def test_a_wave_is_underfitted_then_fitted_then_overfitted():
    for seed in range(10):
        found = findings(simulate_points("wave", size=30, noise=0.3, seed=seed))
        assert found[:3] == ["underfits"] * 3
        assert "fits" in found[3:8]
        assert found[20] == "overfits"


def test_pure_noise_has_no_pattern():
    found = tally(0, np.zeros_like, 200)
    assert found["no pattern"] >= 28


def test_the_true_degree_is_not_faulted_for_a_rival_s_luck_on_few_test_rows():
    found = tally(1, lambda x: 2 * x, 40)
    assert found["underfits"] + found["overfits"] <= 1


def test_a_weak_pattern_in_many_rows_is_still_a_pattern():
    found = findings(table(lambda x: 0.4 * x, 20_000, seed=0))  # R² is 0.05
    assert found == ["underfits"] + ["fits"] * 20


def test_a_good_fit_names_the_simplest_degree_that_does_as_well():
    study = study_degrees(table(lambda x: 4 * x**2, 5000, seed=0))
    assert {diagnosis.rival for diagnosis in study.diagnoses} == {2}


def test_without_noise_rounding_errors_are_not_compared():
    found = findings(simulate_points("parabola", size=50, noise=0, seed=0))
    assert found == ["underfits"] * 2 + ["fits"] * 19


def test_one_wild_test_row_does_not_hide_a_clear_line():
    for column in ("x", "y"):
        points = table(lambda x: 5 * x, 200, seed=0)
        getattr(points, column)[0] = 9999
        flat, line = findings(points)[:2]
        assert flat == "stiff"
        assert line == ("unclear" if column == "x" else "fits")


def test_a_curve_that_is_wild_where_no_test_row_lies_is_not_called_good():
    points = table(lambda x: 5 * x, 120, seed=0)
    points.x[1], points.y[1] = 1.6, 8
    assert findings(points)[8] == "unstable"


def test_many_test_rows_reveal_a_small_but_real_bend():
    found = findings(table(lambda x: 3 * x + 0.8 * x**2, 20_000, seed=0))  # a line is 6% worse
    assert found[:3] == ["underfits", "underfits", "fits"]


@pytest.mark.parametrize("seed", range(12))
def test_the_degree_that_cross_validation_picks_is_never_called_an_underfit(seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(sigma=2, size=260)
    study = study_degrees(Points(x, x * rng.normal(1, 0.05, 260), np.arange(260) % 4 == 0))
    assert study.diagnoses[study.chosen].finding != "underfits"
