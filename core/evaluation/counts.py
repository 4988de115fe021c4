"""The four cells of a two-class confusion matrix, and the rates made of them."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray

Cells = tuple[int, int, int, int]  # one observed matrix: TP, FN, FP, TN

CELL_IDS = ("tp", "fn", "fp", "tn")
Z_95 = NormalDist().inv_cdf(0.975)


def ratio(part: ArrayLike, whole: ArrayLike) -> FloatArray:
    """`part / whole`, and NaN where `whole` is 0: 0/0 is undefined, not 0."""
    part, whole = np.broadcast_arrays(np.asarray(part, float), np.asarray(whole, float))
    return np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole != 0)


def wilson(successes: ArrayLike, trials: ArrayLike) -> FloatArray:
    """Wilson's 95% interval for each share: (..., 2), NaN where there is no trial.

    >>> wilson(75, 80).round(4)
    array([0.8619, 0.973 ])
    """
    share, pull = ratio(successes, trials), ratio(Z_95**2, trials)
    centre = (share + pull / 2) / (1 + pull)
    half = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.clip(np.stack([centre - half, centre + half], axis=-1), 0, 1)


@dataclass(frozen=True, eq=False)
class Counts:
    """Many matrices at once, such as one for each stop of a sweep. An undefined rate is NaN.

    >>> Counts(*np.array([[75.0], [5], [15], [5]])).recall
    array([0.9375])
    """

    tp: FloatArray  # hits
    fn: FloatArray  # misses
    fp: FloatArray  # false alarms
    tn: FloatArray  # correct rejections

    @classmethod
    def of(cls, *matrices: Cells) -> "Counts":
        return cls(*np.array(matrices, dtype=float).T)

    @property
    def cells(self) -> FloatArray:
        """(n_matrices, 4), in the order TP, FN, FP, TN."""
        return np.column_stack([self.tp, self.fn, self.fp, self.tn])

    @property
    def positives(self) -> FloatArray:
        return self.tp + self.fn

    @property
    def negatives(self) -> FloatArray:
        return self.fp + self.tn

    @property
    def total(self) -> FloatArray:
        return self.tp + self.fn + self.fp + self.tn

    @property
    def prevalence(self) -> FloatArray:
        return ratio(self.positives, self.total)

    @property
    def mostly_positive(self) -> BoolArray:
        """Whether the positives are the majority class. A tie, up to rounding, goes to them."""
        return self.positives >= self.negatives * (1 - 1e-12)

    @property
    def majority(self) -> "Counts":
        """The matrices of a classifier that always answers with the majority class."""
        yes, positives, negatives = self.mostly_positive, self.positives, self.negatives
        return Counts(positives * yes, positives * ~yes, negatives * yes, negatives * ~yes)

    @property
    def accuracy(self) -> FloatArray:
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> FloatArray:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> FloatArray:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def fpr(self) -> FloatArray:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def specificity(self) -> FloatArray:
        return ratio(self.tn, self.negatives)

    @property
    def npv(self) -> FloatArray:
        """The negative predictive value: the precision of the answer "negative"."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def balanced_accuracy(self) -> FloatArray:
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> FloatArray:
        return self.f_beta(1)

    def f_beta(self, beta: ArrayLike) -> FloatArray:
        """A miss weighs β² false alarms. `beta` is one value, or one for each result."""
        weight = np.square(beta)
        hits = (1 + weight) * self.tp
        return ratio(hits, hits + weight * self.fn + self.fp)

    @property
    def mcc(self) -> FloatArray:
        """Matthews' correlation coefficient. Undefined when a row or a column is empty."""
        margins = self.positives * self.negatives * (self.tp + self.fp) * (self.fn + self.tn)
        return ratio(self.tp * self.tn - self.fn * self.fp, np.sqrt(margins))

    @property
    def kappa(self) -> FloatArray:
        """Cohen's kappa."""
        by_chance = (self.tp + self.fp) * self.negatives + (self.fn + self.tn) * self.positives
        return ratio(2 * (self.tp * self.tn - self.fn * self.fp), by_chance)
