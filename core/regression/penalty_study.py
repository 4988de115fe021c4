"""How well each λ predicts rows that it has not seen, and which λ to choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, IntArray, require_rows, shuffled_folds
from ..errors import InputError, Notice
from .design import Design, Feature
from .regularization import Path, Problem, pose, solve
from .row_sums import RowSums, scatter_about, sum_rows

LEAST_ROWS = 5
# A fold gives only an error, which needs fewer digits than a coefficient that is shown.
_FOLD_TOLERANCE = 1e-6

Diagnosis = Literal["too weak", "about right", "too strong"]


@dataclass(frozen=True, eq=False)
class Fold:
    train: Problem
    held: FloatArray  # the held-out rows' products of features and y, about the training means
    held_rows: int

    def mse(self, path: Path) -> FloatArray:
        residual = np.column_stack([path.coefficients, -np.ones(len(path.lambdas))])
        return np.maximum(((residual @ self.held) * residual).sum(axis=1), 0) / self.held_rows


@dataclass(frozen=True, eq=False)
class Split:
    """All that any penalty needs of the rows. Its size does not depend on their number."""

    features: tuple[Feature, ...]
    whole: Problem
    folds: tuple[Fold, ...]
    standardize: bool
    truth: FloatArray | None  # in the units of X

    @property
    def standardised_truth(self) -> FloatArray | None:
        return None if self.truth is None else self.truth * self.whole.spread


def split_design(
    design: Design, *, folds: int = 5, seed: int = 0, standardize: bool = True
) -> Split:
    """Cut the rows into shuffled folds. Each is filled and scaled by its training rows alone."""
    rows = len(design.y)
    require_rows(rows, least=LEAST_ROWS)
    if folds < 2:
        raise InputError("Cross-validation needs 2 folds or more, not {folds}.", folds=folds)
    fold_of = shuffled_folds(rows, folds, seed=seed)
    sums = [sum_rows(design, np.flatnonzero(fold_of == k)) for k in range(min(folds, rows))]
    made = []
    for train, held in _sides(design, fold_of, sums):
        problem = pose(train, standardize=standardize)
        scatter = scatter_about(held, np.append(problem.centre, problem.y_mean))
        made.append(Fold(problem, scatter, sum(piece.rows for piece in held)))
    whole = pose([piece for fold in sums for piece in fold], standardize=standardize)
    return Split(design.features, whole, tuple(made), standardize, design.truth)


def _sides(
    design: Design, fold_of: IntArray, sums: Sequence[list[RowSums]]
) -> Iterator[tuple[list[RowSums], list[RowSums]]]:
    """The sums of each fold's training rows, and of its held-out rows."""
    for k, held in enumerate(sums):
        if design.refit is None:
            yield [piece for other in sums if other is not held for piece in other], held
        else:
            train = fold_of != k
            again = design.refit(train)
            yield sum_rows(again, np.flatnonzero(train)), sum_rows(again, np.flatnonzero(~train))


@dataclass(frozen=True, eq=False)
class PenaltyStudy:
    split: Split
    path: Path  # on every row
    cv_mse: FloatArray  # (stop,): over every held-out row
    cv_se: FloatArray  # its standard error, from the spread between the folds
    best: float  # the λ with the lowest error
    simplest: float  # the largest λ whose error is within one standard error of that
    notices: tuple[Notice, ...]

    def stop(self, value: float) -> int:
        """The place of one of the path's λ."""
        return int(np.flatnonzero(self.path.lambdas == value)[0])

    @property
    def lowest(self) -> float:
        return float(self.cv_mse[self.stop(self.best)])

    @property
    def limit(self) -> float:
        """The lowest error plus its standard error."""
        return self.lowest + float(self.cv_se[self.stop(self.best)])

    @property
    def diagnoses(self) -> list[Diagnosis]:
        return [
            "about right" if good else "too weak" if value < self.best else "too strong"
            for value, good in zip(self.path.lambdas, self.cv_mse <= self.limit, strict=True)
        ]

    def leading(self, count: int) -> IntArray:
        """Up to `count` features: those that truly matter, then the largest along the path."""
        sizes = np.abs(self.path.standardised).sum(axis=0)
        truth = np.zeros(len(sizes)) if self.split.truth is None else self.split.truth
        return np.lexsort((-sizes, truth == 0))[:count]


def study_penalty(
    split: Split, *, l1_share: float, lambdas: ArrayLike | None = None
) -> PenaltyStudy:
    """The path and its cross-validation error. A fold scales λ by its share of the rows."""
    path = solve(split.whole, l1_share, lambdas)
    errors, notices = [], path.notices
    for fold in split.folds:
        scaled = path.lambdas * (fold.train.rows / split.whole.rows)
        part = solve(fold.train, l1_share, scaled, tolerance=_FOLD_TOLERANCE)
        errors.append(fold.mse(part))
        notices = notices or part.notices
    sizes = [fold.held_rows for fold in split.folds]
    mse = np.average(errors, axis=0, weights=sizes)
    unit = np.where(mse > 0, mse, 1)  # an error's own square may overflow
    variance = np.average(((errors - mse) / unit) ** 2, axis=0, weights=sizes)
    se = unit * np.sqrt(variance / (len(sizes) - 1))
    best = int(np.argmin(mse))
    simplest = int(np.argmax(mse <= mse[best] + se[best]))
    choices = float(path.lambdas[best]), float(path.lambdas[simplest])
    return PenaltyStudy(split, path, mse, se, *choices, notices)


def including(study: PenaltyStudy, value: float | None) -> PenaltyStudy:
    """`study` with one more exact λ, if it lacks it. Its two choices stay where they are."""
    path = study.path
    if value is None or value in path.lambdas:
        return study
    extra = study_penalty(study.split, l1_share=path.l1_share, lambdas=[value])
    at = int((path.lambdas > value).sum())
    lambdas = np.insert(path.lambdas, at, value)
    weights = np.insert(path.weights, at, extra.path.weights, axis=0)
    return replace(
        study,
        path=replace(path, lambdas=lambdas, weights=weights),
        cv_mse=np.insert(study.cv_mse, at, extra.cv_mse),
        cv_se=np.insert(study.cv_se, at, extra.cv_se),
        notices=study.notices or extra.notices,
    )


def allowed_lambdas(study: PenaltyStudy) -> tuple[float, float]:
    """The range in which `including` is offered: a thousandfold beyond each end of the path."""
    return float(study.path.lambdas[-1]) / 1000, float(study.path.lambdas[0]) * 1000


def recovery(study: PenaltyStudy) -> tuple[IntArray, IntArray, int] | None:
    """For simulated data: the true and the false features kept at each λ, and how many are true."""
    if study.split.truth is None:
        return None
    true = study.split.truth != 0
    found = np.count_nonzero(study.path.weights[:, true], axis=1)
    return found, study.path.kept - found, int(true.sum())
