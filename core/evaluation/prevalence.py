"""The same classifier where positives are rarer or commoner. Prevalence is in percent."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray
from .counts import Cells, Counts
from .metrics import METRICS

USUAL_STOPS = (0.1, 0.2, 0.5, *range(1, 100), 99.5, 99.8, 99.9)

Diagnosis = Literal["one class", "guessing", "backwards", "false alarms", "no gain", "gain"]


@dataclass(frozen=True, eq=False)
class PrevalenceStudy:
    percents: FloatArray  # rising; the observed one alone when a class has no case
    own: int  # the stop of the observed prevalence, where `counts` are the observed ones
    counts: Counts  # a matrix for each stop, all with the observed total
    tpr: float  # NaN without positives
    fpr: float  # NaN without negatives
    diagnoses: tuple[Diagnosis, ...]


def own_percent(cells: Cells) -> float:
    return 100 * (cells[0] + cells[1]) / sum(cells)


def study_prevalence(cells: Cells, *, exact: float | None = None) -> PrevalenceStudy:
    """Re-weight the two classes, keeping the total and the share of each that is called positive.

    The stops are `USUAL_STOPS`, the observed prevalence and `exact`. `cells` are not all 0.

    >>> study = study_prevalence((75, 5, 15, 5))
    >>> study.counts.cells[study.percents == 16].round(9)
    array([[15.,  1., 63., 21.]])
    """
    observed, own = Counts.of(cells), own_percent(cells)
    tpr, fpr = float(observed.recall[0]), float(observed.fpr[0])
    if own in (0, 100):
        return PrevalenceStudy(np.array([own]), 0, observed, tpr, fpr, ("one class",))
    percents = np.unique([*USUAL_STOPS, own, own if exact is None else exact])
    at = int(np.searchsorted(percents, own))
    up = percents / 100 * observed.total / observed.positives
    down = (100 - percents) / 100 * observed.total / observed.negatives
    up[at] = down[at] = 1
    counts = Counts(observed.tp * up, observed.fn * up, observed.fp * down, observed.tn * down)
    return PrevalenceStudy(percents, at, counts, tpr, fpr, _diagnose(cells, counts))


def _diagnose(cells: Cells, counts: Counts) -> tuple[Diagnosis, ...]:
    tp, fn, fp, tn = cells
    if tp * tn <= fn * fp:  # TPR against FPR, in whole numbers and so exactly
        kind: Diagnosis = "guessing" if tp * tn == fn * fp else "backwards"
        return (kind,) * len(counts.tp)
    gains = METRICS["accuracy"].lead(counts, counts.majority) > 0
    return tuple(
        "gain" if gain else "false alarms" if precision < 0.5 else "no gain"
        for gain, precision in zip(gains, METRICS["precision"].value(counts), strict=True)
    )


def mosaic(counts: Counts) -> FloatArray:
    """The cells as rectangles that tile the unit square, each with its share as its area.

    (4 cells, 4 edges, n_matrices), with edges x0, y0, x1, y1. Positives start at y = 0.
    """
    share, tpr, fpr = np.nan_to_num([counts.prevalence, counts.recall, counts.fpr])
    zero, one = np.zeros_like(share), np.ones_like(share)
    positives = [[zero, zero, tpr, share], [tpr, zero, one, share]]
    return np.array([*positives, [zero, share, fpr, one], [fpr, share, one, one]])
