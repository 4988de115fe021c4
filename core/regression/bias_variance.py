"""The expected test error in parts, from curves refitted on many samples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import FloatArray
from ..errors import Notice
from .condensed import MAX_DEGREE, Rows, condense, join, plain_rows
from .diagnosis import NEGLIGIBLE, material_gap
from .points import TRUTHS, Points, spread_x
from .polynomial import PolynomialFits, fit_rows

SAMPLES = 100
_PLACES = 200  # evenly spaced values of x, over which simulated errors are averaged
_MOST_ROWS_DRAWN_SINGLY = 10_000
_GROUPS = 200


@dataclass(frozen=True, eq=False)
class Bundle:
    """Each array is by degree, and `total` = `bias` + `variance` + `noise`."""

    fits: tuple[PolynomialFits, ...]  # one for each sample
    bias: FloatArray  # squared. Where the truth is unknown, it includes the noise.
    variance: FloatArray
    noise: float | None  # a variance; None where the truth is unknown
    total: FloatArray  # the curves' mean test error
    notices: tuple[Notice, ...] = ()

    @property
    def best(self) -> int:
        """The lowest degree at the bottom of the U."""
        return int(np.argmax(self.total <= self.total.min() + NEGLIGIBLE * self.total[0]))

    @property
    def near_best(self) -> list[bool]:
        return (self.total <= self.total.min() + material_gap(self.total)).tolist()

    @property
    def bias_is_to_blame(self) -> list[bool]:
        """Whether a degree is below the best one, and loses to it more by bias than by variance.

        Above it, what a bootstrap counts as bias is the noise of the one table that it redraws.
        """
        more = self.bias - self.bias[self.best] > self.variance - self.variance[self.best]
        return (more & (np.arange(len(more)) < self.best)).tolist()

    @property
    def bias_is_inflated(self) -> list[bool]:
        """Whether curves are so wild that their average has drifted back from the pattern."""
        risen = self.bias > np.minimum.accumulate(self.bias) + material_gap(self.total)
        return (risen & (self.variance > self.bias)).tolist()

    def curves(self, x: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Every prediction as (sample, degree, point), and their average as (degree, point)."""
        each = np.stack([fits.predict(x)[: len(self.total)] for fits in self.fits])
        with np.errstate(over="ignore", invalid="ignore"):
            return each, each.mean(axis=0)


def simulate_bundle(truth: str, *, size: int, noise: float, seed: int) -> Bundle:
    """Curves fitted on fresh samples, which are drawn as `simulate_points` draws them.

    The second half of the samples repeats the first with the noise negated. The noise then
    cancels from the average curve, where its remainder would otherwise pass for bias.
    """
    rng, curve = np.random.default_rng([seed, 1]), TRUTHS[truth]
    draws = [(spread_x(size, rng), noise * rng.normal(size=size)) for _ in range(SAMPLES // 2)]
    samples = [plain_rows(x, curve(x) + sign * errors) for sign in (1, -1) for x, errors in draws]
    places = (np.arange(_PLACES) + 0.5) / _PLACES
    parts = _decompose(
        [fit_rows(s, MAX_DEGREE) for s in samples], plain_rows(places, curve(places))
    )
    return replace(parts, noise=noise**2, total=parts.total + noise**2)


def bootstrap_bundle(points: Points, *, max_degree: int, seed: int) -> Bundle:
    """Curves fitted on training rows drawn with replacement, and scored on the test rows.

    Over 10,000 rows are dealt at random into 200 groups, and whole groups are drawn. Preparation
    steps stay as all the training rows fitted them, so the curves share their axes.
    """
    rng = np.random.default_rng([seed, 1])
    x, y = points.train
    if len(x) <= _MOST_ROWS_DRAWN_SINGLY:
        draws = rng.integers(len(x), size=(SAMPLES, len(x)))
        samples = (plain_rows(x[rows], y[rows]) for rows in draws)
    else:
        dealt = np.array_split(rng.permutation(len(x)), _GROUPS)
        groups = [condense(x[rows], y[rows], above=0) for rows in dealt]
        draws = rng.integers(_GROUPS, size=(SAMPLES, _GROUPS))
        samples = (join([groups[at] for at in drawn]) for drawn in draws)
    bundle = _decompose([fit_rows(s, max_degree) for s in samples], condense(*points.test))
    if len(bundle.total) > max_degree:
        return bundle
    notice = Notice(
        "Here the degree stops at {top}: a bootstrap sample leaves out about a third of the "
        "rows, and some samples support no more.",
        top=len(bundle.total) - 1,
    )
    return replace(bundle, notices=(notice,))


def _decompose(fits: Sequence[PolynomialFits], target: Rows) -> Bundle:
    degrees = min(fit.max_degree for fit in fits) + 1
    curves = np.stack([fit.predict_rows(target)[:degrees] for fit in fits])
    with np.errstate(over="ignore", invalid="ignore"):
        total = target.mse(curves).mean(axis=0)
    degrees = int(np.logical_and.accumulate(total < 1e290).sum())
    curves = curves[:, :degrees]
    # The variance divides by the number of curves: only then do the parts add up exactly.
    variance = (target.root * (curves - target.level)).var(axis=0).sum(axis=1) / target.count
    return Bundle(tuple(fits), target.mse(curves.mean(axis=0)), variance, None, total[:degrees])
