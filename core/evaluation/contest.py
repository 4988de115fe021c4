"""Two classifiers against each other."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .counts import Cells, Counts
from .prevalence import PrevalenceStudy, own_percent, study_prevalence


@dataclass(frozen=True, eq=False)
class Contest:
    # A matrix for each stop of the prevalence. Only the observed one if the two were tested on
    # different prevalences: re-weighting either would change the counts that were given.
    counts: tuple[Counts, Counts]
    studies: tuple[PrevalenceStudy, PrevalenceStudy]
    same_prevalence: bool
    crossing: float | None  # the prevalence, in percent, at which the more accurate one changes


def compare_classifiers(first: Cells, second: Cells, *, exact: float | None = None) -> Contest:
    """
    >>> round(compare_classifiers((90, 0, 10, 0), (70, 20, 5, 5)).crossing, 1)
    69.2
    """
    one, two = study_prevalence(first, exact=exact), study_prevalence(second, exact=exact)
    same = own_percent(first) == own_percent(second)
    counts = (one.counts, two.counts) if same else (Counts.of(first), Counts.of(second))
    more_hits, more_alarms = one.tpr - two.tpr, one.fpr - two.fpr
    trades = more_hits * more_alarms > 0
    crossing = 100 * more_alarms / (more_hits + more_alarms) if trades else None
    return Contest(counts, (one, two), same, crossing)


def equal_accuracy_line(study: PrevalenceStudy) -> tuple[FloatArray, FloatArray]:
    """The points of ROC space that are as accurate as this classifier, at each stop.

    FPR and TPR at the two ends of that line in the unit square, each (n_stops, 2).
    """
    slope = ((100 - study.percents) / study.percents)[:, None]
    fpr = np.clip(study.fpr + (np.array([0, 1]) - study.tpr) / slope, 0, 1)
    return fpr, study.tpr + slope * (fpr - study.fpr)
