"""A confusion matrix of any number of classes, and its scores by class and on average."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..errors import InputError
from .counts import Cells, Counts, ratio, wilson
from .metrics import Metric

MOST_COUNT = 1_000_000_000  # in a typed cell


@dataclass(frozen=True)
class Means:
    """One score over all classes. Macro and weighted skip the classes where it is undefined."""

    macro: float  # every class counts the same
    weighted: float  # a class counts as much as it has actual cases
    micro: float  # the score of the classes' pooled counts
    defined: int  # how many classes have the score


@dataclass(frozen=True, eq=False)
class ClassMatrix:
    levels: tuple[str, ...]
    counts: IntArray  # [actual, predicted], not all 0

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def by_class(self) -> Counts:
        """Each class against the rest."""
        hits = np.diag(self.counts).astype(float)
        misses, alarms = self.counts.sum(axis=1) - hits, self.counts.sum(axis=0) - hits
        return Counts(hits, misses, alarms, self.total - hits - misses - alarms)

    def against_rest(self, positive: int) -> Cells:
        return _whole(self.by_class.cells[positive])

    def majority_against_rest(self, positive: int) -> Cells:
        """The cells of always answering with the larger side: that class, or the rest."""
        return _whole(self.by_class.majority.cells[positive])

    def shares(self, axis: int) -> FloatArray:
        """Each cell over the sum of its row (`axis` 1) or column (0). NaN if that is empty."""
        return ratio(self.counts, self.counts.sum(axis=axis, keepdims=True))

    @property
    def accuracy(self) -> float:
        return int(np.trace(self.counts)) / self.total

    @property
    def accuracy_interval(self) -> FloatArray:
        return wilson(np.trace(self.counts), self.total)

    @property
    def majority(self) -> "ClassMatrix":
        """The matrix of always answering with the commonest class."""
        counts, sizes = np.zeros_like(self.counts), self.counts.sum(axis=1)
        counts[:, np.argmax(sizes)] = sizes
        return ClassMatrix(self.levels, counts)

    @property
    def kappa(self) -> float:
        return float(ratio(self._beyond_chance, self._disagreements(0, 1)))

    @property
    def mcc(self) -> float:
        spread = np.sqrt(self._disagreements(0, 0) * self._disagreements(1, 1))
        return float(ratio(self._beyond_chance, spread))

    @property
    def _beyond_chance(self) -> float:
        each = self.by_class
        return float((each.tp * each.tn - each.fn * each.fp).sum())

    def _disagreements(self, first: int, second: int) -> float:
        """Of all pairs of a case from each of these two margins, how many differ in class."""
        one, other = (self.counts.sum(axis=axis).astype(float) for axis in (first, second))
        return float(one @ (self.total - other))

    def means(self, metric: Metric) -> Means:
        each = self.by_class
        values = metric.value(each)
        defined = ~np.isnan(values)
        values, sizes = values[defined], each.positives[defined]
        pooled = Counts(*each.cells.sum(axis=0)[:, None])
        return Means(
            macro=float(ratio(values.sum(), len(values))),
            weighted=float(ratio(values @ sizes, sizes.sum())),
            micro=float(metric.value(pooled)[0]),
            defined=len(values),
        )

    def weakest(self, metric: Metric) -> int:
        """The class with the lowest precision, recall or F1. Some class has each of them."""
        return int(np.nanargmin(metric.value(self.by_class)))

    @property
    def commonest_mistake(self) -> tuple[int, int] | None:
        """Its actual and its predicted class. None if there is no mistake."""
        mistakes = self.counts - np.diag(np.diag(self.counts))
        return divmod(int(np.argmax(mistakes)), len(mistakes)) if mistakes.any() else None


def _whole(cells: FloatArray) -> Cells:
    tp, fn, fp, tn = map(int, cells)
    return tp, fn, fp, tn


def typed_matrix(levels: Sequence[str], counts: Sequence[int]) -> ClassMatrix:
    """A matrix from its counts, row by row."""
    if not any(counts):
        raise InputError("Every count is 0. Type at least one case.")
    return ClassMatrix(tuple(levels), np.reshape(counts, (len(levels), len(levels))))


def square_counts(values: Sequence[float] | None, size: int, default: Sequence[int]) -> list[int]:
    """A square of whole counts, row by row, cut or filled with zeros to `size` classes.

    `default` stands in for `values` that are no such square.

    >>> square_counts([1, 2, 3, 4], 3, [9]), square_counts([1, 2.5, 3, 4], 2, [9])
    ([1, 2, 0, 3, 4, 0, 0, 0, 0], [9, 0, 0, 0])
    """
    given = np.array(values or default, dtype=float)
    if len(given) ** 0.5 % 1 or (given % 1).any():
        given = np.array(default, dtype=float)
    square = given.reshape(round(len(given) ** 0.5), -1)[:size, :size]
    return [int(count) for count in np.pad(square, (0, size - len(square))).flat]
