"""The four cells of a two-class confusion matrix, and the rates made of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray


def ratio(part: ArrayLike, whole: ArrayLike) -> FloatArray:
    """`part / whole`, and NaN where `whole` is 0: 0/0 is undefined, not 0."""
    part, whole = np.broadcast_arrays(np.asarray(part, float), np.asarray(whole, float))
    return np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole != 0)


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

    @property
    def total(self) -> FloatArray:
        return self.tp + self.fn + self.fp + self.tn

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
    def f1(self) -> FloatArray:
        return ratio(2 * self.tp, 2 * self.tp + self.fn + self.fp)
