"""How well each bandwidth of a local regression predicts rows that it has not seen."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, shuffled_folds
from ..errors import InputError, Notice
from .diagnosis import material_gap
from .local_lines import Groups, group_rows, squared_error
from .points import Points

# Bandwidths as percentages of the range of x, ten to a power of ten: from 0.01 to 200.
PERCENTS = np.array([float(f"{10 ** (step / 10):.1e}") for step in range(-20, 24)])

Finding = Literal["too narrow", "about right", "too wide"]


@dataclass(frozen=True, eq=False)
class BandwidthStudy:
    train: Groups
    percents: FloatArray  # (bandwidth,), rising
    bandwidths: FloatArray  # the same in the unit of x
    train_mse: FloatArray
    test_mse: FloatArray  # infinite where it overflows
    cv_mse: FloatArray
    flat: float  # the training error of the mean of y
    notices: tuple[Notice, ...]

    @property
    def chosen(self) -> int:
        """The stop that cross-validation picks: the widest of those that differ by rounding."""
        return int(np.flatnonzero(self.cv_mse <= self.cv_mse.min() + 1e-20 * self.flat)[-1])

    @property
    def findings(self) -> list[Finding]:
        """By cross-validation alone, so that the test rows stay out of the choice."""
        limit = self.cv_mse.min() + material_gap(np.append(self.flat, self.cv_mse))
        chosen = self.chosen
        return [
            "about right" if mse <= limit else "too narrow" if stop < chosen else "too wide"
            for stop, mse in enumerate(self.cv_mse)
        ]


def study_bandwidths(points: Points, *, folds: int = 5, seed: int = 0) -> BandwidthStudy:
    """Errors from below the usual gap between two x, to where the curve is one straight line."""
    x, y = points.train
    train, test = group_rows(x, y), group_rows(*points.test)
    if len(train.x) < 2:
        raise InputError("All the training points have the same x. Choose another column for x.")
    if folds < 2:
        raise InputError("Cross-validation needs 2 folds or more, not {folds}.", folds=folds)
    unit = np.ptp(x) / 100
    # Narrower than a slice, a bandwidth would no longer mean what it says.
    narrowest = np.median(np.diff(train.x)) * (0.2 if train.exact else 0.75)
    percents = PERCENTS[PERCENTS * unit >= narrowest]
    bandwidths = percents * unit
    fold_of = np.full(len(points.x), -1)
    fold_of[~points.is_test] = shuffled_folds(len(x), folds, seed=seed)
    cv_error = np.zeros(len(bandwidths))
    for fold in range(min(folds, len(x))):
        held = fold_of == fold
        used = ~points.is_test & ~held
        all_x, all_y = points.prepared_on(used)
        fitted, scored = (group_rows(all_x[rows], all_y[rows]) for rows in (used, held))
        cv_error += squared_error(fitted, scored, bandwidths)
    sliced = Notice(
        "Every row counts, but x has so many values that close neighbours share one weight: "
        "{groups} narrow slices in all.",
        groups=len(train.x),
    )
    return BandwidthStudy(
        train,
        percents,
        bandwidths,
        train_mse=squared_error(train, train, bandwidths) / len(x),
        test_mse=squared_error(train, test, bandwidths) / test.count.sum(),
        cv_mse=cv_error / len(x),
        flat=float(y.var()),
        notices=() if train.exact else (sliced,),
    )
