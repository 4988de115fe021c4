from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.data.columns import likely_group
from core.data.dataset import Dataset, Kind
from core.data.tables import read_table
from core.errors import InputError
from core.regression.design import array_design
from core.validation import task as tasks
from core.validation.grid import search_grid
from core.validation.rounds import LAMBDA, line_up, run_rounds
from core.validation.schemes import SCHEMES, deal_rows
from core.validation.spread import MOST_REFITTED_ROWS, MOST_ROWS, reshuffle
from core.validation.task import Task


def random_task(seed, classes):
    """Gaps, a constant column, mixed units and uneven groups."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(40, 90), 4))
    y = X[:, 0] + rng.normal(size=len(X))
    if classes:
        y = np.searchsorted(np.quantile(y, np.linspace(0.5, 1, classes)[:-1]), y)
    X = X * [1e6, 1e-3, 1, 0] + [0, 0, 1e4, 0.1]
    X[rng.uniform(size=X.shape) < 0.1] = np.nan
    return Task(array_design(X, y), tuple("abcd"[:classes]), 1, rng.integers(12, size=len(X)))


def patients(visits):
    return tasks.simulate_patients(rows=100, visits=visits, levels=("no", "yes"))


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_scores_equal_those_of_a_scikit_learn_pipeline(scheme, classes):
    task = random_task(len(scheme), classes)
    rounds, X, y = run_rounds(task, scheme, seed=1), task.design.numbers, task.design.y
    model = (RidgeClassifier if classes else Ridge)(alpha=2 * LAMBDA)
    scoring = "accuracy" if classes else "neg_root_mean_squared_error"

    def scores(last):
        pipeline = make_pipeline(SimpleImputer(), StandardScaler(), last)
        folds = PredefinedSplit(rounds.fold_of)
        return np.abs(cross_val_score(pipeline, X, y, cv=folds, scoring=scoring))

    assert rounds.scores == pytest.approx(scores(model))
    dummy = DummyClassifier() if classes else DummyRegressor()
    assert rounds.baseline == pytest.approx(scores(dummy).mean())
    assert rounds.running[-1] == pytest.approx(rounds.scores.mean())


@pytest.mark.parametrize("seed", range(10))
def test_each_scheme_keeps_its_promise(seed):
    task = random_task(seed, 3)
    rows = np.arange(len(task.design.y))
    dealt = {scheme: deal_rows(task, rows, scheme, seed=seed) for scheme in SCHEMES}
    for scheme, folds in {"five": 5, "ten": 10, "stratified": 5}.items():
        sizes = np.bincount(dealt[scheme])
        assert len(sizes) == folds
        assert np.ptp(sizes) <= 1
    assert np.array_equal(dealt["holdout"] == 0, dealt["five"] == 0)
    assert set(dealt["holdout"]) == {-1, 0}
    assert np.ptp(pd.crosstab(task.design.y, dealt["stratified"]).to_numpy(), axis=1).max() <= 1
    assert pd.Series(dealt["grouped"]).groupby(task.groups).nunique().max() == 1


def test_folds_are_shuffled_and_a_number_is_stratified_by_its_tenths():
    task, rows = Task(array_design(np.ones((100, 1)), np.arange(100.0) ** 3)), np.arange(100)
    assert len(set(deal_rows(task, rows, "five", seed=0)[:20])) > 2
    first, second = (deal_rows(task, rows, "stratified", seed=seed) for seed in (0, 1))
    assert (pd.crosstab(rows // 10, first).to_numpy() == 2).all()
    assert not np.array_equal(first, second)


def test_rounds_count_the_class_and_the_groups_on_both_sides():
    assert run_rounds(patients(1), "stratified", seed=0).make_up.tolist() == [5] * 5
    task = patients(4)
    assert not run_rounds(task, "grouped", seed=0).shared.any()
    rounds = run_rounds(task, "five", seed=0)
    held = rounds.fold_of == 2
    assert rounds.shared[2] == len(set(task.groups[held]) & set(task.groups[~held])) > 0
    order = line_up(task, rounds, 100)
    assert np.count_nonzero(np.diff(task.groups[order])) == 24
    assert (np.diff(task.design.y[order]) >= 0).all()


def test_the_spread_starts_from_the_rounds_and_finds_the_leak_between_visits():
    task = patients(4)
    spread = reshuffle(task, seed=3)
    first = [run_rounds(task, scheme, seed=3).scores.mean() for scheme in SCHEMES]
    assert spread.scores[:, 0] == pytest.approx(first)
    assert spread.deviation("five", 1) is None
    assert spread.deviation("five", 9) == pytest.approx(pd.Series(spread.scores[1, :9]).std())
    assert spread.flatters(30)
    assert not reshuffle(replace(patients(1), groups=np.arange(100) // 2), seed=0).flatters(30)


def test_a_large_table_is_sampled_and_says_so():
    X = np.random.default_rng(0).normal(size=(MOST_REFITTED_ROWS + 1, 1))
    task = Task(array_design(X, X[:, 0]))
    assert f"{MOST_ROWS:,} of the 50,001" in str(reshuffle(task, seed=0).notices[0])
    assert run_rounds(task, "five", seed=0).sizes.sum() == len(X)
    learning = Task(replace(task.design, refit=lambda train: task.design))
    with pytest.raises(InputError, match="at most 50,000 rows"):
        reshuffle(learning, seed=0)


@pytest.mark.parametrize("kind", [Kind.NUMBER, Kind.CATEGORY])
def test_a_step_that_memorises_the_target_is_refitted_in_every_round(kind):
    y = pd.Series(np.random.default_rng(0).integers(2, size=200).astype(float))
    target = (y.astype(str).astype("category") if kind is Kind.CATEGORY else y).mask(y.index < 9)

    def refit(train):
        return pd.DataFrame({"memory": y.where(train, 0.5), "y": target})

    kinds = {"memory": Kind.NUMBER, "y": kind}
    data = Dataset(refit(np.ones(200, bool)), kinds, learned=frozenset({"memory"}), refit=refit)
    honest = tasks.table_task(data, "y", ["memory"], None)
    leaky = tasks.table_task(Dataset(data.frame, kinds), "y", ["memory"], None)
    assert run_rounds(leaky, "five", seed=0).scores.min() == 1
    assert run_rounds(honest, "five", seed=0).scores.mean() < 0.65
    assert search_grid(leaky, seed=0).test_mse < 0.01
    grid = search_grid(honest, seed=0)
    assert min(grid.test_mse, grid.cv_mse.min()) > 0.2


@pytest.mark.parametrize("who", [lambda n: n, lambda n: f"P{n:03}"])
def test_a_repeating_identifier_names_the_groups_and_is_no_feature(who):
    lines = [f"{at},{who(at // 4)},{at % 7},{'' if at == 5 else at % 11}" for at in range(80)]
    data = read_table("\n".join(["id,patient_id,dose,y", *lines]).encode(), "visits.csv")
    assert tasks.likely_target(data) == "y"
    assert likely_group(data, "y") == "patient_id"
    assert tasks.likely_features(data, "y", "patient_id") == ["dose"]
    task = tasks.table_task(data, "y", ["dose"], "patient_id")
    assert np.array_equal(task.groups, np.delete(np.arange(80) // 4 + 1, 5))


def test_one_group_and_an_unknown_scheme_are_refused():
    task = replace(patients(4), groups=np.zeros(100, dtype=int))
    with pytest.raises(InputError, match="too few groups"):
        run_rounds(task, "grouped", seed=0)
    with pytest.raises(InputError, match="not six"):
        run_rounds(task, "six", seed=0)
