"""Training and test error as the training set grows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, IntArray
from .condensed import Rows, condense, join
from .degrees import DegreeStudy
from .diagnosis import MATERIAL, NEGLIGIBLE
from .points import Points
from .polynomial import PolynomialFits, fit_rows

Stage = Literal["overfits", "underfits", "improving", "settled"]

_SIZES = 40
_SMALLEST = 3
_WIDE_GAP = 1.5  # test error over training error


@dataclass(frozen=True, eq=False)
class Growth:
    """Every degree, fitted on the first few of the training rows, then on more and more."""

    order: IntArray  # row numbers in `Points`, in the order in which they join
    sizes: IntArray
    fits: tuple[PolynomialFits, ...]  # one for each size, on the points as they are drawn
    # For each size, by degree, as far as that size supports. Preparation steps are refitted.
    train_mse: tuple[FloatArray, ...]
    test_mse: tuple[FloatArray, ...]


def grow_training_set(points: Points, study: DegreeStudy, *, seed: int) -> Growth:
    """About 40 sizes in equal ratios. The last is all training rows, as fitted in `study`."""
    order, top = _joining_order(points, seed), study.fits.max_degree
    steps = np.geomspace(min(_SMALLEST, len(order)), len(order), _SIZES)
    sizes = np.unique(steps.round().astype(np.intp))
    test = condense(*points.test)
    pieces: list[Rows] = []
    fits, train_mse, test_mse = [], [], []
    for start, size in zip([0, *sizes], sizes[:-1], strict=False):
        pieces.append(condense(points.x[order[start:size]], points.y[order[start:size]]))
        scored = fit_rows(join(pieces), top)
        fits.append(scored)
        if points.refit:
            used = np.zeros(len(points.x), dtype=bool)
            used[order[:size]] = True
            x, y = points.prepared_on(used)
            scored = fit_rows(condense(x[used], y[used]), scored.max_degree)
            test = condense(x[points.is_test], y[points.is_test])
        train_mse.append(scored.train_mse)
        test_mse.append(scored.mse(test))
    errors = (*train_mse, study.fits.train_mse), (*test_mse, study.test_mse)
    return Growth(order, sizes, (*fits, study.fits), *errors)


def _joining_order(points: Points, seed: int) -> IntArray:
    train = np.flatnonzero(~points.is_test)
    if points.truth is None:
        return np.random.default_rng([seed, 2]).permutation(train)
    # Simulated points are evenly spread at any size. Golden-ratio steps keep each prefix so.
    turns = (0.5 + np.arange(len(train)) * (5**0.5 - 1) / 2) % 1
    return train[np.argsort(points.x[train])][np.argsort(np.argsort(turns))]


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """One degree, at the sizes that support it."""

    degree: int
    sizes: IntArray
    fits: tuple[PolynomialFits, ...]
    train_mse: FloatArray
    test_mse: FloatArray
    stages: tuple[Stage, ...]

    def predict(self, x: FloatArray) -> FloatArray:
        """As (size, point)."""
        return np.array([fits.predict(x)[self.degree] for fits in self.fits])


def learning_curve(growth: Growth, study: DegreeStudy, degree: int) -> LearningCurve:
    kept = [at for at, errors in enumerate(growth.test_mse) if len(errors) > degree]
    train = np.array([growth.train_mse[at][degree] for at in kept])
    test = np.array([growth.test_mse[at][degree] for at in kept])
    floor, finding = NEGLIGIBLE * study.fits.train_mse[0], study.diagnoses[degree].finding
    # A gap that is no wider than that of a well-chosen degree is the luck of the split.
    usual = max(study.test_mse[study.chosen], study.fits.train_mse[study.chosen])

    def stage(train_error: float, test_error: float) -> Stage:
        improving = test_error > (1 + MATERIAL) * test[-1] + floor
        if finding == "underfits" and not improving:
            return "underfits"
        wide = test_error > max(_WIDE_GAP * train_error, (1 + MATERIAL) * usual) + floor
        if degree and (wide or (finding == "overfits" and test_error >= test[-1])):
            return "overfits"
        return "improving" if improving else "settled"

    fits = tuple(growth.fits[at] for at in kept)
    return LearningCurve(
        degree, growth.sizes[kept], fits, train, test, tuple(map(stage, train, test))
    )
