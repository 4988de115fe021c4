from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from core.arrays import shuffled_folds
from core.errors import InputError
from core.regression.local_bandwidths import study_bandwidths
from core.regression.local_lines import MOST_GROUPS, fit_lines, group_rows
from core.regression.local_trace import trace_curve
from core.regression.points import Points, simulate_points


def weighted_fit(x, y, query, bandwidth):
    """The height at the query, and the slope."""
    weights = np.exp(-((x - query) ** 2) / (2 * bandwidth**2))
    model = LinearRegression().fit((x - query)[:, None], y, sample_weight=weights / weights.max())
    return model.intercept_, model.coef_[0]


def mse(train, held, bandwidth):
    x, y = held
    return np.mean((y - [weighted_fit(*train, query, bandwidth)[0] for query in x]) ** 2)


def lines_of(x, y, queries, bandwidths):
    x, y, queries, bandwidths = (np.array(v, dtype=float) for v in (x, y, queries, bandwidths))
    return fit_lines(group_rows(x, y), queries, bandwidths)


@pytest.mark.parametrize("seed", range(8))
def test_lines_equal_scikit_learns_weighted_least_squares(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, rng.integers(20, 80)).round(seed % 3)  # with and without ties
    y, queries, bandwidths = rng.normal(size=len(x)), rng.uniform(-1, 11, 4), [0.8, 3, 50]
    lines = lines_of(x, y, queries, bandwidths)
    expected = np.array([[weighted_fit(x, y, q, b) for q in queries] for b in bandwidths])
    assert np.stack([lines.heights, lines.slopes], axis=-1) == pytest.approx(expected)


@pytest.mark.parametrize("bandwidth", [0.02, 0.05, 0.1, 0.3])
def test_narrow_bandwidths_equal_exact_arithmetic(bandwidth):
    x, y, query = [0, 1, 1.5, 1.6, 4], [3, -1, 2, 0.5, 7], 1.05
    w = np.array([Fraction(np.exp(-(((v - query) / bandwidth) ** 2) / 2)) for v in x])
    u, v = np.array([Fraction(a) - Fraction(query) for a in x]), np.array([*map(Fraction, y)])
    centred = u - w @ u / w.sum()
    height = (w @ v - (w * centred) @ v / (w @ centred**2) * (w @ u)) / w.sum()
    assert lines_of(x, y, [query], [bandwidth]).heights.item() == pytest.approx(float(height))


def test_where_every_weight_rounds_to_zero_the_line_joins_the_nearest_two():
    lines = lines_of([0, 1, 2, 3], [5, 0, 1, 3], [100, 1.25], [1e-3])
    assert lines.heights[0] == pytest.approx([197, 0.25])


def test_weights_follow_the_query_and_not_the_mean_of_x():
    x = np.linspace(-1, 1, 41)
    trace = trace_curve(group_rows(x, np.abs(x)), 0.05, low=-1, high=1)
    assert x[trace.weights(x).argmax(axis=1)] == pytest.approx(trace.queries, abs=0.025)
    assert trace.slopes[[10, 90]] == pytest.approx([-1, 1])
    assert trace.total_weights == pytest.approx(trace.weights(x).sum(axis=1))
    assert trace.y[trace.reached - 1] == pytest.approx(trace.heights)
    assert trace.line(trace.around(1))[10] == pytest.approx([0.85, 0.75])


def test_a_huge_bandwidth_gives_the_ordinary_line():
    x, y = simulate_points("wave", size=30, noise=0.3, seed=1).train
    assert lines_of(x, y, x, [1e6]).heights[0] == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))


@pytest.mark.parametrize(("unit", "offset"), [(1e-90, 0), (1e90, 0), (1, 1e9)])
def test_units_and_offsets_change_nothing(unit, offset):
    points = simulate_points("wave", size=30, noise=0.3, seed=2)
    moved = replace(points, x=points.x * unit + offset, y=points.y * unit + offset)
    expected = study_bandwidths(points).cv_mse
    assert study_bandwidths(moved).cv_mse / unit**2 == pytest.approx(expected, rel=1e-3)


def test_errors_equal_those_of_refitting_at_every_point():
    points = simulate_points("peak", size=24, noise=0.2, seed=3, tests=10)
    study, (x, y) = study_bandwidths(points, folds=4, seed=5), points.train
    folds = shuffled_folds(24, 4, seed=5) == np.arange(4)[:, None]
    for stop in (-1, -12):
        width = study.bandwidths[stop]
        assert width == pytest.approx(study.percents[stop] / 100 * np.ptp(x))
        assert study.train_mse[stop] == pytest.approx(mse((x, y), (x, y), width))
        assert study.test_mse[stop] == pytest.approx(mse((x, y), points.test, width))
        errors = [mse((x[~held], y[~held]), (x[held], y[held]), width) for held in folds]
        assert study.cv_mse[stop] == pytest.approx(np.mean(errors))


def test_the_test_rows_take_no_part_in_the_choice():
    points = simulate_points("wave", size=50, noise=0.3, seed=0)
    spoiled = replace(points, x=points.x + 9 * points.is_test, y=points.y + 9 * points.is_test)
    assert study_bandwidths(spoiled).cv_mse == pytest.approx(study_bandwidths(points).cv_mse)


def test_each_fold_prepares_the_points_on_its_own_training_rows():
    points, seen = simulate_points("wave", size=20, noise=0.3, seed=0), []

    def refit(rows):
        seen.append(rows)
        return np.column_stack([np.zeros(len(rows)), points.y])

    study = study_bandwidths(replace(points, refit=refit))
    assert np.array_equal(np.sum(seen, axis=0), 4 * ~points.is_test)
    assert np.ptp(study.cv_mse) == pytest.approx(0)  # the folds saw the refitted, constant x


@pytest.mark.parametrize("skew", [1, 4])
def test_slices_of_many_rows_give_nearly_the_exact_curve(skew):
    rng = np.random.default_rng(0)
    x = rng.uniform(size=20_000) ** skew
    y = np.sin(12 * x) + 0.3 * rng.normal(size=len(x))
    points = Points(x, y, np.arange(len(x)) < 100)
    study, queries = study_bandwidths(points), np.linspace(0, 1, 9)
    assert len(study.train.x) <= MOST_GROUPS
    assert study.train.count.sum() == 19_900
    assert "share one weight" in str(study.notices[0])
    width = study.bandwidths[study.chosen]
    exact = [weighted_fit(*points.train, query, width)[0] for query in queries]
    assert fit_lines(study.train, queries, np.array([width])).heights[0] == pytest.approx(
        exact, abs=0.01
    )
    assert study.test_mse[study.chosen] == pytest.approx(
        mse(points.train, points.test, width), rel=0.01
    )


def test_findings_run_from_narrow_to_wide_and_a_straight_truth_takes_the_widest():
    wave = study_bandwidths(simulate_points("wave", size=50, noise=0.3, seed=0))
    assert list(dict.fromkeys(wave.findings)) == ["too narrow", "about right", "too wide"]
    line = study_bandwidths(simulate_points("line", size=50, noise=0, seed=0))
    assert line.percents[line.chosen] == 200


def test_one_x_and_one_fold_are_refused():
    points = simulate_points("wave", size=10, noise=0.3, seed=0)
    with pytest.raises(InputError, match="same x"):
        study_bandwidths(replace(points, x=0 * points.x))
    with pytest.raises(InputError, match="2 folds"):
        study_bandwidths(points, folds=1)
