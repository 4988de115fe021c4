"""How well each polynomial degree predicts rows that it has not seen."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, shuffled_folds
from ..errors import InputError, Notice
from .condensed import MAX_DEGREE, Rows, condense, join
from .diagnosis import Diagnosis, diagnose
from .points import Points
from .polynomial import PolynomialFits, fit_degrees, fit_rows


@dataclass(frozen=True, eq=False)
class Fold:
    used: Rows  # to fit on
    held: Rows  # to score on


@dataclass(frozen=True, eq=False)
class DegreeStudy:
    fits: PolynomialFits  # on the training rows
    test_mse: FloatArray  # (degree + 1,); infinite where it overflows
    cv_mse: FloatArray  # likewise, and NaN at a degree that some fold cannot support
    diagnoses: tuple[Diagnosis, ...]
    folds: tuple[Fold, ...]
    notices: tuple[Notice, ...]

    @property
    def chosen(self) -> int:
        """The degree that cross-validation picks. It never sees the test rows.

        Without noise, many degrees differ by rounding alone. The lowest of them is taken.
        """
        return int(np.argmax(self.cv_mse <= np.nanmin(self.cv_mse) + 1e-20 * self.cv_mse[0]))


def study_degrees(points: Points, *, folds: int = 5, seed: int = 0) -> DegreeStudy:
    """Training, test and cross-validation error of every degree that the points support."""
    x, y = points.train
    fits = fit_degrees(x, y, max_degree=MAX_DEGREE)
    parts = cut_folds(points, folds=folds, seed=seed)
    cv_mse = np.zeros(fits.max_degree + 1)
    for fold in parts:
        errors = fit_rows(fold.used, fits.max_degree).mse(fold.held)
        cv_mse[: len(errors)] += errors * (fold.held.count / len(x))
        cv_mse[len(errors) :] = np.nan

    test_x, test_y = points.test
    with np.errstate(over="ignore", invalid="ignore"):
        squares = (fits.predict(test_x) - test_y) ** 2
        test_mse = np.nan_to_num(squares.mean(axis=1), nan=np.inf, posinf=np.inf)
    diagnoses = diagnose(fits.train_mse, test_mse, cv_mse, squares, train_rows=len(x))
    return DegreeStudy(fits, test_mse, cv_mse, diagnoses, parts, _why_no_higher(x, fits.max_degree))


def condense_split(points: Points) -> Fold:
    """The training rows to fit on, and the test rows to score on."""
    return Fold(condense(*points.train), condense(*points.test))


def cut_folds(points: Points, *, folds: int, seed: int) -> tuple[Fold, ...]:
    """Shuffled folds of the training rows: one for each row, if they are fewer than `folds`."""
    train = np.flatnonzero(~points.is_test)
    if min(folds, len(train)) < 2:
        raise InputError("Cross-validation needs at least two folds and two training points.")
    fold_of = shuffled_folds(len(train), folds, seed=seed)
    members = [train[fold_of == fold] for fold in range(min(folds, len(train)))]
    if points.refit is None:
        held = [condense(points.x[rows], points.y[rows]) for rows in members]
        return tuple(Fold(join([p for p in held if p is not part]), part) for part in held)
    prepared = []
    for rows in members:
        used = ~points.is_test
        used[rows] = False
        x, y = points.prepared_on(used)
        prepared.append(Fold(condense(x[used], y[used]), condense(x[rows], y[rows])))
    return tuple(prepared)


def _why_no_higher(x: FloatArray, top: int) -> tuple[Notice, ...]:
    if top == MAX_DEGREE:
        return ()
    if len(np.unique(x)) == top + 1:
        notice = Notice(
            "The degree stops at {top}, one less than the number of different x values among "
            "the training points.",
            top=top,
        )
    else:
        notice = Notice(
            "The degree stops at {top}: x is so unevenly spread that rounding would decide a "
            "higher curve. Removing far outliers, or taking the log of x, allows more.",
            top=top,
        )
    return (notice,)
