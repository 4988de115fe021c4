from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from core.classification.logistic import fit_logistic
from core.classification.logistic_growth import grow_weights
from core.classification.logistic_penalty import LAMBDAS, fit_penalties
from core.classification.logistic_training import train_logistic
from core.classification.plane import one_against_rest, simulate_plane
from core.errors import InputError


def library(X, y, penalty=0):
    inverse = 1 / (2 * penalty) if penalty else np.inf
    return LogisticRegression(C=inverse, solver="newton-cholesky", tol=1e-12).fit(X, y)


def weights_of(model):
    return np.append(model.intercept_, model.coef_)


def standardised(X, like):
    return (X - like.mean(axis=0)) / like.std(axis=0, ddof=1)


def clouds(seed=0, *, size=150, noise=0.4):
    return simulate_plane("clouds", size=size, noise=noise, seed=seed)


def a_line_separates(X, y):
    """By linear programming: some weights put no row on the wrong side, and one on the right."""
    signed = np.column_stack([np.ones(len(X)), X]) * (2 * y - 1)[:, None]
    return linprog(-signed.sum(axis=0), -signed, np.zeros(len(X)), bounds=(-1, 1)).fun < -1e-7


@pytest.mark.parametrize("seed", range(5))
def test_the_default_fit_has_no_penalty_and_its_log_loss_is_scikit_learns(seed):
    X, y = clouds(seed).train
    fit, model = fit_logistic(X, y), library(X, y)
    assert [fit.intercept, *fit.coefficients] == pytest.approx(weights_of(model), abs=1e-7)
    assert -fit.log_likelihood == pytest.approx(log_loss(y, model.predict_proba(X)))
    assert fit.notices == ()


def test_the_penalty_is_scikit_learns_at_c_of_one_over_two_lambda():
    X, y = clouds().train
    scaled = standardised(X, X)
    expected = library(scaled, y, 3).decision_function(scaled)
    fit = fit_logistic(X, y, penalty=3)
    assert fit.intercept + X @ fit.coefficients == pytest.approx(expected)


def test_units_and_offsets_change_no_probability():
    X, y = clouds().train
    moved = fit_logistic(X * [1e-60, 1e6] + [0, 1e12], y)
    assert moved.coefficients * [1e-60, 1e6] == pytest.approx(fit_logistic(X, y).coefficients)


def test_a_far_row_on_its_own_side_changes_nothing():
    X, y = clouds().train
    fit = fit_logistic(np.vstack([X, [999_999, 0]]), [*y, 0])
    assert fit.coefficients == pytest.approx(fit_logistic(X, y).coefficients, rel=1e-4)
    assert not fit.separable


@pytest.mark.parametrize("tied", [False, True])
def test_separation_is_found_exactly_when_linear_programming_finds_it(tied):
    found = []
    for seed in range(60):
        X, y = clouds(seed, size=14).train
        X = X.round() if tied else X
        fit = fit_logistic(X, y)
        assert fit.separable == a_line_separates(X, y), seed
        assert fit.separable == any(notice.level == "warning" for notice in fit.notices)
        assert not fit_logistic(X, y, penalty=0.001).separable
        found.append(fit.separable)
    assert 5 < sum(found) < 55


def test_repeated_constant_and_missing_values_are_reported():
    X, y = clouds().train
    wide = np.column_stack([X, X[:, 1], np.full(len(X), 0.1)])
    wide[0, 0] = np.nan
    fit, (first, second) = fit_logistic(wide, y), fit_logistic(X[1:], y[1:]).coefficients
    assert fit.coefficients == pytest.approx([first, second / 2, second / 2, 0])
    assert "1 of 150" in str(fit.notices[0])
    assert "repeats others" in str(fit.notices[1])


@pytest.mark.parametrize(
    ("X", "y", "penalty", "cause"),
    [
        ([1, 2], [0, 1], 0, "a table of inputs"),
        ([[1], [2]], [1, 1], 0, "rows of both"),
        ([[1], [2]], [1, 2], 0, "0 and 1"),
        ([[1], [2]], ["no", "yes"], 0, "not numbers"),
        ([[1], [2]], [0, 1, 1], 0, "differ in length"),
        ([[1], [np.nan]], [0, 1], 0, "complete rows"),
        ([[1e300], [2]], [0, 1], 0, "too large"),
        ([[1], [2]], [0, 1], -1, "0 or more"),
    ],
)
def test_bad_input_is_told_its_cause(X, y, penalty, cause):
    with pytest.raises(InputError, match=cause):
        fit_logistic(X, y, penalty=penalty)


@pytest.mark.parametrize(("stochastic", "within"), [(False, 1e-3), (True, 0.06)])
@pytest.mark.parametrize("seed", range(3))
def test_gradient_steps_end_at_scikit_learns_answer_in_the_datas_units(stochastic, within, seed):
    plane = clouds(seed, noise=0.5)
    plane = replace(plane, points=plane.points * [3, 2] + 0.5)
    training = train_logistic(plane, stochastic=stochastic, rate=1, seed=seed)
    model = library(*plane.train)
    assert training.equations[-1] == pytest.approx(weights_of(model), abs=within)
    assert training.models.test.accuracy[-1] == pytest.approx(model.score(*plane.test), abs=0.011)
    assert (training.findings[0], training.findings[-1]) == ("start", "arrived")


def test_small_batch_steps_always_climb_and_huge_ones_overshoot():
    small, huge = (train_logistic(clouds(), stochastic=False, rate=r, seed=0) for r in (1, 100))
    assert (np.diff(small.models.train.log_likelihood) > 0).all()
    assert "overshoots" not in small.findings
    assert huge.findings[-1] == "overshoots"


def test_a_stochastic_step_moves_the_marked_point_towards_its_class():
    plane = clouds()
    training = train_logistic(plane, stochastic=True, rate=1, seed=0)
    for step in range(5):
        point = training.next_points[step]
        before, after = training.models.scores(point[None])[step : step + 2, 0]
        assert (after > before) == plane.classes[(plane.points == point).all(axis=1)].item()


def test_training_says_when_there_is_no_top_or_no_use():
    rings = simulate_plane("rings", size=150, noise=0.2, seed=0)
    for plane, finding in ((clouds(noise=0.1), "endless"), (rings, "no use")):
        assert train_logistic(plane, stochastic=False, rate=1, seed=0).findings[-1] == finding


@pytest.mark.parametrize("degree", [1, 3, 8])
def test_each_penalty_equals_scikit_learn_on_terms_scaled_by_the_training_points(degree):
    plane = simulate_plane("moons", size=100, noise=0.3, seed=degree)
    path, train = fit_penalties(plane, degree=degree, also=0.37), ~plane.is_test
    assert set(path.lambdas) == {*LAMBDAS, 0.37}
    inputs = standardised(plane.points, plane.points[train])
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(inputs)
    terms = standardised(terms, terms[train])
    for stop in (0, 8, 14, 25):
        model = library(terms[train], plane.train[1], path.lambdas[stop])
        assert path.models.weights[stop] == pytest.approx(weights_of(model), rel=1e-4, abs=1e-5)
        scores = model.decision_function(terms[~train])
        losses = np.logaddexp(0, np.where(plane.test[1], -scores, scores))
        assert path.models.test.log_loss[stop] == pytest.approx(losses.mean(), rel=1e-4)
    assert (np.diff(path.models.sizes) < 0).all()


def test_a_penalty_is_judged_only_on_enough_test_points():
    plane = simulate_plane("moons", size=150, noise=0.3, seed=0)
    path = fit_penalties(plane, degree=6)
    assert [path.findings[at] for at in (0, path.lowest, -1)] == ["overfits", "fits", "underfits"]
    few = replace(plane, is_test=np.arange(len(plane.points)) < 5)
    assert set(fit_penalties(few, degree=2).findings) == {"unclear"}


def test_separable_weights_grow_steadily_unless_a_penalty_stops_them():
    plane = clouds(size=30, noise=0.2)
    growth, (X, y) = grow_weights(plane, penalty=0.1), plane.train
    assert growth.separable
    assert np.diff(growth.free.sizes)[-10:].min() > 1
    expected = weights_of(library(standardised(X, X), y, 0.1))
    assert growth.models.weights[-1] == pytest.approx(expected)
    chances = growth.chances(growth.distances(X)[-1])[-1]
    assert log_loss(y, chances) == pytest.approx(growth.models.train.log_loss[-1])


def test_one_class_stands_against_the_rest():
    three = simulate_plane("three", size=30, noise=0.2, seed=0)
    plane = one_against_rest(three, "B", "others")
    assert plane.levels == ("others", "B")
    assert np.array_equal(plane.classes, three.classes == 1)
    assert one_against_rest(clouds(), "A", "others").levels == ("B", "A")
