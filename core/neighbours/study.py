"""Training and test error for every k, and what they say of each."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from ..arrays import BoolArray, FloatArray, IntArray, sample_rows, sampled
from ..classification.maps import leaders
from ..classification.plane import Plane
from ..errors import Notice
from ..regression.points import Points
from .query import column_units, find_neighbours

MOST_ROWS = 10_000
# Gaps, as shares of the lowest test error. As the least of many, that one is lucky, so a small gap
# needs stronger evidence than a large one.
_SMALL, _LARGE = 0.05, 0.25

Finding = Literal["overfits", "underfits", "no pattern", "unclear", "fits"]


@dataclass(frozen=True, eq=False)
class KStudy:
    """An error is the share of wrong classes, or the mean squared error."""

    ks: IntArray
    predictions: FloatArray  # at the places asked for: (k, place), or shares (k, place, class)
    train_error: FloatArray  # (k,): a training point is among its own neighbours
    test_error: FloatArray
    baseline: float  # the test error of the training points' commonest class, or their mean
    tests: int
    best: int  # the place in `ks` of the lowest test error
    findings: tuple[Finding, ...]


def study_classes(
    plane: Plane, places: FloatArray, ks: IntArray, *, weighted: bool, scaled: bool
) -> KStudy:
    """A tied vote goes to the first class. Scaling learns from the training points alone."""
    (points, classes), rows = plane.train, len(plane.points)
    units = column_units(points, scaled=scaled)
    found = find_neighbours(points, np.vstack([plane.points, places]), ks[-1], units=units)
    shares = found.shares(classes, ks, weighted=weighted)
    wrong = leaders(shares[:, :rows])[0] != plane.classes
    guessed = plane.classes != np.bincount(classes).argmax()
    return _study(ks, shares[:, rows:], 1.0 * wrong, 1.0 * guessed, plane.is_test)


def study_curve(points: Points, places: FloatArray, ks: IntArray, *, weighted: bool) -> KStudy:
    (x, y), rows = points.train, len(points.x)
    found = find_neighbours(x[:, None], np.r_[points.x, places][:, None], ks[-1])
    fits = found.averages(y[:, None], ks, weighted=weighted)[..., 0]
    squares = (fits[:, :rows] - points.y) ** 2
    return _study(ks, fits[:, rows:], squares, (y.mean() - points.y) ** 2, points.is_test)


def limit_points(points: Points, *, seed: int) -> tuple[Points, tuple[Notice, ...]]:
    """At most `MOST_ROWS` of the points, and a notice if that is a sample."""
    if len(points.x) <= MOST_ROWS:
        return points, ()
    kept = sample_rows(len(points.x), MOST_ROWS, seed=seed)
    x, y, is_test = points.x[kept], points.y[kept], points.is_test[kept]
    return replace(points, x=x, y=y, is_test=is_test, refit=None), sampled(MOST_ROWS, len(points.x))


def clearly_worse(losses: FloatArray, rival: FloatArray, *, level: float = 0.975) -> BoolArray:
    """Whether a paired t test over the last axis, the test rows, finds `losses` the larger."""
    gaps = losses - rival
    gaps /= np.abs(gaps).max() or 1.0
    freedom = gaps.shape[-1] - 1
    return gaps.mean(axis=-1) * np.sqrt(freedom) > stdtrit(freedom, level) * gaps.std(axis=-1)


def _study(
    ks: IntArray,
    predictions: FloatArray,
    losses: FloatArray,
    guessed: FloatArray,
    is_test: BoolArray,
) -> KStudy:
    """`losses` is (k, row), and `guessed` each row's loss without any neighbour."""
    tested, guessed = losses[:, is_test], guessed[is_test]
    errors = tested.mean(axis=1)
    best = int(errors.argmin())
    gaps, gain = errors - errors[best], guessed.mean() - errors[best]
    matters = gaps > _SMALL * errors[best]
    far = matters & (gaps > _LARGE * min(errors[best], gain))
    worse = far & clearly_worse(tested, tested[best])
    worse |= matters & clearly_worse(tested, tested[best], level=0.999)
    pattern = clearly_worse(guessed, tested[best])

    def finding(at: int) -> Finding:
        if worse[at] and at < best:
            return "overfits"
        if not pattern:
            return "no pattern"
        if worse[at]:
            return "underfits"
        return "unclear" if far[at] else "fits"

    findings = tuple(map(finding, range(len(ks))))
    train = losses[:, ~is_test].mean(axis=1)
    return KStudy(ks, predictions, train, errors, guessed.mean(), len(guessed), best, findings)
