"""One fold, prepared once, and a whole grid of settings fitted on it for the price of few."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import sklearn
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from ..arrays import BoolArray, FloatArray
from . import pipelines, scoring
from .lineage import Steps
from .models import Model
from .pipelines import Columns


@dataclass(frozen=True, eq=False)
class Fold:
    train: FloatArray  # (row, feature)
    taught: np.ndarray  # the target of those rows
    asked: FloatArray  # the validation rows, then the training rows that are scored


def take_steps(steps: Steps, frame: pd.DataFrame, train_rows: int) -> pd.DataFrame:
    """`frame` after the table's own steps, which learn from its first rows alone."""
    train = np.arange(len(frame)) < train_rows
    for formulas in steps:
        made = {formula.name: formula.values(frame, train) for formula in formulas}
        frame = pd.DataFrame(dict(frame.items()) | made)
    return frame


def prepare_fold(
    frame: pd.DataFrame, taught: np.ndarray, steps: Steps, columns: Columns, degree: int
) -> Fold:
    """`frame` holds the training rows, one for each of `taught`, then the validation rows."""
    frame, count = take_steps(steps, frame, len(taught)), len(taught)
    preparation = pipelines.preparation(columns, degree)
    train = preparation.fit_transform(frame.iloc[:count])
    scored = train[scoring.some_of(np.arange(count))]
    return Fold(train, taught, np.vstack([preparation.transform(frame.iloc[count:]), scored]))


def answers(model: BaseEstimator, rows: object, classes: list[object]) -> FloatArray:
    """A column for each class, though the model may not have met them all; or one of numbers."""
    if not classes:
        return model.predict(rows)[:, None]
    shares = pd.DataFrame(model.predict_proba(rows), columns=model.classes_)
    return shares.reindex(columns=classes, fill_value=0.0).to_numpy()


def fit_grid(model: Model, fold: Fold, width: int) -> tuple[FloatArray, BoolArray]:
    """What the model's pipeline would answer at each setting, and whether that fit converged.

    The answers are (setting, asked row, `width`).
    """
    found = np.zeros((len(model.grid), len(fold.asked), width))
    converged, scaler = np.ones(len(model.grid), dtype=bool), StandardScaler()
    if width > 1:
        seen, taught = np.unique(fold.taught, return_inverse=True)
        if len(seen) == 1:
            found[..., seen] = 1
            return found, converged
    else:
        seen, taught = np.array([0]), scaler.fit_transform(fold.taught[:, None])[:, 0]
    shared = _SHARED.get(model.setting or "", _one_by_one)
    with (
        sklearn.config_context(skip_parameter_validation=True),
        warnings.catch_warnings(record=True, action="always") as caught,
    ):
        for at, each in enumerate(shared(model, replace(fold, taught=taught), width > 1)):
            found[at][:, seen] = each.reshape(len(each), -1)
            converged[at] = ConvergenceWarning not in [warning.category for warning in caught]
            caught.clear()
    if not np.isfinite(found).all():
        raise FloatingPointError("The predictions overflowed.")
    return (found if width > 1 else found * scaler.scale_ + scaler.mean_), converged


def _one_by_one(model: Model, fold: Fold, classify: bool) -> Iterator[FloatArray]:
    for value in model.grid:
        fitted = model.at(value).fit(fold.train, fold.taught)
        yield fitted.predict_proba(fold.asked) if classify else fitted.predict(fold.asked)


def _from_one_forest(model: Model, fold: Fold, classify: bool) -> Iterator[FloatArray]:
    """A smaller forest with the same seed is the first trees of a larger one."""
    forest = model.at(model.grid[-1]).fit(fold.train, fold.taught)
    asked, total = np.ascontiguousarray(fold.asked, np.float32), np.array(0.0)
    for count, tree in enumerate(forest.estimators_, 1):
        total = total + (tree.predict_proba if classify else tree.predict)(asked, check_input=False)
        if count in model.grid:
            yield total / count


def _from_one_run(model: Model, fold: Fold, classify: bool) -> Iterator[FloatArray]:
    fitted = model.at(model.grid[-1]).fit(fold.train, fold.taught)
    stages = (fitted.staged_predict_proba if classify else fitted.staged_predict)(fold.asked)
    return (found for rounds, found in enumerate(stages, 1) if rounds in model.grid)


def _from_one_query(model: Model, fold: Fold, classify: bool) -> Iterator[FloatArray]:
    search = NearestNeighbors(algorithm="brute").fit(fold.train)
    distances, nearest = search.kneighbors(fold.asked, model.grid[0] + (len(fold.train) > 1))
    votes = np.eye(fold.taught.max() + 1)[fold.taught] if classify else fold.taught
    for k in model.grid:
        chosen = nearest[:, :k].copy()
        # Which of several equally distant rows is the k-th depends on k, so those are asked again.
        tied = (np.diff(distances[:, k - 1 : k + 1]) < 1e-6).any(axis=1)
        if tied.any():
            chosen[tied] = search.kneighbors(fold.asked[tied], k, return_distance=False)
        yield votes[chosen].mean(axis=1)


_SHARED: dict[str, Callable[[Model, Fold, bool], Iterator[FloatArray]]] = {
    "n_estimators": _from_one_forest,
    "max_iter": _from_one_run,
    "n_neighbors": _from_one_query,
}
