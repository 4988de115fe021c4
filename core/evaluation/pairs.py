"""The AUC as a count of positive-negative pairs."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .roc import ScoreAnalysis


def pairs_won(analysis: ScoreAnalysis, negatives: IntArray) -> FloatArray:
    """The pairs that positives win against so many top-scoring negatives. A tie is half a win."""
    won = np.cumsum(np.diff(analysis.fp) * (analysis.tp[1:] + analysis.tp[:-1]) / 2)
    return np.interp(negatives, analysis.fp, np.append(0, won))


@dataclass(frozen=True, eq=False)
class Tally:
    """The count so far, taking the negatives from the highest score down."""

    negatives: IntArray  # how many are counted at each stop
    scores: FloatArray  # of the last of them
    above: IntArray  # positives that score higher than it
    level: IntArray  # positives that tie with it
    pairs: IntArray
    won: FloatArray  # a tie is half a win
    shares: FloatArray  # `won` over all the pairs, counted or not: the AUC at the last stop
    ties: int  # among all the pairs


def tally_pairs(analysis: ScoreAnalysis, *, most: int, exact: float | None = None) -> Tally:
    """The count after each negative, or after `most` evenly spaced ones and the `exact`-th."""
    spaced = np.linspace(1, analysis.negatives, min(most, analysis.negatives))
    negatives = np.unique(np.append(spaced, exact or 1).round().astype(np.intp))
    entries = np.searchsorted(analysis.fp, negatives)
    above, won = analysis.tp[entries - 1], pairs_won(analysis, negatives)
    return Tally(
        negatives=negatives,
        scores=analysis.thresholds[entries],
        above=above,
        level=analysis.tp[entries] - above,
        pairs=negatives * analysis.positives,
        won=won,
        shares=won / analysis.pairs,
        ties=int(np.diff(analysis.tp) @ np.diff(analysis.fp)),
    )


@dataclass(frozen=True, eq=False)
class PairGrid:
    positives: FloatArray  # their scores, falling
    negatives: FloatArray
    wins: FloatArray  # [positive, negative]: 1, 0.5 for a tie, or 0


def pair_grid(analysis: ScoreAnalysis) -> PairGrid:
    """Every pair, so for small samples only."""
    positives = np.sort(analysis.scores[analysis.is_positive])[::-1]
    negatives = np.sort(analysis.scores[~analysis.is_positive])[::-1]
    return PairGrid(positives, negatives, (1 + np.sign(positives[:, None] - negatives)) / 2)
