"""ROC and precision-recall curves. A row is flagged when its score is at least the threshold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray, IntArray, as_floats, complete_rows
from ..errors import InputError, Notice
from .counts import Z_95, Counts

Interval = tuple[float, float]

_BELOW_GUESSING = Notice(
    "An AUC under 0.5 means that negatives tend to score higher than positives. Check which class "
    "is positive, and whether a low score is meant to point to it. Nothing has been flipped.",
    level="warning",
)


@dataclass(frozen=True, eq=False)
class ScoreAnalysis:
    """An *entry* is one point of the curves: 0 flags nothing, and each next one a further score."""

    is_positive: BoolArray  # (n_rows,): the rows that were used
    scores: FloatArray  # (n_rows,)
    thresholds: FloatArray  # (n_entries,): infinity, then the distinct scores, falling
    tp: IntArray  # (n_entries,): positives flagged
    fp: IntArray  # (n_entries,): negatives flagged
    left_out: tuple[Notice, ...] = ()

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def pairs(self) -> int:
        return self.positives * self.negatives

    @property
    def share(self) -> float:
        """Of positives among the rows, which is also the precision of guessing."""
        return self.positives / len(self.scores)

    @property
    def extent(self) -> Interval:
        """The lowest and the highest score."""
        return float(self.thresholds[-1]), float(self.thresholds[1])

    @property
    def could_be_probabilities(self) -> bool:
        return self.extent[0] >= 0 and self.extent[1] <= 1

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.left_out, _BELOW_GUESSING) if self.auc < 0.5 else self.left_out

    @cached_property
    def tpr(self) -> FloatArray:
        return self.tp / self.positives

    @cached_property
    def fpr(self) -> FloatArray:
        return self.fp / self.negatives

    @cached_property
    def precision(self) -> FloatArray:
        """NaN at entry 0, where nothing is flagged."""
        return np.concatenate([[np.nan], self.tp[1:] / (self.tp[1:] + self.fp[1:])])

    @cached_property
    def auc(self) -> float:
        """The share of positive-negative pairs that the positive wins. A tie counts as half."""
        return float(np.diff(self.fp) @ (self.tp[1:] + self.tp[:-1]) / (2 * self.pairs))

    @cached_property
    def average_precision(self) -> float:
        """The sum of each rise in recall times the precision there: steps, not trapezoids."""
        return float(np.diff(self.tp) @ self.precision[1:] / self.positives)

    @cached_property
    def auc_interval(self) -> Interval | None:
        """DeLong's 95% interval, cut to [0, 1]. None when a class has only one row."""
        if min(self.positives, self.negatives) < 2:
            return None
        variance = sum(
            np.diff(flagged) @ (placement - self.auc) ** 2 / (flagged[-1] - 1) / flagged[-1]
            for flagged, placement in zip((self.tp, self.fp), self.placements(), strict=True)
        )
        reach = Z_95 * math.sqrt(variance)
        return max(self.auc - reach, 0.0), min(self.auc + reach, 1.0)

    def placements(self) -> tuple[FloatArray, FloatArray]:
        """For a positive and a negative at each score, the share of its pairs that are in order."""
        return 1 - (self.fpr[1:] + self.fpr[:-1]) / 2, (self.tpr[1:] + self.tpr[:-1]) / 2

    def entry(self, thresholds: ArrayLike) -> IntArray:
        """The entries that flag the same rows as these thresholds do."""
        rising = self.thresholds[::-1]
        return len(rising) - 1 - np.searchsorted(rising, as_floats(thresholds))

    def counts(self, entries: IntArray | slice = slice(None), *, copies: ArrayLike = 1) -> Counts:
        """The confusion matrices at these entries, with each negative counted `copies` times."""
        tp, fp, copies = as_floats(self.tp[entries]), self.fp[entries], as_floats(copies)
        return Counts(tp, self.positives - tp, copies * fp, copies * (self.negatives - fp))


def analyse_scores(labels: ArrayLike, scores: ArrayLike, *, positive: object) -> ScoreAnalysis:
    """The curves of `scores` for the class `positive` against all other labels.

    Rows without a label or a finite score are left out. Scores are never flipped.

    >>> analyse_scores(list("ppnn"), [0.9, 0.4, 0.6, 0.1], positive="p").auc
    0.75
    """
    return analyse_together(labels, [scores], positive=positive)[0]


def analyse_together(
    labels: ArrayLike, columns: Sequence[ArrayLike], *, positive: object
) -> tuple[ScoreAnalysis, ...]:
    """An analysis of each column of scores, all on the rows that are complete in every one."""
    arrays = [as_floats(column) for column in columns]
    if np.ndim(labels) != 1 or any(array.ndim != 1 for array in arrays):
        raise InputError("Give one label and one score for each row.")
    named = pd.Series(labels, copy=False)
    keep, left_out = complete_rows(*arrays, np.where(named.isna(), np.nan, 0.0))
    is_positive = (named == positive).to_numpy(dtype=bool, na_value=False)
    if left_out:
        is_positive, arrays = is_positive[keep], [array[keep] for array in arrays]
    if not is_positive.any():
        raise InputError("No row with a score is positive. A curve needs both classes.")
    if is_positive.all():
        raise InputError("Every row with a score is positive. A curve needs both classes.")
    return tuple(_count(is_positive, scores, left_out) for scores in arrays)


def _count(
    is_positive: BoolArray, scores: FloatArray, left_out: tuple[Notice, ...]
) -> ScoreAnalysis:
    # Sorting the values twice is several times quicker than sorting row numbers once.
    rising, positives = np.sort(scores), np.sort(scores.compress(is_positive))
    first = np.flatnonzero(np.concatenate([[True], rising[1:] != rising[:-1]]))
    distinct = rising[first]
    hits = np.bincount(np.searchsorted(distinct, positives), minlength=len(distinct) + 1)
    tp = np.cumsum(hits[::-1])
    fp = np.concatenate([[0], len(scores) - first[::-1]]) - tp
    thresholds = np.concatenate([[np.inf], distinct[::-1]])
    return ScoreAnalysis(is_positive, scores, thresholds, tp, fp, left_out)


@dataclass(frozen=True)
class AucTest:
    """The last three are None when a class has one row, or a difference has no spread at all."""

    difference: float  # the first AUC minus the second
    interval: Interval | None = None  # 95%
    z: float | None = None
    p_value: float | None = None  # two-sided

    @property
    def beyond_chance(self) -> bool:
        return self.p_value is not None and self.p_value < 0.05


def compare_aucs(labels: ArrayLike, a: ArrayLike, b: ArrayLike, *, positive: object) -> AucTest:
    """DeLong's paired test of two columns of scores, on the rows that have both."""
    return paired_tests(analyse_together(labels, [a, b], positive=positive))[0]


def paired_tests(analyses: Sequence[ScoreAnalysis]) -> tuple[AucTest, ...]:
    """The first of the results of `analyse_together`, tested against each of the others."""
    first, *others = analyses
    own = _row_placements(first)
    return tuple(
        _test(first.auc - other.auc, own - _row_placements(other), first.is_positive)
        for other in others
    )


def _row_placements(analysis: ScoreAnalysis) -> FloatArray:
    _, places = np.unique(-analysis.scores, return_inverse=True)
    as_positive, as_negative = analysis.placements()
    return np.where(analysis.is_positive, as_positive[places], as_negative[places])


def _test(difference: float, gaps: FloatArray, is_positive: BoolArray) -> AucTest:
    classes = gaps[is_positive], gaps[~is_positive]
    if min(map(len, classes)) < 2:
        return AucTest(difference)
    error = math.sqrt(sum(part.var(ddof=1) / len(part) for part in classes))
    if error < 1e-14:  # rounding alone
        return AucTest(difference) if difference else AucTest(0.0, (0.0, 0.0), 0.0, 1.0)
    z = difference / error
    interval = max(difference - Z_95 * error, -1.0), min(difference + Z_95 * error, 1.0)
    return AucTest(difference, interval, z, math.erfc(abs(z) / math.sqrt(2)))
