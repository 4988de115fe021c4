"""Least-squares polynomials of every degree up to a limit, from one factorisation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, as_floats, complete_rows, require_squarable
from ..errors import InputError, Notice
from .condensed import Basis, Rows, orthogonal_basis, plain_rows

# A new basis polynomial that is this small on the data is mostly rounding error.
_NO_NEW_DIRECTION = 1e-9
# How far a basis polynomial of size 1, evaluated afresh at a row, may be from the one fitted.
_MOST_DRIFT = 1e-6


@dataclass(frozen=True, eq=False)
class PolynomialFits:
    """The fits in a basis that is orthonormal on the data, over u = (x − centre) / radius.

    In such a basis the fit of degree d is the first d + 1 terms of the highest one.
    """

    centre: float
    radius: float
    shifts: FloatArray  # the basis's recurrence: see `Basis`
    steps: FloatArray
    weights: FloatArray  # (degree + 1,): y in that basis
    train_mse: FloatArray  # (degree + 1,)
    notices: tuple[Notice, ...] = ()

    @property
    def max_degree(self) -> int:
        """The highest degree that was asked for and that the data can support."""
        return len(self.weights) - 1

    def predict(self, x: ArrayLike) -> FloatArray:
        """Every degree's prediction, as (degree, point). Not finite where it overflows."""
        return self._at((np.atleast_1d(as_floats(x)) - self.centre) / self.radius)

    def predict_rows(self, rows: Rows) -> FloatArray:
        """Like `predict`, at the nodes of `rows`."""
        return self._at(rows.rescaled(self.centre, self.radius))

    def mse(self, rows: Rows) -> FloatArray:
        """Every degree's mean squared error on other rows."""
        return rows.mse(self.predict_rows(rows))

    def coefficients_about(self, origin: float, unit: float) -> FloatArray:
        """Every degree's coefficients in rising powers of (x − origin) / unit: (degree, power)."""
        offset, slope = (origin - self.centre) / self.radius, unit / self.radius
        one = np.eye(1, self.max_degree + 1)[0]
        return self._sums(one, lambda q: offset * q + slope * np.append(0, q[:-1]))

    def scaled_coefficients(self) -> FloatArray:
        """Every degree's coefficients in rising powers of u, as (degree, power)."""
        return self.coefficients_about(self.centre, self.radius)

    def coefficients(self, degree: int) -> FloatArray:
        """One degree's coefficients in rising powers of x itself."""
        if not 0 <= degree <= self.max_degree:
            raise InputError(
                "These points support degrees 0 to {most}, not {degree}.",
                most=self.max_degree,
                degree=degree,
            )
        return self.coefficients_about(0.0, 1.0)[degree, : degree + 1]

    def _at(self, u: FloatArray) -> FloatArray:
        return self._sums(np.ones(len(u)), lambda q: u * q)

    def _sums(self, one: FloatArray, times_u: Callable[[FloatArray], FloatArray]) -> FloatArray:
        sums = np.empty((self.max_degree + 1, len(one)))
        total = np.zeros(len(one))
        with np.errstate(over="ignore", invalid="ignore"):
            for k, q in enumerate(_recur(self.shifts, self.steps, one, times_u)):
                total = np.add(total, self.weights[k] * q, out=sums[k])
        return sums


def fit_degrees(x: ArrayLike, y: ArrayLike, *, max_degree: int) -> PolynomialFits:
    """Fit degrees 0 to `max_degree`, or to the highest that the values of x support.

    Degree d needs d + 1 different values. Beside a far outlier, a curve of high degree is so
    steep that rounding decides its value there: such a degree is left out too.

    >>> fit_degrees([0, 1, 2], [1, 2, 5], max_degree=2).coefficients(2).round(9) + 0
    array([1., 0., 1.])
    """
    x, y = as_floats(x), as_floats(y)
    if x.ndim != 1 or y.ndim != 1:
        raise InputError("A polynomial needs one column for x and one for y.")
    if max_degree < 0:
        raise InputError("The degree must be 0 or more, not {degree}.", degree=max_degree)
    keep, notices = complete_rows(x, y)
    if notices:
        x, y = x[keep], y[keep]
    if len(x) == 0:
        raise InputError("No row has a number in both columns.")
    require_squarable(x)
    require_squarable(y)
    return replace(fit_rows(plain_rows(x, y), min(max_degree, len(x) - 1)), notices=notices)


def fit_rows(rows: Rows, max_degree: int) -> PolynomialFits:
    """`fit_degrees` for rows that are already checked, and perhaps condensed."""
    basis = orthogonal_basis(rows, max_degree)
    top = _highest_reproduced(rows, basis)
    values = basis.values[: top + 1]
    weights = values @ rows.y / rows.count
    residual = rows.y - weights @ values
    # Each degree's error is the highest one's plus the terms that it lacks: nothing cancels.
    lacking = np.append(np.cumsum(weights[:0:-1] ** 2)[::-1], 0)
    errors = lacking + (residual @ residual + rows.leftover) / rows.count
    weights[0] += rows.level
    shifts, steps = basis.shifts[:top], basis.steps[:top]
    return PolynomialFits(rows.centre, rows.radius, shifts, steps, weights, errors)


def _highest_reproduced(rows: Rows, basis: Basis) -> int:
    """The last degree at which the recurrence, which `predict` runs, gives the fitted basis."""
    afresh = _recur(basis.shifts, basis.steps, rows.root, lambda q: rows.u * q)
    next(afresh)
    for k, q in enumerate(afresh):
        drift = np.abs(q - basis.values[k + 1]).max()
        if basis.steps[k] < _NO_NEW_DIRECTION or drift > _MOST_DRIFT:
            return k
    return len(basis.steps)


def _recur(
    shifts: FloatArray,
    steps: FloatArray,
    one: FloatArray,
    times_u: Callable[[FloatArray], FloatArray],
) -> Iterator[FloatArray]:
    """The basis polynomials in turn, in the form of `one`: as values, or as coefficients."""
    before, q, back = one, one, 0.0
    yield q
    for shift, step in zip(shifts.tolist(), steps.tolist(), strict=False):
        new = times_u(q)
        new -= shift * q
        new -= back * before
        new /= step
        before, q, back = q, new, step
        yield q
