"""Tables as features, and their cross-validation, against a scikit-learn pipeline per fold."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from core.arrays import shuffled_folds
from core.data.dataset import Dataset, Kind
from core.errors import InputError
from core.regression import row_sums
from core.regression.design import (
    MOST_FEATURES,
    MOST_LEVELS,
    Feature,
    array_design,
    likely_columns,
    table_design,
    usable_columns,
)
from core.regression.penalty_study import including, split_design, study_penalty

LAMBDAS = [40, 6, 0.9]


def dataset(frame, kinds=(), **more):
    words = [name for name in frame if frame[name].dtype.kind in "OT"]
    found = {name: Kind.CATEGORY if name in words else Kind.NUMBER for name in frame}
    return Dataset(frame.astype(dict.fromkeys(words, "category")), found | dict(kinds), **more)


def messy(rows=63, seed=0):
    rng = np.random.default_rng(seed)
    a, b, c = rng.normal(size=(3, rows))
    town, paid = rng.choice(["east", "north", "south"], rows), rng.choice(["no", "yes"], rows)
    y = 1e6 + 2 * a - b + 3 * (town == "east") + (paid == "yes") + rng.normal(size=rows)
    frame = pd.DataFrame(
        {"town": town, "gappy": a * 50, "far": b + 1e7, "both": c - 1e6, "paid": paid, "y": y}
    )
    for name in ("gappy", "both", "town"):
        frame.loc[rng.uniform(size=rows) < 0.2, name] = None
    # Each of these is constant, empty or unseen in the fold that holds row 0 out.
    frame["lone"], frame["bare"] = 0.1, np.nan
    frame.loc[0, ["lone", "bare", "town"]] = 9.0, 4.0, "west"
    return frame


def pipeline_errors(frame_for, share, *, standardize=True, folds=5):
    """(fold, λ) held-out errors, and the folds' sizes."""
    everything = frame_for(slice(None))
    rows = len(everything)
    fold_of, errors = shuffled_folds(rows, folds, seed=0), np.empty((folds, len(LAMBDAS)))
    for fold in range(folds):
        train = fold_of != fold
        X = frame_for(train)
        X, y = X.drop(columns="y"), X["y"]
        numbers = list(X.select_dtypes("number"))
        encoder = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
        filler = SimpleImputer(keep_empty_features=True)
        prepare = make_pipeline(
            make_column_transformer((filler, numbers), remainder=encoder),
            StandardScaler(with_std=standardize),
        )
        used, held = prepare.fit_transform(X[train]), prepare.transform(X[~train])
        for at, value in enumerate(LAMBDAS):
            model = Ridge(alpha=2 * value * train.mean())
            if share:
                ratio = share / (2 - share)
                model = ElasticNet(value * (2 - share) / rows, l1_ratio=ratio, tol=1e-10)
                model.set_params(max_iter=100_000)
            errors[fold, at] = np.mean((model.fit(used, y[train]).predict(held) - y[~train]) ** 2)
    return errors, np.bincount(fold_of)


def study_of(data, share, *, lambdas=LAMBDAS, **options):
    design = table_design(data, "y", [name for name in data.frame if name != "y"])
    return study_penalty(split_design(design, **options), l1_share=share, lambdas=lambdas)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_errors_equal_a_pipeline_fitted_in_each_fold(share, standardize):
    frame = messy()
    errors, sizes = pipeline_errors(lambda _: frame, share, standardize=standardize)
    study = study_of(dataset(frame), share, standardize=standardize)
    mean, close = sizes @ errors / sizes.sum(), 1e-4 if share else 1e-8
    assert study.cv_mse == pytest.approx(mean, rel=close)
    spread = np.sqrt(sizes @ (errors - mean) ** 2 / sizes.sum() / 4)
    assert study.cv_se == pytest.approx(spread, rel=10 * close)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
def test_a_nearly_perfect_fit_has_its_small_error_right():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 1)) + 0.1 * rng.normal(size=(60, 3))
    frame = pd.DataFrame(x).add_prefix("x").assign(y=1000 * x.sum(axis=1))
    errors, sizes = pipeline_errors(lambda _: frame, 1)
    assert study_of(dataset(frame), 1).cv_mse == pytest.approx(sizes @ errors / 60, rel=0.01)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@settings(max_examples=10)
@given(st.integers(40, 90), st.integers(2, 4), st.integers(3, 30), st.integers(0, 99))
def test_sums_made_in_pieces_of_any_size_equal_the_pipeline(rows, folds, piece, seed):
    frame = messy(rows, seed)
    errors, sizes = pipeline_errors(lambda _: frame, 0, folds=folds)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(row_sums, "_ROWS_AT_ONCE", piece)
        study = study_of(dataset(frame), 0, folds=folds)
    assert study.cv_mse == pytest.approx(sizes @ errors / rows, rel=1e-7)


def test_a_wild_held_out_value_does_not_reach_the_training_sums():
    X = np.random.default_rng(0).normal(size=(50, 2))
    wild = X.copy()
    wild[0, 0] = 1e15
    fold = shuffled_folds(50, 5, seed=0)[0]
    plain, other = (split_design(array_design(v, X.sum(1))).folds[fold].train for v in (X, wild))
    np.testing.assert_array_equal(other.gram, plain.gram)


def test_a_learned_column_is_refitted_on_each_folds_training_rows():
    rng = np.random.default_rng(0)
    y, group = rng.normal(size=200), pd.Series(np.arange(200) // 2)
    y[[3, 50]] = np.nan
    has_y = np.isfinite(y)

    def prepared(train):
        """Each group's mean y: a perfect leak, unless it is learned from the training rows."""
        means = group.map(pd.Series(y)[train].groupby(group[train]).mean()).fillna(0)
        side = pd.Categorical(np.where(means > 0, "high", "low"))
        return pd.DataFrame({"mean": means, "side": side, "y": y})

    def on_rows_with_y(train):
        marked = np.zeros(200, dtype=bool)
        marked[np.flatnonzero(has_y)[train]] = True
        return prepared(marked)[has_y]

    frame = prepared(has_y)
    honest = study_of(dataset(frame, learned=frozenset({"mean", "side"}), refit=prepared), 0)
    errors, sizes = pipeline_errors(on_rows_with_y, 0)
    assert honest.cv_mse == pytest.approx(sizes @ errors / sizes.sum(), rel=1e-9)
    assert honest.lowest > np.nanvar(y) > 1.5 * study_of(dataset(frame), 0).lowest


def test_columns_that_were_not_learned_need_no_refit():
    data = dataset(messy(), learned=frozenset({"far"}), refit=lambda train: messy())
    assert table_design(data, "y", ["gappy", "town"]).refit is None
    assert table_design(data, "far", ["gappy"]).refit is not None


def test_a_refit_that_loses_the_target_is_refused():
    data = dataset(messy(), learned=frozenset({"y"}), refit=lambda _: messy().assign(y=np.nan))
    with pytest.raises(InputError, match="Refitted"):
        split_design(table_design(data, "y", ["far"]))


def test_the_two_choices_follow_their_definitions():
    study = study_of(dataset(messy()), 1, lambdas=None)
    lambdas, best = study.path.lambdas, np.argmin(study.cv_mse)
    good = study.cv_mse <= study.cv_mse[best] + study.cv_se[best]
    assert (study.best, study.simplest) == (lambdas[best], lambdas[good].max())
    assert study.simplest > study.best
    assert study.diagnoses[0] == "too strong"
    assert [d == "about right" for d in study.diagnoses] == good.tolist()


def test_a_typed_lambda_becomes_an_exact_stop_and_moves_no_choice():
    study = study_of(dataset(messy()), 0.5, lambdas=None)
    more, alone = including(study, 3.14159), study_of(dataset(messy()), 0.5, lambdas=[3.14159])
    stop = more.stop(3.14159)
    assert (np.diff(more.path.lambdas) < 0).all()
    assert more.path.coefficients[stop] == pytest.approx(alone.path.coefficients[0])
    assert (more.cv_mse[stop], more.cv_se[stop]) == (alone.cv_mse[0], alone.cv_se[0])
    assert np.delete(more.cv_mse, stop).tolist() == study.cv_mse.tolist()
    assert (more.best, more.simplest) == (study.best, study.simplest)
    assert including(study, study.best) is study


def test_few_rows_are_refused_or_get_a_fold_each():
    design = array_design(np.eye(6)[:, :2], np.arange(6))
    assert [fold.held_rows for fold in split_design(design, folds=10).folds] == [1] * 6
    with pytest.raises(InputError, match="2 folds"):
        split_design(design, folds=1)
    with pytest.raises(InputError, match="at least 5"):
        split_design(array_design(np.eye(4), np.arange(4)))


def test_categories_dates_and_gaps_become_features():
    frame = pd.DataFrame(
        {
            "two": ["a", "b", "a", "c"],
            "gaps": ["p", None, "q", "q"],
            "day": pd.to_datetime(["1970-01-03", None, "1970-01-05", "1970-01-06"]),
            "y": [1, 2, 3, np.nan],
        }
    )
    design = table_design(dataset(frame, {"day": Kind.DATE}), "y", ["two", "gaps", "day"])
    assert design.features == (
        Feature("day", "date"),
        Feature("two", "level", "b"),
        Feature("gaps", "level", "p"),
        Feature("gaps", "level", "q"),
        Feature("gaps", "missing"),
    )
    wanted = [[2, 0, 1, 0, 0, 1], [np.nan, 1, 0, 0, 1, 2], [4, 0, 0, 1, 0, 3]]
    np.testing.assert_array_equal(design.block(np.arange(3)), wanted)


def test_the_rare_values_of_a_large_category_share_a_feature():
    common = [f"z{at:02}" for at in range(MOST_LEVELS)]
    frame = pd.DataFrame({"code": [f"c{at}" for at in range(3000)] + common * 2}).assign(y=1.0)
    design = table_design(dataset(frame), "y", ["code"])
    assert [feature.level for feature in design.features] == [*common, ""]
    assert design.block(np.arange(len(frame))).sum(axis=0)[:-1].tolist() == [2] * 20 + [3000]
    assert "share one" in str(design.notices[0])


def test_likely_columns_leave_out_names_text_and_nearly_empty_ones():
    frame = messy().assign(
        id=np.arange(63), name=[f"n{at}" for at in range(63)], note=["a", "b", "c"] * 21
    )
    frame.loc[1, "bare"] = 5
    data = dataset(frame, {"id": Kind.IDENTIFIER, "note": Kind.TEXT})
    likely = likely_columns(data, "y")
    assert likely == ["town", "gappy", "far", "both", "paid", "lone"]
    assert set(usable_columns(data, "y")) - set(likely) == {"bare", "name"}


def test_too_many_features_are_refused_and_never_the_default():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.choice(list("abcdefghij"), (200, 40))).add_prefix("c")
    data = dataset(frame.assign(y=rng.normal(size=200)))
    assert len(table_design(data, "y", likely_columns(data, "y")).features) == MOST_FEATURES
    with pytest.raises(InputError, match="more than 300 features"):
        table_design(data, "y", list(frame))
