"""The points, and the promise that no scored model learns from the rows that score it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from core.arrays import shuffled_folds
from core.data.columns import take_numbers
from core.data.dataset import Dataset, Kind
from core.regression.bias_variance import bootstrap_bundle
from core.regression.degrees import condense_split, study_degrees
from core.regression.learning_curve import grow_training_set, learning_curve
from core.regression.points import likely_x, likely_y, simulate_points, split_points
from core.regression.polynomial_ridge import study_ridge
from core.regression.polynomial_scores import score_degrees

_rng = np.random.default_rng(0)
_x = _rng.exponential(size=80)
RAW = pd.DataFrame({"x": np.where(np.arange(80) % 3, _x, np.nan), "y": _x + _rng.normal(size=80)})


def prepared(raw, column, step):
    def refit(train):
        return raw.assign(**{column: step(raw[column], raw[column][train])})

    kinds = dict.fromkeys(raw, Kind.NUMBER)
    data = Dataset(refit(np.ones(len(raw), bool)), kinds, learned=frozenset([column]), refit=refit)
    return split_points(take_numbers(data, ["x", "y"]), seed=0)


def filled(raw=RAW):
    return prepared(raw, "x", lambda values, seen: values.fillna(seen.mean()))


def misses(model, train, test):
    model = make_pipeline(SimpleImputer(), model).fit(RAW[["x"]].iloc[train], RAW.y.iloc[train])
    return model.predict(RAW[["x"]].iloc[test]) - RAW.y.iloc[test]


def pipeline_cv(points, *steps):
    train = RAW[~points.is_test]
    folds = PredefinedSplit(shuffled_folds(len(train), 5, seed=0))
    model = make_pipeline(SimpleImputer(), *steps)
    return ((cross_val_predict(model, train[["x"]], train.y, cv=folds) - train.y) ** 2).mean()


def test_test_and_cross_validation_errors_equal_a_pipeline_s():
    points = filled()
    study, missed = (
        study_degrees(points),
        misses(LinearRegression(), ~points.is_test, points.is_test),
    )
    assert study.test_mse[1] == pytest.approx((missed**2).mean())
    assert score_degrees(points, study.fits)[1].mae[1] == pytest.approx(missed.abs().mean())
    assert study.cv_mse[1] == pytest.approx(pipeline_cv(points, LinearRegression()), rel=1e-10)


def test_ridge_folds_refit_the_steps_and_the_scaling_and_scale_lambda():
    points = filled()
    ridge = study_ridge(condense_split(points), study_degrees(points), 1)
    expected = pipeline_cv(points, MinMaxScaler((-1, 1)), Ridge(alpha=2 * 3 * 0.8))
    assert ridge.cv_mse[ridge.lambdas == 3] == pytest.approx([expected], rel=1e-10)


def test_each_size_of_a_learning_curve_refits_the_steps():
    points = filled()
    study = study_degrees(points)
    growth = grow_training_set(points, study, seed=0)
    curve = learning_curve(growth, study, 1)
    for size, error in zip(curve.sizes[::6], curve.test_mse[::6], strict=True):
        missed = misses(LinearRegression(), growth.order[:size], points.is_test)
        assert error == pytest.approx((missed**2).mean(), rel=1e-9)


def test_bootstrap_curves_learn_nothing_from_the_test_rows():
    other = RAW.copy()
    other[filled().is_test] += 50
    ours, theirs = (
        bootstrap_bundle(filled(raw), max_degree=3, seed=0).curves(np.arange(3.0))[0]
        for raw in (RAW, other)
    )
    assert np.array_equal(ours, theirs)


def test_errors_keep_one_unit_when_each_fold_rescales_y():
    raw = RAW.assign(x=_x)
    scaled = prepared(raw, "y", lambda values, seen: (values - seen.mean()) / seen.std())
    plain = prepared(raw, "y", lambda values, seen: values)
    expected = study_degrees(plain).cv_mse[:6] / plain.train[1].var(ddof=1)
    assert study_degrees(scaled).cv_mse[:6] == pytest.approx(expected)


def test_simulated_test_points_stay_put_when_the_size_changes():
    few, many = (simulate_points("wave", size=size, noise=0.5, seed=1) for size in (8, 1000))
    assert np.array_equal(few.test, many.test)
    assert np.std(many.y - many.truth(many.x)) == pytest.approx(0.5, rel=0.05)


def test_default_columns_pass_over_flags_and_nearly_empty_columns():
    frame = pd.DataFrame({"age": _x, "grade": RAW.y.round(), "income": RAW.y})
    frame = frame.assign(rare=RAW.y.where(RAW.index < 12), churn=1.0 * (RAW.y > 1))
    data = Dataset(frame, dict.fromkeys(frame, Kind.NUMBER))
    assert likely_y(data, list(frame)) == "income"
    assert likely_x(data, "income", ["age", "grade", "rare", "churn"]) == "age"
    assert likely_x(data, "income", ["churn"]) == "churn"
