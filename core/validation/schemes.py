"""The ways to deal rows into folds."""

import numpy as np

from ..arrays import FloatArray, IntArray, shuffled_folds
from ..errors import InputError
from .task import Task

SCHEMES = ("holdout", "five", "ten", "stratified", "grouped")
FOLDS = 5
_BANDS = 10  # of a number to stratify by


def deal_rows(task: Task, rows: IntArray, scheme: str, *, seed: int) -> IntArray:
    """For each of `rows`, the round in which it is held out, or -1 if it always trains.

    A hold-out is the first round of five. Without groups, each row is a group of its own.
    """
    if scheme not in SCHEMES:
        raise InputError(
            "The way to split must be one of {schemes}, not {scheme}.",
            schemes=", ".join(SCHEMES),
            scheme=scheme,
        )
    if scheme == "stratified":
        y = task.design.y[rows]
        return stratified_folds(y if task.levels else _bands(y), FOLDS, seed=seed)
    if scheme == "grouped" and task.groups is not None:
        return grouped_folds(task.groups[rows], FOLDS, seed=seed)
    fold_of = shuffled_folds(len(rows), 10 if scheme == "ten" else FOLDS, seed=seed)
    return np.where(fold_of == 0, 0, -1) if scheme == "holdout" else fold_of


def stratified_folds(strata: FloatArray | IntArray, folds: int, *, seed: int) -> IntArray:
    """Deal one stratum after another, like cards: each fold gets its share of each, within one."""
    order = np.lexsort((np.random.default_rng(seed).permutation(len(strata)), strata))
    return np.argsort(order) % folds


def grouped_folds(groups: IntArray, folds: int, *, seed: int) -> IntArray:
    """Deal whole groups. If they are fewer than `folds`, each is a fold."""
    names, group = np.unique(groups, return_inverse=True)
    if len(names) < 2:
        raise InputError("There are too few groups to hold one out. Group by another column.")
    return shuffled_folds(len(names), folds, seed=seed)[group]


def _bands(y: FloatArray) -> IntArray:
    return np.searchsorted(np.sort(y), y) * _BANDS // len(y)
