"""Many rows as a few weighted ones, on which every polynomial has the same squared error.

The few are the nodes of the Gauss quadrature rule for the rows' x values. With 21 nodes it sums
every polynomial up to degree 41 exactly, and so every product of two fits. A large table is
condensed once, and its folds and resamples are then put together from the pieces.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import FloatArray

MAX_DEGREE = 20
_FEW_ROWS = 2000
_BLOCK_ROWS = 4096  # a block's basis stays in the processor's cache
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class Rows:
    """A polynomial h has the squared error Σ (root·(h(u) − level) − y)² + leftover on them."""

    low: float  # the range of x, which u maps to ±1
    high: float
    level: float  # the mean of y
    count: int  # how many rows these stand for
    u: FloatArray
    root: FloatArray  # a square root of each weight; 1 for a plain row
    y: FloatArray  # root·(y − level)
    leftover: float = 0.0  # what no polynomial up to MAX_DEGREE can fit

    @property
    def centre(self) -> float:
        return (self.high + self.low) / 2

    @property
    def radius(self) -> float:
        return (self.high - self.low) / 2 or 1.0

    def rescaled(self, centre: float, radius: float) -> FloatArray:
        """(x − centre) / radius, without the rounding of an x that is far from zero."""
        return (self.centre - centre + (self.high - self.low) / 2 * self.u) / radius

    def mse(self, predictions: FloatArray) -> FloatArray:
        """The mean squared error of each row of `predictions`; infinite if it overflows."""
        with np.errstate(over="ignore", invalid="ignore"):
            total = ((self.root * (predictions - self.level) - self.y) ** 2).sum(axis=-1)
        return np.where(np.isnan(total), np.inf, (total + self.leftover) / self.count)


def plain_rows(x: FloatArray, y: FloatArray) -> Rows:
    """Finite x and y, one row or more, each with weight 1."""
    level = float(y.mean())
    rows = Rows(float(x.min()), float(x.max()), level, len(x), x, np.ones(len(x)), y - level)
    return replace(rows, u=(x - rows.centre) / rows.radius)


def condense(x: FloatArray, y: FloatArray, *, above: int = _FEW_ROWS) -> Rows:
    """Like `plain_rows`, but more than `above` rows become about 21 for every 4,096."""
    if len(x) <= above:
        return plain_rows(x, y)
    blocks = (slice(start, start + _BLOCK_ROWS) for start in range(0, len(x), _BLOCK_ROWS))
    return join([_gauss_rule(plain_rows(x[block], y[block])) for block in blocks])


def join(parts: Sequence[Rows]) -> Rows:
    """The rows of all `parts`. A part that is listed twice counts twice."""
    count = sum(part.count for part in parts)
    first = parts[0].level
    level = first + sum(part.count * (part.level - first) for part in parts) / count
    whole = replace(parts[0], low=min(p.low for p in parts), high=max(p.high for p in parts))
    return replace(
        whole,
        level=level,
        count=count,
        u=np.concatenate([part.rescaled(whole.centre, whole.radius) for part in parts]),
        root=np.concatenate([part.root for part in parts]),
        y=np.concatenate([part.y + part.root * (part.level - level) for part in parts]),
        leftover=sum(part.leftover for part in parts),
    )


@dataclass(frozen=True, eq=False)
class Basis:
    """Polynomials q with u·q[k] = steps[k − 1]·q[k − 1] + shifts[k]·q[k] + steps[k]·q[k + 1]."""

    values: FloatArray  # (degree + 1, row): root·q[k](u); orthogonal, with squares summing to count
    shifts: FloatArray  # (degree + 1,)
    steps: FloatArray  # (degree,)


def orthogonal_basis(rows: Rows, max_degree: int) -> Basis:
    """Lanczos's method: multiply the last polynomial by u, and remove what the others span.

    It stops early when the different values of x are used up.
    """
    values = np.empty((max_degree + 1, len(rows.u)))
    values[0] = rows.root
    shifts: list[float] = []
    steps: list[float] = []
    for k in range(max_degree + 1):
        new = rows.u * values[k]
        shifts.append(new @ values[k] / rows.count)
        if k == max_degree:
            break
        new -= shifts[k] * values[k]
        if k:
            new -= steps[k - 1] * values[k - 1]
        # In exact arithmetic this removes nothing. Without it, rounding errors multiply.
        new -= (values[: k + 1] @ new / rows.count) @ values[: k + 1]
        step = (new @ new / rows.count) ** 0.5
        if step < _ROUNDING:
            break
        steps.append(step)
        np.divide(new, step, out=values[k + 1])
    return Basis(values[: len(shifts)], np.array(shifts), np.array(steps))


def _gauss_rule(rows: Rows) -> Rows:
    """Golub and Welsch: the nodes are the eigenvalues of the recurrence's matrix."""
    basis = orthogonal_basis(rows, MAX_DEGREE)
    nodes, vectors = np.linalg.eigh(np.diag(basis.shifts) + np.diag(basis.steps, -1))
    weights = basis.values @ rows.y / rows.count
    residual = rows.y - weights @ basis.values
    vectors *= rows.count**0.5
    return replace(
        rows, u=nodes, root=vectors[0], y=weights @ vectors, leftover=float(residual @ residual)
    )
