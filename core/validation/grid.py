"""Choosing λ and p together by cross-validation, with test rows set aside until the end."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..errors import InputError, Notice
from ..regression.design import Design
from ..regression.penalty_study import Fold, Split, study_penalty
from ..regression.regularization import Problem, pose
from ..regression.row_sums import RowSums, scatter_about, sum_rows
from .schemes import deal_rows
from .task import Task

SHARES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_LAMBDAS = 25
TEST = -1


@dataclass(frozen=True, eq=False)
class Grid:
    lambdas: FloatArray  # rising
    cv_mse: FloatArray  # (share, λ)
    kept: IntArray  # (share, λ): coefficients that are not zero
    best: tuple[int, int]  # the cell with the lowest error
    limit: float  # that error plus its standard error
    test_mse: float  # of the best cell, and of no other
    test_rows: int
    notices: tuple[Notice, ...]

    @property
    def good(self) -> BoolArray:
        """The cells that the folds cannot tell from the best."""
        return self.cv_mse <= self.limit


def set_aside(task: Task, *, seed: int) -> IntArray:
    """`TEST` for a fifth of the rows, and a fold for each of the rest. Groups stay whole."""
    first = deal_rows(task, np.arange(len(task.design.y)), "grouped", seed=seed)
    fold_of, rest = np.full(len(first), TEST), np.flatnonzero(first > 0)
    fold_of[rest] = deal_rows(task, rest, "grouped", seed=seed)
    return fold_of


def search_grid(task: Task, *, seed: int) -> Grid:
    """Classes are fitted as 1 for the positive one, and 0 for the others."""
    design = _as_flag(task.design, task.positive) if task.levels else task.design
    test, *folds = _folds(design, set_aside(task, seed=seed))
    split = Split(design.features, test.train, tuple(folds), standardize=True, truth=None)
    lambdas = _lambdas(split.whole)
    studies = [study_penalty(split, l1_share=share, lambdas=lambdas) for share in SHARES]
    cv_mse = np.array([study.cv_mse[::-1] for study in studies])
    share = int(cv_mse.min(axis=1).argmin())
    winner = studies[share]
    stop = winner.stop(winner.best)
    return Grid(
        lambdas,
        cv_mse,
        kept=np.array([study.path.kept[::-1] for study in studies]),
        best=(share, len(lambdas) - 1 - stop),
        limit=winner.limit,
        test_mse=float(test.mse(winner.path)[stop]),
        test_rows=test.held_rows,
        notices=tuple(notice for study in studies for notice in study.notices),
    )


def _as_flag(design: Design, positive: int) -> Design:
    refit = design.refit
    return replace(
        design,
        y=(design.y == positive).astype(float),
        refit=(lambda train: _as_flag(refit(train), positive)) if refit else None,
    )


def _folds(design: Design, fold_of: IntArray) -> list[Fold]:
    """The test rows held out from all the rest, then each fold held out from the other folds."""
    parts = {part: np.flatnonzero(fold_of == part) for part in range(TEST, fold_of.max() + 1)}
    sums: dict[int, list[RowSums]] = {}
    folds = []
    for held, rows in parts.items():
        used = [part for part in parts if part not in (TEST, held)]
        if design.refit or not sums:
            prepared = design.refit(np.isin(fold_of, used)) if design.refit else design
            sums = {part: sum_rows(prepared, members) for part, members in parts.items()}
        train = pose([piece for part in used for piece in sums[part]], standardize=True)
        centre = np.append(train.centre, train.y_mean)
        folds.append(Fold(train, scatter_about(sums[held], centre), len(rows)))
    return folds


def _lambdas(problem: Problem) -> FloatArray:
    """One range for every p. Ridge halves a coefficient at λ = m / 2, whatever the unit of y."""
    emptying = np.abs(problem.pull).max()  # from this λ up, the lasso keeps nothing
    if emptying == 0:
        raise InputError(
            "Outside the test rows, no feature varies with the column to predict, so there is no "
            "penalty to choose."
        )
    low, high = sorted([emptying, problem.rows])
    return np.unique([float(f"{v:.1e}") for v in np.geomspace(low / 300, 10 * high, _LAMBDAS)])
