"""Points to fit a curve to, split into training and test rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import (
    BoolArray,
    FloatArray,
    require_rows,
    require_squarable,
    sample_rows,
    shuffled_folds,
)
from ..data import columns
from ..data.dataset import Dataset
from .condensed import MAX_DEGREE

Curve = Callable[[FloatArray], FloatArray]

TRUTHS: dict[str, Curve] = {
    "wave": lambda x: np.sin(2 * np.pi * x),
    "line": lambda x: 2 * x - 1,
    "parabola": lambda x: 8 * (x - 0.5) ** 2 - 1,
    "peak": lambda x: 2 / (1 + 100 * (x - 0.5) ** 2) - 1,
    "step": lambda x: np.where(x < 0.5, -0.8, 0.8),
}
TEST_POINTS = 100
LEAST_ROWS = 6
_ROWS_TO_GUESS_FROM = 2000


@dataclass(frozen=True, eq=False)
class Points:
    x: FloatArray
    y: FloatArray
    is_test: BoolArray
    truth: Curve | None = None  # known for simulated points only
    noise: float | None = None  # likewise: the standard deviation of y around the truth
    # (x, y) as two columns, prepared on the marked rows alone. None if preparing learns nothing.
    refit: Callable[[BoolArray], FloatArray] | None = None

    @property
    def train(self) -> tuple[FloatArray, FloatArray]:
        return self.x[~self.is_test], self.y[~self.is_test]

    @property
    def test(self) -> tuple[FloatArray, FloatArray]:
        return self.x[self.is_test], self.y[self.is_test]

    def prepared_on(self, rows: BoolArray) -> tuple[FloatArray, FloatArray]:
        """All of x and y, as a model that may learn from `rows` alone should see them.

        If a step rescales y, it is brought back to the unit of `self.y`, so that errors compare.
        """
        if self.refit is None:
            return self.x, self.y
        x, y = self.refit(rows).T
        ours, theirs = np.diff(self.y), np.diff(y)
        both = (ours != 0) & (theirs != 0)
        return x, y * np.median(ours[both] / theirs[both]) if both.any() else y


def spread_x(count: int, rng: np.random.Generator) -> FloatArray:
    """One random x in each of `count` equal parts of [0, 1]."""
    return (np.arange(count) + rng.uniform(size=count)) / count


def simulate_points(
    truth: str, *, size: int, noise: float, seed: int, tests: int = TEST_POINTS
) -> Points:
    """`size` training points and `tests` test points on [0, 1], with Gaussian noise on y."""
    # The test points come first from the generator, so they stay put when `size` changes.
    rng = np.random.default_rng(seed)
    xs, errors = [], []
    for count in (tests, size):
        xs.append(spread_x(count, rng))
        errors.append(rng.normal(size=count))
    x = np.concatenate(xs)
    y = TRUTHS[truth](x) + noise * np.concatenate(errors)
    return Points(x, y, np.arange(len(x)) < tests, TRUTHS[truth], noise)


def split_points(numbers: columns.Numbers, *, seed: int) -> Points:
    """Two columns of a table, with a random quarter of the rows held out for the test."""
    rows = len(numbers.values)
    require_rows(rows, least=LEAST_ROWS)
    is_test = shuffled_folds(rows, 4, seed=seed) == 0
    values = numbers.refit(~is_test) if numbers.refit else numbers.values
    require_squarable(values)
    x, y = values.T
    return Points(x, y, is_test, refit=numbers.refit)


def likely_y(data: Dataset, names: Sequence[str]) -> str:
    """The likely target among `names`, passing over flags and nearly empty columns."""
    graded = _well_filled(data, names, levels=MAX_DEGREE // 2)
    return columns.likely_target(data, [*_well_filled(data, names, levels=3), graded[-1]])


def likely_x(data: Dataset, y: str, names: Sequence[str]) -> str:
    """The one of `names` most related to `y`, preferring those that allow many degrees."""
    suitable = _well_filled(data, names, levels=MAX_DEGREE // 2)
    return columns.most_related(data, columns.column_values(data, y), suitable)


def _well_filled(data: Dataset, names: Sequence[str], *, levels: int) -> Sequence[str]:
    shares = data.frame.iloc[sample_rows(len(data.frame), _ROWS_TO_GUESS_FROM)].notna().mean()
    filled = [name for name in names if shares[name] >= 0.5] or names
    return [name for name in filled if data.levels[name] >= levels] or filled
