"""A histogram of each class's scores, from every row."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .counts import ratio
from .roc import Interval, ScoreAnalysis

BARS = 40


@dataclass(frozen=True, eq=False)
class ScoreBars:
    """Bars from the highest scores down. A bar holds its low end, so a threshold there flags it."""

    low: FloatArray
    high: FloatArray
    positives: IntArray
    negatives: IntArray
    gathered: bool = False  # a few far scores are counted in the end bars

    @property
    def extent(self) -> Interval:
        return float(self.low[-1]), float(self.high[0])

    @property
    def lengths(self) -> FloatArray:
        """[class, bar], positives first: each count as a share of its class's largest."""
        counts = np.array([self.positives, self.negatives])
        return ratio(counts, counts.max(axis=1, keepdims=True))


def score_bars(analysis: ScoreAnalysis) -> ScoreBars:
    """A bar for each score if there are few different ones, else `BARS` bars of equal width."""
    if len(analysis.thresholds) <= BARS + 1:
        scores = analysis.thresholds[1:]
        width = (np.ptp(scores) or abs(scores[0]) or 1.0) / BARS
        room = np.minimum(width, analysis.thresholds[:-1] - scores)
        return ScoreBars(scores, scores + room, np.diff(analysis.tp), np.diff(analysis.fp))
    low, high = _bulk(analysis)
    edges = np.linspace(high, low, BARS + 1)
    entries = analysis.entry([np.inf, *edges[1:-1], -np.inf])
    counts = np.diff(analysis.tp[entries]), np.diff(analysis.fp[entries])
    return ScoreBars(edges[1:], edges[:-1], *counts, gathered=(low, high) != analysis.extent)


def _bulk(analysis: ScoreAnalysis) -> Interval:
    """The extent of the scores, without a tail that would squash the rest into a few bars."""
    ends = [np.searchsorted(rate, [0.02, 0.98]) for rate in (analysis.tpr, analysis.fpr)]
    inner = analysis.thresholds[np.ravel(ends)]
    low, high, (lowest, highest) = float(inner.min()), float(inner.max()), analysis.extent
    far = 2 * (high - low) or np.inf
    return low if low - lowest > far else lowest, high if highest - high > far else highest
