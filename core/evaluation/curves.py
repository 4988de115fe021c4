"""The ROC and PR curves through a few of their entries, with the area of the whole curves."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .counts import ratio
from .pairs import pairs_won
from .roc import ScoreAnalysis


@dataclass(frozen=True, eq=False)
class Curve:
    x: FloatArray
    y: FloatArray
    ends: IntArray  # the first `ends[k]` corners lead to the k-th of the entries


def roc_curve(analysis: ScoreAnalysis, entries: IntArray) -> Curve:
    """A line through these rising entries. From first to last, the area under it is the AUC.

    Where entries are skipped, the line bends once, by as much as keeps the area of that stretch.
    """
    tp, fp = analysis.tp[entries], analysis.fp[entries]
    up, right = np.diff(tp), np.diff(fp)
    won = np.diff(pairs_won(analysis, fp)) - tp[:-1] * right
    bend = np.nan_to_num(ratio(won, up * right))  # the share of the stretch's box under the line
    x = np.column_stack([fp[1:] - bend * right, fp[1:]])
    y = np.column_stack([tp[:-1] + bend * up, tp[1:]])
    return Curve(
        np.append(fp[0], x) / analysis.negatives,
        np.append(tp[0], y) / analysis.positives,
        2 * np.arange(len(entries)) + 1,
    )


def pr_curve(analysis: ScoreAnalysis, entries: IntArray, *, copies: float = 1) -> Curve:
    """Steps through these rising entries. From first to last, their area is the average precision.

    Where entries are skipped, one step stands at their mean precision. Each negative counts
    `copies` times. Precision is NaN while nothing is flagged.
    """
    at = analysis.counts(entries, copies=copies)
    rises = np.flatnonzero(analysis.tp[1:] > analysis.tp[:-1]) + 1
    risen = analysis.counts(rises, copies=copies)
    sums = np.append(0, np.cumsum(np.diff(risen.tp, prepend=0) * risen.precision))
    mean = ratio(np.diff(sums[np.searchsorted(rises, entries, side="right")]), np.diff(at.tp))
    recall, precision = at.recall, at.precision[1:]
    level = np.where(np.isnan(mean), precision, mean)
    return Curve(
        np.column_stack([recall[:-1], recall[1:], recall[1:]]).ravel(),
        np.column_stack([level, level, precision]).ravel(),
        3 * np.arange(len(entries)),
    )
