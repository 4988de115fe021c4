"""Every way to make a tree's first cut, and how much purer each leaves the two sides."""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from ..arrays import FloatArray, IntArray
from ..classification.plane import Plane
from ..errors import InputError
from .tree import midway

MOST_CUTS = 240


@dataclass(frozen=True, eq=False)
class Cuts:
    """Along one column, from low to high. Side 0 is at or below the threshold."""

    threshold: FloatArray
    counts: IntArray  # (cut, side, class)
    impurity: FloatArray  # (cut, side)
    gain: FloatArray

    @property
    def rows(self) -> IntArray:
        """(cut, side)"""
        return self.counts.sum(axis=2)

    def rows_below(self, value: float) -> int:
        """How many rows are below the cut that is nearest to `value`."""
        return int(self.rows[np.abs(self.threshold - value).argmin(), 0])

    def sides(self, values: FloatArray) -> tuple[IntArray, FloatArray]:
        """(cut, value): the commonest class on the value's side of the cut, and its share."""
        above = (values > self.threshold[:, None]).astype(np.intp)
        answers, shares = self.counts.argmax(axis=2), self.counts.max(axis=2) / self.rows
        return np.take_along_axis(answers, above, 1), np.take_along_axis(shares, above, 1)


@dataclass(frozen=True, eq=False)
class FirstSplit:
    criterion: str
    before: float  # the impurity of all the training rows
    columns: tuple[Cuts, ...]
    best: tuple[int, int]  # a column, and a cut along it

    @property
    def best_gain(self) -> float:
        return float(self.columns[self.best[0]].gain[self.best[1]])

    def of_best(self, column: int) -> FloatArray:
        """Each cut's gain as a share of the best. If no cut gains, each is as good as the best."""
        gain = self.columns[column].gain
        return np.round(gain / self.best_gain, 9) if self.best_gain else np.ones(len(gain))


def impurity(counts: IntArray, criterion: str) -> FloatArray:
    """Gini impurity, or entropy in bits, of counts (…, class).

    >>> impurity(np.array([[5, 5], [9, 0]]), "gini"), impurity(np.array([[5, 5]]), "entropy")
    (array([0.5, 0. ]), array([1.]))
    """
    shares = counts / counts.sum(axis=-1, keepdims=True)
    parts = shares * (1 - shares) if criterion == "gini" else entr(shares) / np.log(2)
    return parts.sum(axis=-1)


def first_split(plane: Plane, *, criterion: str) -> FirstSplit:
    """Every cut is scored. Of more than `MOST_CUTS`, evenly spread ones and the best are kept."""
    points, classes = plane.train
    before = float(impurity(np.bincount(classes), criterion))
    columns = tuple(_cuts(values, classes, before, criterion) for values in points.T)
    column = int(np.argmax([cuts.gain.max() for cuts in columns]))
    return FirstSplit(criterion, before, columns, (column, int(columns[column].gain.argmax())))


def _cuts(values: FloatArray, classes: IntArray, before: float, criterion: str) -> Cuts:
    order = np.argsort(values)
    values, running = values[order], np.eye(classes.max() + 1, dtype=int)[classes[order]].cumsum(0)
    gaps = np.flatnonzero(values[:-1] < values[1:])
    if len(gaps) == 0:
        raise InputError("One column has the same value in every training row. Choose another.")
    counts = np.stack([running[gaps], running[-1] - running[gaps]], axis=1)
    sides = impurity(counts, criterion)
    gain = before - (sides * counts.sum(axis=2)).sum(axis=1) / len(values)
    gain[gain < 1e-12] = 0
    kept = np.union1d(np.linspace(0, len(gaps) - 1, MOST_CUTS).round().astype(int), gain.argmax())
    thresholds = midway(values[gaps[kept]], values[gaps[kept] + 1])
    return Cuts(thresholds, counts[kept], sides[kept], gain[kept])
