"""The default comparison: beside a grid search for each model, and as a visitor waits for it."""

import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits

from benchmarks.tables import customers
from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.workbench import pipelines
from core.workbench.compare import compare_models
from core.workbench.problem import Problem
from scripts.browser import PROJECTOR, launch, serving, settle, visit


def rows() -> Iterator[Row | str]:
    with threadpool_limits(1):
        yield _beside_a_grid_search(1000, "income")
        yield _beside_a_grid_search(1000, "actual")
        yield _beside_a_grid_search(10_000, "actual")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, serving() as url:
        browser = launch(playwright)
        assert browser is not None, "The benchmark needs Chromium or Chrome."
        for at, size in enumerate((1000, 1000, 10_000, 100_000)):
            page, file = browser.new_page(viewport=PROJECTOR), Path(folder, "customers.csv")
            customers(size, seed=at).to_csv(file, index=False)
            visit(page, f"{url}/data")
            page.locator("input[type=file]").set_input_files(file)
            job = f"`/models`, {size:,} rows" + ", a server's first" * (at == 0)
            for result, seconds in zip(("first", "last"), _wait(page), strict=True):
                yield f"| {job}: {result} result | {1000 * seconds:,.0f} ms | | | | |"
            page.close()


def _beside_a_grid_search(size: int, target: str) -> Row:
    frame, found = customers(size), []
    ours = milliseconds(lambda: found.append(compare_models(frame, target=target)), repeats=3)
    problem, curves = found[0].problem, {}
    usual = milliseconds(lambda: curves.update(_grid_search(problem)), repeats=1)
    for name, result in found[0].results.items():
        np.testing.assert_allclose(result.curve, curves[name], rtol=0.01, err_msg=name)
    job = f"{len(curves)} models, {problem.target.task}, {size:,} rows, one core"
    return Row(job, ours, usual, "`GridSearchCV` for each", 2)


def _grid_search(problem: Problem) -> dict[str, FloatArray]:
    """Each model's squared error, by fold and setting."""
    classify, curves = bool(problem.target.levels), {}
    inside = "model__" if classify else "model__regressor__"
    for name, model in problem.models.items():
        search = GridSearchCV(
            pipelines.pipeline(model.estimator, problem.columns, 1, []),
            {inside + model.setting: model.grid} if model.setting else {},
            scoring="neg_brier_score" if classify else "neg_mean_squared_error",
            cv=problem.folds,
            refit=False,
        )
        with warnings.catch_warnings(action="ignore"):
            scores = pd.DataFrame(search.fit(problem.inputs, problem.truth).cv_results_)
        # scikit-learn halves the Brier score of two classes.
        curves[name] = -scores.filter(like="split").to_numpy().T * (2 if classify else 1)
    return curves


def _wait(page: Page) -> tuple[float, float]:
    """Seconds from the link on the data page until a model beside the baseline shows, and all."""
    link = page.get_by_test_id("stMain").get_by_role("link", name="Try models")
    link.wait_for(timeout=120_000)
    settle(page)
    start = time.perf_counter()
    link.click()
    page.locator(".player-plot .ytick").nth(1).wait_for(timeout=300_000)
    first = time.perf_counter() - start
    page.locator(".player-plot .ytick", has_text="Gradient boosting").wait_for(timeout=300_000)
    return first, time.perf_counter() - start
