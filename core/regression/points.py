"""Points to fit a curve to, split into training and test rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, shuffled_folds
from ..data.columns import Numbers
from ..errors import InputError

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


@dataclass(frozen=True, eq=False)
class Points:
    x: FloatArray
    y: FloatArray
    is_test: BoolArray
    truth: Curve | None = None  # known for simulated points only
    # (x, y) as two columns, prepared on the marked rows alone. None if preparing learns nothing.
    refit: Callable[[BoolArray], FloatArray] | None = None

    def prepared_on(self, rows: BoolArray) -> tuple[FloatArray, FloatArray]:
        """All of x and y, as a model that may learn from `rows` alone should see them."""
        if self.refit is None:
            return self.x, self.y
        x, y = self.refit(rows).T
        return x, y


def simulate_points(truth: str, *, size: int, noise: float, seed: int) -> Points:
    """`size` training points and 100 test points on [0, 1], with Gaussian noise on y."""
    # The test points come first from the generator, so they stay put when `size` changes.
    rng = np.random.default_rng(seed)
    xs, errors = [], []
    for count in (TEST_POINTS, size):
        xs.append((np.arange(count) + rng.uniform(size=count)) / count)
        errors.append(rng.normal(size=count))
    x = np.concatenate(xs)
    y = TRUTHS[truth](x) + noise * np.concatenate(errors)
    return Points(x, y, np.arange(len(x)) < TEST_POINTS, TRUTHS[truth])


def split_points(numbers: Numbers, *, seed: int) -> Points:
    """Two columns of a table, with a random quarter of the rows held out for the test."""
    rows = len(numbers.values)
    if rows < LEAST_ROWS:
        raise InputError(
            "This lesson needs at least {least} complete rows, and there are {rows}.",
            least=LEAST_ROWS,
            rows=rows,
        )
    is_test = shuffled_folds(rows, 4, seed=seed) == 0
    x, y = (numbers.refit(~is_test) if numbers.refit else numbers.values).T
    return Points(x, y, is_test, refit=numbers.refit)
