"""Squared error and likelihood as the last coefficient varies, and the others do their best."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError
from .least_squares import LinearFit
from .observations import Observations
from .round_stops import round_stops


@dataclass(frozen=True, eq=False)
class Profile:
    rows: int
    tss: float
    fit: LinearFit
    without: LinearFit  # with the last coefficient held at 0
    overlap: LinearFit  # the last feature, predicted from the others

    @property
    def best(self) -> float:
        return float(self.fit.coefficients[-1])

    @property
    def reach(self) -> float:
        """A distance from the best value that takes in 0, and at least doubles the RSS."""
        return 1.1 * max(self.without.rss, self.tss / 1e4) ** 0.5 / self.overlap.rss**0.5

    @property
    def sigma(self) -> float:
        """The likeliest standard deviation of the noise: 0 if the fit is perfect."""
        return (self.fit.rss / self.rows) ** 0.5

    def stops(self, exact: float | None = None) -> FloatArray:
        """Round values, the best one, and `exact`."""
        extra = [self.best] if exact is None else [self.best, exact]
        return np.union1d(round_stops(self.best - self.reach, self.best + self.reach), extra)

    def telling(self) -> float:
        """A value that is plainly too weak, but not absurd."""
        return self.best - float(np.copysign(0.3 * self.reach, self.best))

    def around_peak(self) -> FloatArray:
        """Values close enough to draw the likelihood, which many rows make very narrow."""
        width = min(self.sigma / self.overlap.rss**0.5, self.reach / 5)
        return np.union1d(self.stops(), self.best + width * np.linspace(-4, 4, 41))

    def thetas(self, values: FloatArray) -> FloatArray:
        """(value, n_features + 1): the best θ that ends in each value."""
        others = self.without.theta - np.outer(values, self.overlap.theta)
        return np.column_stack([others, values])

    def rss(self, values: FloatArray) -> FloatArray:
        return self.fit.rss + ((values - self.best) * self.overlap.rss**0.5) ** 2

    def r2(self, values: FloatArray) -> FloatArray:
        return 1 - self.rss(values) / self.tss

    def is_best(self, values: FloatArray) -> list[bool]:
        return (np.abs(values - self.best) <= 1e-9 * self.reach).tolist()

    def excess(self, values: FloatArray) -> FloatArray | None:
        """The RSS above its minimum, as a share of it. None if the minimum is 0."""
        return self.rss(values) / self.fit.rss - 1 if self.fit.rss else None

    def log_likelihood(self, values: FloatArray) -> FloatArray | None:
        """Under Gaussian noise of deviation `sigma`. None without noise: no bell is that thin."""
        if not self.fit.rss:
            return None
        constant = self.rows * np.log(np.sqrt(2 * np.pi) * self.sigma)
        return -constant - self.rss(values) / (2 * self.sigma**2)

    def likelihood(self, values: FloatArray) -> FloatArray | None:
        """The likelihood as a share of its peak."""
        excess = self.excess(values)
        return None if excess is None else np.exp(-self.rows * excess / 2)


def profile_last(data: Observations) -> Profile:
    reduced, last = data.reduced, data.X.shape[1] - 1
    overlap = reduced.take(range(last + 1)).fit()
    if data.fit.singular or not overlap.rss:
        raise InputError(
            "One of these two features is constant or repeats the other, so the error has no "
            "single lowest point. Choose another pair."
        )
    without = reduced.take([*range(last), -1]).fit()
    return Profile(reduced.rows, reduced.tss, data.fit, without, overlap)
