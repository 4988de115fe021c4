"""One bandwidth's curve, traced by moving the query point across x."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, IntArray
from .local_lines import Groups, fit_lines, weigh

STOPS = 101  # one for each percent of the way across
_STRIDE = 4  # points of the curve from one stop to the next
_THIN = 2.0  # a line needs the weight of two points
_EVEN = 0.8  # from this mean weight on, the fit is hardly local

Support = Literal["thin", "local", "even"]


@dataclass(frozen=True, eq=False)
class Trace:
    bandwidth: float
    x: FloatArray  # the whole curve
    y: FloatArray
    reached: IntArray  # (stop,): how many of its points are traced
    queries: FloatArray
    heights: FloatArray
    slopes: FloatArray
    total_weights: FloatArray
    rows: int

    @property
    def supports(self) -> list[Support]:
        return [
            "even" if total > _EVEN * self.rows else "thin" if total < _THIN else "local"
            for total in self.total_weights
        ]

    def around(self, reach: float, count: int = 2) -> FloatArray:
        """(stop, count): x within `reach` bandwidths of each query, and within the curve's ends."""
        ends = (self.queries + side * reach * self.bandwidth for side in (-1, 1))
        low, high = (end.clip(self.x[0], self.x[-1]) for end in ends)
        return np.linspace(low, high, count, axis=1)

    def line(self, x: FloatArray) -> FloatArray:
        """Each stop's local line at `x`, which may have a row for each stop."""
        return self.heights[:, None] + self.slopes[:, None] * (x - self.queries[:, None])

    def weights(self, x: FloatArray) -> FloatArray:
        """Likewise, the weight of a point at `x`."""
        return weigh(x, self.queries, self.bandwidth)


def trace_curve(train: Groups, bandwidth: float, *, low: float, high: float) -> Trace:
    x = np.linspace(low, high, (STOPS - 1) * _STRIDE + 1)
    lines, stops = fit_lines(train, x, np.array([bandwidth])), np.arange(0, len(x), _STRIDE)
    return Trace(
        bandwidth,
        x,
        lines.heights[0],
        reached=stops + 1,
        queries=x[stops],
        heights=lines.heights[0, stops],
        slopes=lines.slopes[0, stops],
        total_weights=weigh(train.x, x[stops], bandwidth) @ train.count,
        rows=int(train.count.sum()),
    )
