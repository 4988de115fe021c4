"""Least-squares polynomials of every degree up to a limit, from one factorisation."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from ..arrays import FloatArray, as_floats, complete_rows, require_squarable
from ..errors import InputError, Notice

# A new basis polynomial that is this small on the data is rounding error, not a direction.
_NO_NEW_DIRECTION = 1e-9


@dataclass(frozen=True, eq=False)
class PolynomialFits:
    """The fits in a basis that is orthonormal on the data, over u = (x − centre) / radius.

    In such a basis the fit of degree d is the first d + 1 terms of the highest one.
    """

    centre: float
    radius: float
    recurrence: FloatArray  # (degree + 1, degree): u·q[k] = Σⱼ recurrence[j, k]·q[j]
    weights: FloatArray  # (degree + 1,): y in that basis
    train_mse: FloatArray  # (degree + 1,)
    notices: tuple[Notice, ...] = ()

    @property
    def max_degree(self) -> int:
        """The highest degree that was asked for and that the data can support."""
        return len(self.weights) - 1

    def predict(self, x: ArrayLike) -> FloatArray:
        """Every degree's prediction, as (degree, point)."""
        u = (np.atleast_1d(as_floats(x)) - self.centre) / self.radius
        basis = np.ones((self.max_degree + 1, len(u)))
        for k, column in enumerate(self.recurrence.T):
            basis[k + 1] = (u * basis[k] - column[: k + 1] @ basis[: k + 1]) / column[k + 1]
        return np.cumsum(basis * self.weights[:, None], axis=0)

    def scaled_coefficients(self) -> FloatArray:
        """Every degree's coefficients in rising powers of u, as (degree, power)."""
        basis = np.eye(self.max_degree + 1)
        for k, column in enumerate(self.recurrence.T):
            basis[k + 1] = (np.roll(basis[k], 1) - column[: k + 1] @ basis[: k + 1]) / column[k + 1]
        return np.cumsum(basis * self.weights[:, None], axis=0)

    def coefficients(self, degree: int) -> FloatArray:
        """One degree's coefficients in rising powers of x itself."""
        in_u = Polynomial(self.scaled_coefficients()[degree, : degree + 1])
        in_x = in_u(Polynomial([-self.centre / self.radius, 1 / self.radius])).coef
        return np.pad(in_x, (0, degree + 1 - len(in_x)))


def fit_degrees(x: ArrayLike, y: ArrayLike, *, max_degree: int) -> PolynomialFits:
    """Fit degrees 0 to `max_degree`, or to as many as the different values of x allow.

    Powers of x are nearly parallel, so the basis is built by Arnoldi's method: multiply the
    last polynomial by x, then remove what the earlier ones already span.

    >>> fit_degrees([0, 1, 2], [1, 2, 5], max_degree=2).coefficients(2).round(9) + 0
    array([1., 0., 1.])
    """
    x, y = as_floats(x), as_floats(y)
    keep, notices = complete_rows(x, y)
    if notices:
        x, y = x[keep], y[keep]
    if len(x) == 0:
        raise InputError("No row has a number in both columns.")
    require_squarable(x)
    require_squarable(y)
    centre, radius = float(x.max() + x.min()) / 2, float(np.ptp(x)) / 2 or 1.0
    u, rows = (x - centre) / radius, len(x)
    basis = np.ones((max_degree + 1, rows))
    recurrence = np.zeros((max_degree + 1, max_degree))
    weights, residual = [y.mean()], y - y.mean()
    errors = [residual @ residual / rows]
    for k in range(max_degree):
        new = u * basis[k]
        for _ in range(2):  # the second pass removes what rounding left of the first
            overlap = basis[: k + 1] @ new / rows
            new -= overlap @ basis[: k + 1]
            recurrence[: k + 1, k] += overlap
        recurrence[k + 1, k] = np.sqrt(new @ new / rows)
        if recurrence[k + 1, k] < _NO_NEW_DIRECTION:
            break
        basis[k + 1] = new / recurrence[k + 1, k]
        weights.append(basis[k + 1] @ residual / rows)
        residual -= weights[-1] * basis[k + 1]
        errors.append(residual @ residual / rows)
    recurrence = recurrence[: len(weights), : len(weights) - 1]
    return PolynomialFits(centre, radius, recurrence, np.array(weights), np.array(errors), notices)
