"""Columns as scikit-learn's forests can take them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import FloatArray, sample_rows

_FARTHEST = 1e25  # float32 can still sum such values


@dataclass(frozen=True, eq=False)
class Scaling:
    """The forests round to float32 and take values within 1e-7 as equal.

    Ranks would cure that too, but would change where a random threshold falls.
    """

    centre: FloatArray
    unit: FloatArray

    def __call__(self, points: FloatArray) -> NDArray[np.float32]:
        scaled = points - self.centre
        with np.errstate(over="ignore"):
            scaled /= self.unit
        return np.clip(scaled, -_FARTHEST, _FARTHEST, out=scaled).astype(np.float32, order="C")


def fit_scaling(points: FloatArray) -> Scaling:
    """Medians, which an outlier cannot drag: of each column, and of its distances from that."""
    some = points[sample_rows(len(points), 2000)]
    centre = np.median(some, axis=0)
    units = [np.median(away[away > 0]) if away.any() else 1.0 for away in np.abs(some - centre).T]
    return Scaling(centre, np.array(units))
