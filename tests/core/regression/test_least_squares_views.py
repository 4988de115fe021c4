import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import QuantileRegressor

from core.errors import InputError
from core.regression.coefficient_profile import profile_last
from core.regression.least_squares import predict
from core.regression.line_scores import score_shifts
from core.regression.losses import PREDICTIONS, loss_curves, losses
from core.regression.observations import observe, simulate_houses
from core.regression.outlier_pull import place_outlier, study_outlier

seeds = st.integers(0, 10_000)


@given(seeds, st.booleans())
def test_each_stop_equals_a_refit_of_the_other_coefficients(seed, rooms):
    data = simulate_houses(seed=seed, rooms=rooms)
    profile = profile_last(data)
    values = profile.stops(0.123)
    assert {0, 0.123, profile.best} <= set(values)
    others = np.column_stack([np.ones(len(data.y)), data.X[:, :-1]])
    refit, rss, *_ = np.linalg.lstsq(others, data.y[:, None] - np.outer(data.X[:, -1], values))
    np.testing.assert_allclose(profile.thetas(values)[:, :-1], refit.T, atol=1e-8)
    np.testing.assert_allclose(profile.rss(values), rss)
    np.testing.assert_allclose(profile.r2(values), 1 - rss / data.y.var() / len(data.y), atol=1e-9)


@given(seeds)
def test_the_likelihood_is_scipys_and_peaks_where_the_rss_is_least(seed):
    data = simulate_houses(seed=seed)
    profile = profile_last(data)
    slopes = profile.around_peak()
    sigma = np.std(data.y - np.polyval(np.polyfit(data.x, data.y, 1), data.x))
    logs = stats.norm.logpdf(data.y, predict(profile.thetas(slopes), data.X), sigma).sum(axis=1)
    np.testing.assert_allclose(profile.log_likelihood(slopes), logs)
    np.testing.assert_allclose(profile.likelihood(slopes), np.exp(logs - logs.max()), atol=1e-10)
    assert slopes[logs.argmax()] == slopes[profile.rss(slopes).argmin()] == profile.best


def test_a_perfect_line_has_no_likelihood():
    x = np.linspace(0, 1, 7)
    profile = profile_last(observe(np.column_stack([x, 0.3 * x + 0.1])))
    stops = profile.stops()
    assert profile.log_likelihood(stops) is profile.likelihood(stops) is None


def test_a_second_feature_that_repeats_the_first_has_no_profile():
    data = simulate_houses()
    with pytest.raises(InputError, match="repeats the other"):
        profile_last(observe(np.column_stack([data.x, 10.76 * data.x + 3, data.y])))


@settings(max_examples=8)
@given(seeds)
def test_the_scores_equal_scikit_learns_at_every_shift(seed):
    data = simulate_houses(seed=seed)
    scores = score_shifts(data)
    h = predict(scores.thetas, data.X).T
    y = np.broadcast_to(data.y[:, None], h.shape)
    np.testing.assert_allclose(h - h[:, scores.shifts == 0], h * 0 + scores.shifts, atol=1e-9)
    for ours, metric in [
        (scores.mse, metrics.mean_squared_error),
        (scores.rmse, metrics.root_mean_squared_error),
        (scores.mae, metrics.mean_absolute_error),
        (scores.r2, metrics.r2_score),
        (scores.explained, metrics.explained_variance_score),
    ]:
        np.testing.assert_allclose(metric(y, h, multioutput="raw_values"), ours, atol=1e-9)
    np.testing.assert_allclose(scores.rss, ((y - h) ** 2).sum(axis=0))
    assert scores.tss == pytest.approx(((data.y - predict(scores.mean, data.X)) ** 2).sum())


def test_the_perceptron_loss_is_not_the_zero_one_loss_with_a_tolerance():
    charged = losses(np.array([-2, 0.5, 1.3, 3]), tolerance=0.3)
    assert {name: values.tolist() for name, values in charged.items() if name != "log"} == {
        "zero-one": [1, 0, 0, 0],
        "tolerance": [1, 1, 0, 1],
        "perceptron": [2, 0, 0, 0],
        "hinge": [3, 0.5, 0, 0],
        "squared": pytest.approx([9, 0.25, 0.09, 4]),
        "absolute": pytest.approx([3, 0.5, 0.3, 2]),
    }


def test_the_log_loss_is_minus_the_log_of_the_right_class_probability():
    chances = stats.logistic.cdf(PREDICTIONS[::10])
    expected = [metrics.log_loss([1], [chance], labels=[0, 1]) for chance in chances]
    np.testing.assert_allclose(losses(PREDICTIONS[::10], tolerance=1)["log"], expected)


def test_jumps_are_drawn_upright():
    f, curves = loss_curves(tolerance=0.37)
    for name, count in (("zero-one", 1), ("tolerance", 2)):
        widths = np.diff(f)[np.diff(curves[name]) != 0]
        assert (widths < 1e-5).tolist() == [True] * count


@settings(max_examples=12)
@given(seeds, st.sampled_from([0, 0.37, 1]), st.booleans())
def test_the_outliers_fits_equal_a_linear_program_and_a_refit(seed, across, ties):
    data = simulate_houses(seed=seed)
    data = observe(np.round(data.values / 40)) if ties else data
    study = study_outlier(data, across=across)
    median = QuantileRegressor(alpha=0)

    def assert_least_absolute(theta, X, y):
        least = np.abs(y - median.fit(X, y).predict(X)).sum()
        assert np.abs(y - predict(theta, X)).sum() == pytest.approx(least)

    assert_least_absolute(study.absolute.plain, data.X, data.y)
    x = np.append(data.x, study.place)
    for stop in range(0, len(study.heights), 12):
        y = np.append(data.y, study.heights[stop])
        assert_least_absolute(study.absolute.thetas[stop], x[:, None], y)
        line = np.polyfit(x, y, 1)
        np.testing.assert_allclose(study.squared.thetas[stop], line[::-1], atol=1e-8)
        moved = np.polyval(line - np.polyfit(data.x, data.y, 1), study.place)
        assert study.squared.moved[stop] == pytest.approx(abs(moved), abs=1e-8)


def test_a_pointer_outside_the_range_places_the_outlier_at_its_edge():
    data = simulate_houses()
    heights = study_outlier(data, across=0).heights
    assert place_outlier(data, -1e9, 1e9) == (0, heights[-1])
    assert place_outlier(data, (data.x.min() + data.x.max()) / 2, 501) == (0.5, 500)
