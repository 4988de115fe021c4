"""(XᵀX + 2λI)θ = Xᵀy in numbers. X starts with a column of ones, where I has a 0."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .least_squares import LinearFit, Reduced
from .observations import Observations

_FIRST_ROWS = 6


@dataclass(frozen=True, eq=False)
class NormalEquation:
    first_rows: FloatArray  # of X, with y as a last column
    gram: FloatArray  # XᵀX
    pull: FloatArray  # Xᵀy
    reduced: Reduced

    def matrix(self, penalty: float) -> FloatArray:
        return self.gram + np.diag(2 * penalty * (np.arange(len(self.gram)) > 0))

    def solve(self, penalty: float) -> LinearFit:
        return self.reduced.fit(penalty)

    def penalties(self, exact: float | None = None) -> FloatArray:
        """0, then round values from a λ that no feature feels to one that flattens them all."""
        squares = self.reduced.rows * self.reduced.spread[:-1] ** 2
        rising = np.geomspace(squares.min() / 1000, squares.max() * 10, 60)
        return np.union1d([float(f"{value:.0e}") for value in rising], [0, exact or 0])


def normal_equation(data: Observations, *, twin: bool = False) -> NormalEquation:
    """With `twin`, X gains a last column that is twice the first feature."""
    features = data.X.shape[1]
    columns = [*range(features), *[0] * twin, features]
    times = [*[1] * features, *[2] * twin, 1]
    table = np.column_stack([np.ones(len(data.y)), data.values[:, columns] * times])
    products = table.T @ table
    return NormalEquation(
        table[:_FIRST_ROWS].copy(),
        products[:-1, :-1],
        products[:-1, -1],
        data.reduced.take(columns, times),
    )
