"""The cost J = ½ RSS of every line, as gradient descent sees it with or without scaling.

A line is held as an *offset* (u, v) from the exact solution: its miss at the mean of x, and the
miss that its slope makes over one standard deviation of x, both in standard deviations of y.
An offset has no unit and names the same line with or without scaling, and J is its minimum plus
½ TSS·(u² + v²).
"""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray, IntArray
from .observations import Observations

Offset = tuple[float, float]

START: Offset = (-2.4, -1.5)
ARRIVED = 0.01  # the length of an offset that counts as the exact solution
MOST_STEPS = 10**9
FARTHEST = 1e15  # of a start: beyond the corners of any picture
_WINDOW = (3.0, 1.9)
_FAR, _NARROW = 0.2, 10


@dataclass(frozen=True, eq=False)
class Bowl:
    """For one feature. Descent works on (x − `origin`) / `unit`.

    A *point* is a line's height at `origin` and its slope, both in the data's units.
    """

    data: Observations
    scaled: bool

    @property
    def origin(self) -> float:
        return float(self.data.reduced.centre[0]) if self.scaled else 0.0

    @property
    def unit(self) -> float:
        return float(self.data.reduced.spread[0]) if self.scaled else 1.0

    def design(self) -> FloatArray:
        """The X that descent is given. Its θ is a point, with the slope times `unit`."""
        return np.column_stack([np.ones(len(self.data.y)), (self.data.x - self.origin) / self.unit])

    def points(self, offsets: ArrayLike) -> FloatArray:
        return self._best + np.asarray(offsets) @ self._axes

    def offsets(self, points: ArrayLike) -> FloatArray:
        (level, _), (lean, slope) = self._axes
        height, tilt = np.moveaxis(np.asarray(points) - self._best, -1, 0)
        return np.stack([(height - lean * (tilt / slope)) / level, tilt / slope], axis=-1)

    def thetas(self, offsets: ArrayLike) -> FloatArray:
        """Intercept and slope in the data's units."""
        return Bowl(self.data, scaled=False).points(offsets)

    def excess(self, offsets: ArrayLike) -> FloatArray:
        """J above its minimum."""
        return self.data.reduced.tss / 2 * np.square(offsets).sum(axis=-1)

    def cost(self, offsets: ArrayLike) -> FloatArray:
        return self.data.fit.rss / 2 + self.excess(offsets)

    @property
    def limit(self) -> float:
        """Batch descent converges only below this rate: 2 / the largest eigenvalue of XᵀX."""
        return float(2 / self._curvature[0][-1])

    @property
    def narrowness(self) -> float:
        """A contour's length over its width, in the θ of `design`."""
        root_of_determinant = len(self.data.y) * self.data.reduced.spread[0] / self.unit
        return float(self._curvature[0][-1] / root_of_determinant)

    def crawls(self, offsets: ArrayLike) -> BoolArray:
        """Whether each line is still far from the solution, in a narrow valley."""
        return (np.linalg.norm(offsets, axis=-1) > _FAR) & (self.narrowness > _NARROW)

    def rate(self, percent: float) -> float:
        return self.limit * percent / 100

    def batch_path(self, start: Offset, percent: float, steps: ArrayLike) -> FloatArray:
        """(step, 2): batch descent's offsets after any numbers of steps, without taking them.

        Along each eigenvector, a step multiplies the offset by 1 − rate × eigenvalue.
        """
        values, vectors = self._curvature
        factors = 1 - percent / 50 * np.maximum(values / values[-1], 0)
        return (factors ** np.asarray(steps)[:, None] * (start @ vectors)) @ vectors.T

    def steps_needed(self, start: Offset, percent: float) -> int | None:
        """Until batch descent has arrived. None beyond `MOST_STEPS`, as from the limit up."""

        def arrived(steps: int) -> bool:
            return bool(np.linalg.norm(self.batch_path(start, percent, [steps])) <= ARRIVED)

        if percent >= 100 or not arrived(MOST_STEPS):
            return None
        return bisect.bisect_left(range(MOST_STEPS), True, key=arrived)

    def window(self, start: Offset, *, wider: float = 1) -> FloatArray:
        """The lowest and the highest corner of a box of points that holds `start`."""
        reach = wider * np.hypot(*(self._axes * np.array(_WINDOW)[:, None]))
        corners = np.array([self._best - reach, self._best + reach, self.points(start)])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def contours(self, window: FloatArray) -> FloatArray:
        """(contour, point, 2): closed lines of equal cost that fill a `window`."""
        (left, bottom), (right, top) = window
        corners = self.offsets([(x, y) for x in (left, right) for y in (bottom, top)])
        radii = np.geomspace(0.25, 0.9 * np.hypot(*corners.T).max(), 9)
        angles = np.linspace(0, 2 * np.pi, 121)
        return self.points(np.multiply.outer(radii, np.c_[np.cos(angles), np.sin(angles)]))

    def start_at(self, height: float, slope: float) -> list[float]:
        """The offset of a clicked point, with the few digits that a click can mean."""
        return self.offsets([height, slope]).round(2).tolist()

    @cached_property
    def _best(self) -> FloatArray:
        (x, y), slope = self.data.reduced.centre, self.data.fit.coefficients[0]
        return np.array([y - slope * (x - self.origin), slope])

    @cached_property
    def _axes(self) -> FloatArray:
        """How a point moves with u, and with v."""
        spread, level = self.data.reduced.spread
        mean = self.data.reduced.centre[0] - self.origin
        return level * np.array([[1, 0], [-mean / spread, 1 / spread]])

    @cached_property
    def _curvature(self) -> tuple[FloatArray, FloatArray]:
        """XᵀX is RᵀR. RRᵀ has the same eigenvalues, and its eigenvectors are offsets."""
        mean = (self.data.reduced.centre[0] - self.origin) / self.unit
        root = np.array([[1, mean], [0, self.data.reduced.spread[0] / self.unit]])
        return np.linalg.eigh(len(self.data.y) * root @ root.T)


def step_stops(needed: Sequence[int | None]) -> IntArray:
    """Every early step, then ever longer strides until after the last arrival."""
    last = min(3 * max(MOST_STEPS if count is None else count for count in needed), MOST_STEPS)
    strides = [int(float(f"{step:.1e}")) for step in np.geomspace(30, max(last, 30), 100)]
    return np.unique([*range(30), *strides, *filter(None, needed)])
