"""Which thresholds a sweep stops at, and how each is written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np

from ..arrays import FloatArray, IntArray
from .roc import ScoreAnalysis


@dataclass(frozen=True, eq=False)
class Stops:
    thresholds: FloatArray  # falling, from one that flags nothing to one that flags all
    entries: IntArray  # the analysis's entry for each

    def place(self, entry: int) -> int:
        """The first stop at this entry, which must be one that was kept."""
        return int(np.searchsorted(self.entries, entry))


def choose_stops(
    analysis: ScoreAnalysis, *, most: int, keep: Sequence[int] = (), exact: float | None = None
) -> Stops:
    """At most `most` stops, with the entries in `keep` and the threshold `exact` among them."""
    entries = thin_entries(analysis, most=most - 1, keep=keep)
    values = [threshold_at(analysis, entry) for entry in entries]
    thresholds = np.unique(values if exact is None else [*values, exact])[::-1]
    return Stops(thresholds, analysis.entry(thresholds))


def thin_entries(analysis: ScoreAnalysis, *, most: int, keep: Sequence[int] = ()) -> IntArray:
    """Every entry, or at most `most` spaced evenly along the ROC curve, both ends included.

    A long step, made by a tie or by one of a few positives, keeps both of its ends.
    """
    if len(analysis.tp) <= most:
        return np.arange(len(analysis.tp))
    walked = analysis.tpr + analysis.fpr
    spaced, marks = np.unique(
        np.searchsorted(walked, np.linspace(0, 2, most - len(keep))), return_counts=True
    )
    return np.unique([*spaced, *(spaced[marks > 1] - 1), *keep])


def threshold_at(analysis: ScoreAnalysis, entry: int) -> float:
    """A threshold that flags exactly this entry's rows, and is short to write.

    It is the entry's score. A long one is rounded down, to the fewest digits that keep it above
    the next score. So what a visitor reads is the threshold itself, not an approximation of it.
    """
    if entry == 0:
        return _just_above(*analysis.extent)
    score = float(analysis.thresholds[entry])
    if float(f"{score:.6g}") == score:
        return score
    below = analysis.thresholds[entry + 1] if entry + 1 < len(analysis.thresholds) else -math.inf
    for digits in range(3, 17):
        short = float(Context(digits, ROUND_FLOOR).create_decimal(repr(score)))
        if short > below:
            return short
    return score


def _just_above(low: float, high: float) -> float:
    """
    >>> _just_above(0.1, 0.9), _just_above(50.4, 251.2)
    (0.91, 260.0)
    """
    step = Decimal(10) ** (Decimal(repr(high - low or abs(high) or 1.0)).adjusted() - 1)
    rounded = (math.floor(Decimal(repr(high)) / step) + 1) * step
    return max(float(rounded), math.nextafter(high, math.inf))
