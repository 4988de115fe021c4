"""The grid over λ and p, and the leak at every number of columns, beside scikit-learn."""

from collections.abc import Iterator

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, validation_curve
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Row, milliseconds
from core.regression.sparse_truth import simulate_design
from core.validation.grid import SHARES, TEST, search_grid, set_aside
from core.validation.leak import MOST_KEPT, cross_validate
from core.validation.schemes import FOLDS
from core.validation.task import Task


def rows() -> Iterator[Row]:
    yield _grid(100)
    yield _grid(20_000)
    yield _leak(60, 5000)


def _grid(size: int) -> Row:
    design = simulate_design(rows=size, features=20, relevant=4, noise=1.5, twins=None, seed=0)
    task = Task(design)
    grid, fold_of = search_grid(task, seed=0), set_aside(task, seed=0)
    rest = fold_of != TEST
    models = [
        ElasticNet(value * (2 - p) / rest.sum(), l1_ratio=p / (2 - p), tol=1e-6)
        if p
        else Ridge(2 * value * (FOLDS - 1) / FOLDS)
        for p in SHARES
        for value in grid.lambdas
    ]
    search = GridSearchCV(
        Pipeline([("scale", StandardScaler()), ("model", Ridge())]),
        {"model": models},
        cv=PredefinedSplit(fold_of[rest]),
        scoring="neg_mean_squared_error",
    )
    usual = milliseconds(lambda: search.fit(design.numbers[rest], design.y[rest]), repeats=1)
    errors = -search.cv_results_["mean_test_score"]
    np.testing.assert_allclose(grid.cv_mse.ravel(), errors, rtol=1e-3)
    job = f"Grid of {len(models)} pairs of λ and p, {FOLDS} folds, {size:,} rows"
    return Row(job, milliseconds(lambda: search_grid(task, seed=0)), usual, "`GridSearchCV`")


def _leak(size: int, columns: int) -> Row:
    X = np.random.default_rng(0).normal(size=(size, columns))
    heads, fold_of = np.arange(size) % 2 == 0, np.arange(size) % FOLDS
    model, results = make_pipeline(SelectKBest(), NearestCentroid()), []
    options = {"param_name": "selectkbest__k", "param_range": range(1, MOST_KEPT + 1)}

    def usual() -> None:
        results.append(validation_curve(model, X, heads, cv=PredefinedSplit(fold_of), **options))

    taken = milliseconds(usual, repeats=1)
    accuracy = cross_validate(X, heads, fold_of, leak=False).accuracy
    np.testing.assert_allclose(accuracy, results[0][1].mean(axis=1))
    ours = milliseconds(lambda: cross_validate(X, heads, fold_of, leak=False))
    job = f"Keeping 1-{MOST_KEPT} of {columns:,} columns inside {FOLDS} folds, {size} rows"
    return Row(job, ours, taken, "`validation_curve`")
