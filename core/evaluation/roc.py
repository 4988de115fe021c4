"""ROC and precision-recall curves. A row is flagged when its score is at least the threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray, IntArray, as_floats, complete_rows
from ..errors import InputError, Notice


@dataclass(frozen=True, eq=False)
class ScoreAnalysis:
    """One entry for each threshold: first infinity, which flags nothing, then each score."""

    thresholds: FloatArray  # falling
    tp: IntArray  # positives flagged
    fp: IntArray  # negatives flagged
    auc: float  # ties count as half
    average_precision: float  # the step sum, not the trapezoid
    notices: tuple[Notice, ...] = ()

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @cached_property
    def tpr(self) -> FloatArray:
        return self.tp / self.positives

    @cached_property
    def fpr(self) -> FloatArray:
        return self.fp / self.negatives

    @cached_property
    def precision(self) -> FloatArray:
        """NaN at the first threshold, where nothing is flagged."""
        return np.concatenate([[np.nan], self.tp[1:] / (self.tp[1:] + self.fp[1:])])

    def entry(self, thresholds: ArrayLike) -> IntArray:
        """The entries that flag the same rows as these thresholds do."""
        rising = self.thresholds[::-1]
        return len(rising) - 1 - np.searchsorted(rising, as_floats(thresholds))


def analyse_scores(labels: ArrayLike, scores: ArrayLike, *, positive: object) -> ScoreAnalysis:
    """The curves of `scores` for the class `positive` against all other labels.

    >>> analyse_scores(list("ppnn"), [0.9, 0.4, 0.6, 0.1], positive="p").auc
    0.75
    """
    is_positive, scores, notices = _labelled_scores(labels, scores, positive)
    ordered = np.sort(scores)
    first = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    distinct, positives = ordered[first], np.sort(scores[is_positive])
    hits = np.bincount(np.searchsorted(distinct, positives), minlength=len(distinct))[::-1]
    tp = np.concatenate([[0], np.cumsum(hits)])
    flagged = np.concatenate([[0], len(ordered) - first[::-1]])
    fp = flagged - tp
    return ScoreAnalysis(
        thresholds=np.concatenate([[np.inf], distinct[::-1]]),
        tp=tp,
        fp=fp,
        auc=float(np.diff(fp) @ (tp[1:] + tp[:-1]) / (2 * tp[-1] * fp[-1])),
        average_precision=float(hits @ (tp[1:] / flagged[1:]) / tp[-1]),
        notices=notices,
    )


def _labelled_scores(
    labels: ArrayLike, scores: ArrayLike, positive: object
) -> tuple[BoolArray, FloatArray, tuple[Notice, ...]]:
    column, scores = pd.Series(labels), as_floats(scores)
    keep, notices = complete_rows(scores, np.where(column.isna(), np.nan, 0.0))
    is_positive = (column == positive).to_numpy(dtype=bool, na_value=False)
    if notices:
        is_positive, scores = is_positive[keep], scores[keep]
    if not is_positive.any():
        raise InputError("No row with a score is positive. Choose another positive class.")
    if is_positive.all():
        raise InputError("Every row with a score is positive. A curve needs negatives too.")
    return is_positive, scores, notices
