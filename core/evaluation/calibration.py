"""Whether scores can be taken at their word as probabilities."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from scipy.stats import binom

from ..arrays import FloatArray, IntArray
from ..errors import InputError
from .counts import wilson
from .roc import ScoreAnalysis

BOLDNESS = (0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Boldness multiplies each score's log-odds, so 1 leaves the scores as they are."""

    boldness: FloatArray  # (n_stops,)
    sizes: IntArray  # (n_groups,): rows in each, from the highest scores down
    observed: FloatArray  # (n_groups,): the share of positives
    intervals: FloatArray  # (n_groups, 2): Wilson's, 95%
    claimed: FloatArray  # (n_stops, n_groups): the mean score
    gap: FloatArray  # (n_stops,): between claimed and observed, averaged over the rows
    brier: FloatArray  # (n_stops,)
    worst: tuple[int | None, ...]  # the group furthest off, of those that chance cannot explain


def require_probabilities(analysis: ScoreAnalysis) -> None:
    if not analysis.could_be_probabilities:
        raise InputError(
            "Calibration needs probabilities, between 0 and 1. These scores run from {low:g} to "
            "{high:g}.",
            low=analysis.extent[0],
            high=analysis.extent[1],
        )


def usual_groups(analysis: ScoreAnalysis) -> int:
    """Ten, or fewer so that they average five rows."""
    return min(max(len(analysis.scores) // 5, 2), 10)


def calibrate(analysis: ScoreAnalysis, *, groups: int, exact: float | None = None) -> Calibration:
    """Cut the rows by score into at most `groups`. Ties stay together.

    The groups weigh about the same when each class weighs half. Groups of equal size would put
    nearly all of a rare class into one, and so hide how good its high scores are.
    """
    require_probabilities(analysis)
    flagged, total = analysis.tp + analysis.fp, len(analysis.scores)
    weight = analysis.tp * analysis.negatives + analysis.fp * analysis.positives
    cuts = np.unique(np.searchsorted(weight, np.arange(groups + 1) * weight[-1] // groups))
    sizes, found = np.diff(flagged[cuts]), np.diff(analysis.tp[cuts])
    hits, others = np.diff(analysis.tp).astype(float), np.diff(analysis.fp).astype(float)
    rows, log_odds = hits + others, logit(analysis.thresholds[1:])
    boldness = np.unique([*BOLDNESS, exact or 1])
    claimed, brier = np.empty((len(boldness), len(sizes))), np.empty(len(boldness))
    for stop, times in enumerate(boldness):
        chances = expit(times * log_odds)
        claimed[stop] = np.add.reduceat(rows * chances, cuts[:-1]) / sizes
        brier[stop] = (hits @ (1 - chances) ** 2 + others @ chances**2) / total
    gaps = np.abs(claimed - found / sizes)
    tail = np.minimum(binom.cdf(found, sizes, claimed), binom.sf(found - 1, sizes, claimed))
    beyond_chance = np.where(2 * tail < 0.05 / len(sizes), gaps, 0)
    return Calibration(
        boldness=boldness,
        sizes=sizes,
        observed=found / sizes,
        intervals=wilson(found, sizes),
        claimed=claimed,
        gap=gaps @ sizes / total,
        brier=brier,
        worst=tuple(int(row.argmax()) if row.any() else None for row in beyond_chance),
    )
