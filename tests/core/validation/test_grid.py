from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.errors import InputError
from core.regression.design import array_design
from core.validation.grid import SHARES, TEST, search_grid, set_aside
from core.validation.task import Task, simulate_patients


def sparse_task(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(63, 8))
    y = 10.0**seed * (2 * X[:, 0] - X[:, 1] + rng.normal(size=63))
    X[rng.uniform(size=X.shape) < 0.05] = np.nan
    return Task(array_design(X, y), groups=rng.integers(20, size=63) if seed else None)


def squares(task, train, held, value, p):
    """The held-out squared errors of scikit-learn's fit of J."""
    X, y, alpha = task.design.numbers, task.design.y, value * (2 - p)
    net = ElasticNet(alpha / train.sum(), l1_ratio=p / (2 - p), tol=1e-10)
    model = make_pipeline(SimpleImputer(), StandardScaler(), net if p else Ridge(alpha))
    return (model.fit(X[train], y[train]).predict(X[held]) - y[held]) ** 2


@pytest.mark.parametrize("seed", range(3))
def test_cells_and_the_test_error_equal_scikit_learns(seed):
    task = sparse_task(seed)
    grid, fold_of = search_grid(task, seed=seed), set_aside(task, seed=seed)
    rest = fold_of != TEST
    for share, stop in [grid.best, (0, 14), (2, 3), (5, 9)]:
        value, p, errors = grid.lambdas[stop], SHARES[share], []
        for held in fold_of == np.arange(5)[:, None]:
            train = rest & ~held
            errors += [*squares(task, train, held, value * train.sum() / rest.sum(), p)]
        assert grid.cv_mse[share, stop] == pytest.approx(np.mean(errors), rel=1e-3)
    assert grid.cv_mse[grid.best] == grid.cv_mse.min()
    final = squares(task, rest, ~rest, grid.lambdas[grid.best[1]], SHARES[grid.best[0]])
    assert (grid.test_mse, grid.test_rows) == (pytest.approx(final.mean(), rel=1e-4), len(final))
    assert grid.kept[-1, -1] == 0 < grid.kept[0, -1]


def test_nothing_is_tuned_against_the_test_rows():
    task = sparse_task(0)
    spoiled = task.design.y + 50 * (set_aside(task, seed=0) == TEST)
    grid = search_grid(task, seed=0)
    other = search_grid(Task(replace(task.design, y=spoiled)), seed=0)
    assert np.array_equal(other.cv_mse, grid.cv_mse)
    assert other.test_mse > 100 * grid.test_mse


def test_groups_stay_whole_in_the_test_rows_and_in_the_folds():
    task = simulate_patients(rows=100, visits=4, levels=("no", "yes"))
    fold_of = set_aside(task, seed=0)
    assert pd.Series(fold_of).groupby(task.groups).nunique().max() == 1
    assert set(fold_of) == {TEST, *range(5)}


def test_classes_are_fitted_as_the_positive_one_against_the_rest():
    X = np.random.default_rng(0).normal(size=(60, 3))
    codes = X.argmax(axis=1)
    classes = search_grid(Task(array_design(X, codes), ("a", "b", "c"), positive=2), seed=0)
    assert np.array_equal(
        classes.cv_mse, search_grid(Task(array_design(X, codes == 2)), seed=0).cv_mse
    )


def test_a_constant_target_is_refused():
    with pytest.raises(InputError, match="no penalty to choose"):
        search_grid(Task(array_design(np.eye(20), np.ones(20))), seed=0)
