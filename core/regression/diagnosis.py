"""Whether a degree underfits or overfits, allowing for the luck of a small test set."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import fdtrc, stdtr

from ..arrays import BoolArray, FloatArray

Finding = Literal["underfits", "fits", "overfits", "stiff", "unstable", "unclear", "no pattern"]

# A gap between two errors matters from this share of the lower one,
MATERIAL = 0.10
# or from a quarter of all that x explains, if that is less; but never below this share.
_LEAST_MATERIAL = 0.02
# Without noise the lowest errors are rounding: gaps below this share of y's variance are none.
NEGLIGIBLE = 1e-6
# The chance of so large a gap by luck. It is strict because up to 20 rivals get a try.
_LUCK = 0.005
# Cross-validation alone raises a doubt at these multiples of its lowest error.
_STIFF, _UNSTABLE = 1.25, 2.0


@dataclass(frozen=True)
class Diagnosis:
    """`rival` is the degree that the finding compares with. For a degree that fits, it is the
    lowest one that fits too."""

    finding: Finding
    rival: int


def material_gap(mse: FloatArray) -> float:
    """The least difference that matters between two of these errors, which start at degree 0."""
    lowest = mse.min()
    gap = np.clip((mse[0] - lowest) / 4, _LEAST_MATERIAL * lowest, MATERIAL * lowest)
    return float(gap + NEGLIGIBLE * mse[0])


def diagnose(
    train_mse: FloatArray,
    test_mse: FloatArray,
    cv_mse: FloatArray,
    test_squares: FloatArray,
    *,
    train_rows: int,
) -> tuple[Diagnosis, ...]:
    """A finding for each degree. `test_squares` is (degree, test row): each squared error.

    A rival beats a degree if a paired test on the test rows finds its error lower, or if its
    test error is materially lower and the training rows agree. They agree with a lower rival
    when cross-validation prefers it, and with a higher one by the F test. A higher rival never
    counts if cross-validation finds it worse.
    An unbeaten degree is "stiff" or "unstable" if cross-validation alone speaks against it.
    """
    degrees, margin = np.arange(len(test_mse)), material_gap(test_mse)
    # Each matrix is (degree, rival).
    higher = degrees > degrees[:, None]
    cv_prefers = np.nan_to_num(cv_mse, nan=np.inf)[:, None] >= cv_mse
    agreed = np.where(higher, _gains_in_training(train_mse, train_rows), cv_prefers)
    worse = test_mse[:, None] > test_mse + margin
    slightly = test_mse[:, None] > (1 + _LEAST_MATERIAL) * test_mse + NEGLIGIBLE * test_mse[0]
    beaten = (worse & agreed) | (slightly & _gains_in_test(test_mse, test_squares))
    beaten &= ~higher | cv_prefers  # one split cannot recommend what the folds find worse
    steadiest = int(np.nanargmin(cv_mse))
    least = cv_mse[steadiest] + NEGLIGIBLE * cv_mse[0]
    stiff = (degrees < steadiest) & agreed[:, steadiest] & (cv_mse > _STIFF * least)

    def judge(degree: int) -> Diagnosis:
        if (rivals := beaten[degree]).any():
            rival = int(np.argmax(rivals & (test_mse <= test_mse[rivals].min() + margin)))
            return Diagnosis("underfits" if rival > degree else "overfits", rival)
        if stiff[degree]:
            return Diagnosis("stiff", steadiest)
        if degree > steadiest and cv_mse[degree] > _UNSTABLE * least:
            return Diagnosis("unstable", steadiest)
        if not (beaten[0].any() or stiff[0]):
            return Diagnosis("no pattern", 0)
        if worse[degree].any():
            return Diagnosis("unclear", int(np.argmin(test_mse)))
        return Diagnosis("fits", int(np.argmin((worse | beaten).any(axis=1) | stiff)))

    return tuple(judge(degree) for degree in range(len(test_mse)))


def _gains_in_test(mse: FloatArray, squares: FloatArray) -> BoolArray:
    """The paired t test that the rival's squared errors are lower."""
    rows = squares.shape[1]
    with np.errstate(all="ignore"):  # what overflows or is 0/0 ends as NaN, which proves nothing
        products = squares @ squares.T / rows
        gaps = mse[:, None] - mse
        spread = np.diag(products)[:, None] + np.diag(products) - 2 * products - gaps**2
        return stdtr(rows - 1, -gaps / np.sqrt(np.abs(spread) / (rows - 1))) < _LUCK


def _gains_in_training(mse: FloatArray, rows: int) -> BoolArray:
    """The F test that the rival's further terms fit more than noise."""
    degrees = np.arange(len(mse))
    further, spare = degrees - degrees[:, None], rows - degrees - 1
    with np.errstate(all="ignore"):
        return fdtrc(further, spare, (mse[:, None] / mse - 1) * spare / further) < _LUCK
