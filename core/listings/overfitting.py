"""The scripts of polynomial overfitting."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import IntArray
from ..regression.degrees import DegreeStudy
from ..regression.points import TEST_POINTS, Points
from .script import PREPARED_ONCE, DataFile, Script, compose

_TRUTHS = {
    "wave": "np.sin(2 * np.pi * x)",
    "line": "2 * x - 1",
    "parabola": "8 * (x - 0.5) ** 2 - 1",
    "peak": "2 / (1 + 100 * (x - 0.5) ** 2) - 1",
    "step": "np.where(x < 0.5, -0.8, 0.8)",
}
_PLAIN = """def fit(rows):
    # Legendre's polynomials give the same curve as 1, x, x², …, with far less rounding error.
    return np.polynomial.Legendre.fit(x[rows], y[rows], deg={degree})"""
_RIDGE = """from sklearn.linear_model import Ridge
def fit(rows):
    def powers(at):  # u, u², …, where u runs from -1 to 1 over the fitted rows
        u = 2 * (at - x[rows].min()) / np.ptp(x[rows]) - 1
        return u[:, None] ** np.arange(1, {degree} + 1)

    penalty = {penalty!r} * len(rows) / len(train)  # λ, of which a fold takes its share
    model = Ridge(alpha=2 * penalty, solver="svd").fit(powers(x[rows]), y[rows])
    return lambda at: model.predict(powers(at))"""
_ERRORS = """curve = fit(train)
print(f"Training error: {np.mean((curve(x[train]) - y[train]) ** 2):.6g}")
print(f"Test error: {np.mean((curve(x[test]) - y[test]) ** 2):.6g}")"""
_SCORES = """from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
actual, predicted = y[test], fit(train)(x[test])
print(f"Test MSE: {mean_squared_error(actual, predicted):.6g}")
print(f"Test RMSE: {mean_squared_error(actual, predicted) ** 0.5:.6g}")
print(f"Test MAE: {mean_absolute_error(actual, predicted):.6g}")
print(f"Test R²: {r2_score(actual, predicted, force_finite=False):.6g}")"""


@dataclass(frozen=True, eq=False)
class Origin:
    points: Points
    seed: int
    recipe: Mapping[str, Any] | None  # what `simulate_points` makes exactly these points from


def degree_script(origin: Origin, study: DegreeStudy, degree: int, penalty: float = 0) -> Script:
    fit = (_RIDGE if penalty and degree else _PLAIN).format(degree=degree, penalty=penalty)
    folds = len(study.folds)
    validating = f"""fold = np.random.default_rng({origin.seed}).permutation(len(train)) % {folds}
misses = []
for k in range({folds}):
    used, held = train[fold != k], train[fold == k]
    misses.extend(fit(used)(x[held]) - y[held])
print(f"Cross-validation error: {{np.mean(np.square(misses)):.6g}}")"""
    defined = bool(penalty) or not np.isnan(study.cv_mse[degree])
    return _script(origin, fit, _ERRORS, validating * defined)


def scores_script(origin: Origin, degree: int) -> Script:
    return _script(origin, _PLAIN.format(degree=degree), _SCORES)


def growth_script(origin: Origin, order: IntArray, size: int, degree: int) -> Script:
    """The fit to the first `size` training rows, which join in this `order`."""
    points = origin.points
    rows = np.concatenate([order, np.flatnonzero(points.is_test)])
    ordered = Points(points.x[rows], points.y[rows], points.is_test[rows], refit=points.refit)
    first = f"train = train[:{size}]  # the file has them in the order in which they join"
    return _script(Origin(ordered, origin.seed, None), first, _PLAIN.format(degree=degree), _ERRORS)


def _script(origin: Origin, *blocks: str) -> Script:
    points, recipe, file = origin.points, origin.recipe, None
    if recipe:
        loading = f"""rng = np.random.default_rng({recipe["seed"]})
def draw(count):
    x = (np.arange(count) + rng.uniform(size=count)) / count
    return x, {_TRUTHS[recipe["truth"]]} + {recipe["noise"]!r} * rng.normal(size=count)

x, y = np.hstack([draw({TEST_POINTS}), draw({recipe["size"]})])
test, train = np.split(np.arange(len(x)), [{TEST_POINTS}])"""
    else:
        columns = [points.x, points.y, points.is_test.astype(int)]
        file = DataFile("overfitting.csv", ["x", "y", "is_test"], lambda: columns)
        loading = f"""{file.reading}
x, y, is_test = table.to_numpy().T
test, train = np.flatnonzero(is_test == 1), np.flatnonzero(is_test == 0)"""
    notices = (PREPARED_ONCE,) if points.refit else ()
    return Script(compose("import numpy as np", loading, *blocks), file, notices)
