"""Choosing features before splitting, beside choosing them inside each fold, on pure noise.

The model is the nearest class mean, on the columns in which the two classes differ most.
"""

from dataclasses import dataclass

import numpy as np
from scipy.stats import binom

from ..arrays import BoolArray, FloatArray, IntArray
from .schemes import FOLDS, stratified_folds

MOST_KEPT = 50
NEW_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Votes:
    margins: FloatArray  # (kept − 1, row): the distance from the boundary, positive for heads
    accuracy: FloatArray  # (kept − 1,)


@dataclass(frozen=True, eq=False)
class Leak:
    heads: BoolArray  # (row,)
    columns: int
    before: Votes  # columns chosen on all the rows
    inside: Votes  # columns chosen again on each round's training rows
    new: Votes  # the model of all the rows, on rows that are drawn afterwards
    luck: tuple[float, float]  # the accuracies between which 95% of blind guessers end


def best_columns(X: FloatArray, heads: BoolArray) -> IntArray:
    """The columns most correlated with the class, best first. An F test ranks them alike."""
    strength = np.abs((heads - heads.mean()) @ X) / X.std(axis=0)
    return np.argsort(-strength)[:MOST_KEPT]


def margins(train: FloatArray, heads: BoolArray, held: FloatArray) -> FloatArray:
    """(kept − 1, held row): by the first column, by the first two, and so on."""
    one, other = train[heads].mean(axis=0), train[~heads].mean(axis=0)
    along = np.cumsum((held - (one + other) / 2) * (one - other), axis=1)
    return (along / np.sqrt(np.cumsum((one - other) ** 2))).T


def cross_validate(X: FloatArray, heads: BoolArray, fold_of: IntArray, *, leak: bool) -> Votes:
    found = np.empty((min(X.shape[1], MOST_KEPT), len(X)))
    for fold in range(fold_of.max() + 1):
        held = fold_of == fold
        kept = X[:, best_columns(X, heads) if leak else best_columns(X[~held], heads[~held])]
        found[:, held] = margins(kept[~held], heads[~held], kept[held])
    return _votes(found, heads)


def simulate_leak(*, rows: int, columns: int, seed: int) -> Leak:
    """Half the rows are heads and half tails, and no column has anything to do with that."""
    rng = np.random.default_rng(seed)
    X, heads = rng.normal(size=(rows, columns)), np.arange(rows) % 2 == 0
    fold_of, kept = (
        stratified_folds(heads.astype(np.intp), FOLDS, seed=seed),
        best_columns(X, heads),
    )
    new = margins(X[:, kept], heads, rng.normal(size=(NEW_ROWS, len(kept))))
    low, high = binom.interval(0.95, rows, 0.5)
    return Leak(
        heads,
        columns,
        before=cross_validate(X, heads, fold_of, leak=True),
        inside=cross_validate(X, heads, fold_of, leak=False),
        new=_votes(new, np.arange(NEW_ROWS) % 2 == 0),
        luck=(low / rows, high / rows),
    )


def _votes(margins: FloatArray, heads: BoolArray) -> Votes:
    return Votes(margins, ((margins > 0) == heads).mean(axis=1))
