import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.datasets import load_diabetes
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.errors import InputError
from core.listings.regularization import equivalent_estimator
from core.regression.design import MOST_FEATURES
from core.regression.regularization import fit_path

every_penalty = pytest.mark.parametrize("share", [0, 0.3, 1])


def rows(count=40, features=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(count, features)) * rng.uniform(0.5, 5, features) + 3
    return X, 7 + X[:, :3] @ [2, -1, 0.5][:features] + rng.normal(size=count)


@pytest.mark.parametrize(("share", "slope"), [(0, 8 / 6), (1, 7 / 4), (0.5, 7.5 / 5)])
def test_one_feature_by_hand(share, slope):
    x = np.array([[-1.0], [-1], [1], [1]])
    path = fit_path(x, 2 * x[:, 0] + 9, l1_share=share, lambdas=[1], standardize=False)
    assert [path.coefficients[0, 0], path.intercepts[0]] == pytest.approx([slope, 9])


def test_ridge_adds_two_lambda_to_the_diagonal_and_nothing_for_the_intercept():
    X, y = rows()
    A = np.column_stack([np.ones(len(y)), X])
    wanted = np.linalg.solve(A.T @ A + 2 * 5 * np.diag([0] + [1] * 6), A.T @ y)
    path = fit_path(X, y, l1_share=0, lambdas=[5], standardize=False)
    assert [path.intercepts[0], *path.coefficients[0]] == pytest.approx(wanted, rel=1e-10)


@every_penalty
@pytest.mark.parametrize("standardize", [True, False])
def test_the_call_that_is_shown_makes_the_same_predictions(share, standardize):
    X, y = rows()
    path = fit_path(X, y, l1_share=share, lambdas=[13], standardize=standardize)
    call = equivalent_estimator(13, l1_share=share, rows=len(y)).call(standardize=standardize)
    names = {"make_pipeline": make_pipeline, "StandardScaler": StandardScaler}
    model = eval(call, {**vars(linear_model), **names})
    (model[-1] if standardize else model).set_params(tol=1e-12)
    predictions = path.intercepts[0] + X @ path.coefficients[0]
    assert predictions == pytest.approx(model.fit(X, y).predict(X), abs=1e-4)
    assert path.train_mse[0] == pytest.approx(np.mean((predictions - y) ** 2))


@given(
    st.integers(6, 40), st.integers(1, 30), st.sampled_from([0, 0.1, 0.7, 1]), st.integers(0, 99)
)
def test_every_stop_meets_the_conditions_for_a_minimum(count, features, share, seed):
    X, y = rows(count, features, seed)
    path = fit_path(X, y, l1_share=share)
    theta, lam = path.standardised, path.lambdas[:, None]
    residuals = y - path.intercepts[:, None] - path.coefficients @ X.T
    slope = residuals @ ((X - X.mean(0)) / X.std(0)) - 2 * lam * (1 - share) * theta
    off = np.where(theta != 0, abs(slope - lam * share * np.sign(theta)), abs(slope) - lam * share)
    assert off.max() < 1e-4 * count * y.std()
    assert residuals.mean(axis=1) == pytest.approx(0, abs=1e-9)


@every_penalty
@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_the_usual_lambdas_are_short_and_run_from_nothing_to_least_squares(share, unit):
    X, y = rows()
    path = fit_path(X, y * unit, l1_share=share)
    assert (np.diff(path.lambdas) < 0).all()
    assert all(value == float(f"{value:.2g}") for value in path.lambdas)
    plain = np.linalg.lstsq(X - X.mean(0), y * unit)[0]
    assert path.coefficients[-1] == pytest.approx(plain, abs=0.05 * unit)
    assert abs(path.coefficients[0]).max() <= (0 if share else 0.03 * unit)


def test_lasso_is_exact_just_under_the_largest_lambda():
    X, y = load_diabetes(return_X_y=True)
    alphas, _, knots = linear_model.lars_path(X, y - y.mean(), method="lasso")
    lambdas = alphas[0] * len(y) * np.array([0.999, 0.99, 0.9, 0.1, 0.003])
    wanted = [np.interp(lambdas, alphas[::-1] * len(y), row[::-1]) for row in knots]
    path = fit_path(X, y, l1_share=1, lambdas=lambdas, standardize=False)
    assert path.coefficients == pytest.approx(np.transpose(wanted), rel=1e-5, abs=1e-9)


@every_penalty
def test_units_and_offsets_change_neither_the_fit_nor_who_is_kept(share):
    X, y = rows()
    units = np.array([1e9, 1e-9, 1, 1, 1e50, 1e-50])
    plain = fit_path(X, y, l1_share=share)
    moved = fit_path((X + 1e8) * units, y + 1e8, l1_share=share, lambdas=plain.lambdas)
    assert moved.coefficients * units == pytest.approx(plain.coefficients, abs=1e-6)
    assert moved.kept.tolist() == plain.kept.tolist()
    assert 0 < moved.coefficients[-1, 0] < 1e-4  # which a fixed cut-off would drop


def test_unstandardised_ridge_keeps_a_column_in_small_units():
    X = np.column_stack([np.arange(1, 7) * 1e8, [0.01, 0.04, 0.02, 0.05, 0.01, 0.03]])
    path = fit_path(X, X @ [1e-8, 100], l1_share=0, lambdas=[1e-12], standardize=False)
    assert path.coefficients[0] == pytest.approx([1e-8, 100], rel=1e-7)


@every_penalty
def test_no_penalty_gives_the_shortest_least_squares_fit(share):
    X, y = rows(8, 20)
    path = fit_path(X, y, l1_share=share, lambdas=[0], standardize=False)
    assert path.coefficients[0] == pytest.approx(np.linalg.pinv(X - X.mean(0), 1e-10) @ y)


@given(st.integers(0, 999))
def test_of_exact_twins_lasso_keeps_one_and_elastic_net_shares(seed):
    X, y = rows(features=1, seed=seed)
    assert fit_path(np.hstack([X, X]), y, l1_share=1).kept.max() == 1
    shared = fit_path(np.hstack([X, X]), y, l1_share=0.5, lambdas=[5]).coefficients[0]
    assert shared[0] == pytest.approx(shared[1], rel=1e-3)


@pytest.mark.parametrize(("standardize", "dropped"), [(True, [6, 7]), (False, [0, 7])])
def test_lasso_leaves_no_crumbs_on_a_repeated_column(standardize, dropped):
    X, y = rows()
    X = np.column_stack([X, 5 - 3 * X[:, 0], X[:, 1]])
    path = fit_path(X, y, l1_share=1, standardize=standardize)
    assert not path.coefficients[:, dropped].any()
    Z = StandardScaler(with_std=standardize).fit_transform(X)
    model = linear_model.Lasso(path.lambdas[40] / len(y), tol=1e-12).fit(Z, y)
    assert path.intercepts[40] + X @ path.coefficients[40] == pytest.approx(model.predict(Z))


@every_penalty
def test_a_constant_or_empty_column_gets_exactly_zero(share):
    X, y = rows()
    X[:, 1], X[:, 2] = 0.1, np.nan
    assert not fit_path(X, y, l1_share=share).coefficients[:, 1:3].any()


def test_gaps_are_filled_or_left_out_and_reported():
    X, y = rows()
    X[3, 0], X[4, 0], y[0] = np.nan, np.inf, np.nan
    given_X, path = X.copy(), fit_path(X, y, l1_share=0, lambdas=[1])
    np.testing.assert_array_equal(X, given_X)
    X[3:5, 0] = np.delete(X[:, 0], [0, 3, 4]).mean()
    wanted = fit_path(X[1:], y[1:], l1_share=0, lambdas=[1])
    assert path.coefficients == pytest.approx(wanted.coefficients)
    assert [notice.values["count"] for notice in path.notices] == [1, 2]


def test_a_solver_that_does_not_settle_says_so_in_a_notice_alone():
    X, _ = rows(features=2)
    near = np.column_stack([X[:, 0], X[:, 0] + 1e-3 * X[:, 1]])
    with warnings.catch_warnings(action="error"):
        (notice,) = fit_path(near, X[:, 1], l1_share=1, lambdas=[1e-6]).notices
    assert notice.level == "warning"
    assert "did not settle" in str(notice)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"l1_share": 1.5}, "from 0 to 1"),
        ({"lambdas": [-1]}, "0 or more"),
        ({"lambdas": [np.nan]}, "finite"),
        ({"lambdas": []}, "at least one"),
        ({"y": np.full(40, 0.1)}, "same value"),
        ({"y": np.full(40, np.nan)}, "No row"),
        ({"y": np.ones(39)}, "one row of features"),
        ({"X": np.ones((40, 2))}, "No feature varies"),
        ({"X": np.ones((40, 0))}, "at least one column"),
        ({"X": np.ones((40, MOST_FEATURES + 1))}, "more than 300 features"),
        ({"X": rows()[0] * 1e200}, "too large"),
        ({"X": rows()[0] * 1e-90, "standardize": False}, "too far apart"),
        ({"X": [["a"]] * 40}, "not numbers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    X, y = rows()
    with pytest.raises(InputError, match=cause):
        fit_path(**{"X": X, "y": y, "l1_share": 1, **change})
