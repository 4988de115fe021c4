"""What becomes of the curves when negatives grow more common and the scores stay the same."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .counts import Counts, ratio
from .curves import Curve, pr_curve
from .roc import ScoreAnalysis

COPIES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)


@dataclass(frozen=True, eq=False)
class Imbalance:
    """One value for each number of copies."""

    copies: FloatArray  # how many times each negative is counted, rising from 1
    shares: FloatArray  # of positives among the rows
    curves: tuple[Curve, ...]  # PR
    average_precision: FloatArray
    counts: Counts  # at the threshold


def multiply_negatives(
    analysis: ScoreAnalysis, entries: IntArray, *, threshold: float, exact: float | None = None
) -> Imbalance:
    """The PR curve through `entries`, first to last, for each of `COPIES` and for `exact`."""
    copies = np.unique([*COPIES, exact or 1.0])
    curves = tuple(pr_curve(analysis, entries, copies=times) for times in copies)
    counts = analysis.counts(analysis.entry(np.full(len(copies), threshold)), copies=copies)
    return Imbalance(
        copies=copies,
        shares=ratio(analysis.positives, counts.total),
        curves=curves,
        average_precision=np.array([np.trapezoid(curve.y, curve.x) for curve in curves]),
        counts=counts,
    )
