"""How one added point pulls the line of least squared error, and that of least absolute error."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .least_squares import fit_least_squares, predict
from .observations import Observations
from .round_stops import round_stops

MOST_ROWS = 50  # among many more, one point would move nothing


@dataclass(frozen=True, eq=False)
class Pulled:
    plain: FloatArray  # intercept and slope, without the outlier
    thetas: FloatArray  # (height, 2), with it
    moved: FloatArray  # (height,): how far the line has gone, at the outlier's x


@dataclass(frozen=True, eq=False)
class OutlierStudy:
    place: float  # the outlier's x
    heights: FloatArray  # each of its y
    squared: Pulled
    absolute: Pulled


def outlier_heights(data: Observations) -> FloatArray:
    height = np.ptp(data.y)
    return round_stops(data.y.min() - 0.35 * height, data.y.max() + 1.3 * height)


def place_outlier(data: Observations, x: float, y: float) -> tuple[float, float]:
    """The `across` and the height that are nearest to a point."""
    heights = outlier_heights(data)
    across = np.clip((x - data.x.min()) / np.ptp(data.x), 0, 1)
    return round(float(across), 2), float(heights[np.argmin(np.abs(heights - y))])


def study_outlier(data: Observations, *, across: float) -> OutlierStudy:
    """For one feature and about `MOST_ROWS` rows. `across` is a share of the range of x."""
    place, heights = float(data.x.min() + across * np.ptp(data.x)), outlier_heights(data)

    def pulled(plain: FloatArray, thetas: FloatArray) -> Pulled:
        return Pulled(plain, thetas, np.abs(predict(thetas - plain, np.array([[place]]))[:, 0]))

    # Least squares is linear in y, so the fits at the two ends give all the others.
    X = np.append(data.x, place)[:, None]
    ends = [fit_least_squares(X, np.append(data.y, end)).theta for end in heights[[0, -1]]]
    squared = ends[0] + np.outer((heights - heights[0]) / np.ptp(heights), ends[1] - ends[0])
    absolute = _least_absolute(data, place, heights)
    return OutlierStudy(place, heights, pulled(data.fit.theta, squared), pulled(*absolute))


def _least_absolute(
    data: Observations, place: float, heights: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """The best line without the outlier, and with it at each height.

    Some best line passes through two of the points, so trying every pair is exact. The pairs
    without the outlier are scored once for all heights.
    """
    x, y = data.x - place, data.y  # so that an intercept is the line's height at the outlier

    def errors(lines: FloatArray) -> FloatArray:
        return np.abs(y - predict(lines, x[:, None])).sum(axis=-1)

    left, right = np.nonzero(x[:, None] < x)
    slopes = (y[right] - y[left]) / (x[right] - x[left])
    pairs = np.column_stack([y[left] - slopes * x[left], slopes])
    slopes = (y[x != 0] - heights[:, None]) / x[x != 0]
    through = np.stack(np.broadcast_arrays(heights[:, None], slopes), axis=-1)
    plain = errors(pairs)
    totals = np.hstack([plain + np.abs(heights[:, None] - pairs[:, 0]), errors(through)])
    lines = np.hstack([np.broadcast_to(pairs, (len(heights), *pairs.shape)), through])
    best = np.vstack([pairs[_first_least(plain)], lines[range(len(lines)), _first_least(totals)]])
    best[:, 0] -= best[:, 1] * place
    return best[0], best[1:]


def _first_least(errors: FloatArray) -> np.ndarray:
    """Rounding must not choose between equally good lines, or the line would flicker."""
    return np.argmax(errors <= errors.min(axis=-1, keepdims=True) * (1 + 1e-10), axis=-1)
