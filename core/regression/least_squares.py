"""Ordinary least squares, accurate whatever the columns' units and offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, as_floats, complete_rows, require_rows, require_squarable
from ..errors import InputError, Notice

_ROUNDING = 1e-15


@dataclass(frozen=True, eq=False)
class LinearFit:
    intercept: float
    coefficients: FloatArray  # (n_features,), in the units of X
    rss: float  # Σ(y − h)²; exactly 0 if only rounding is left
    rank: int  # of the normal equation's matrix, with the intercept's column
    notices: tuple[Notice, ...] = ()

    @property
    def theta(self) -> FloatArray:
        return np.append(self.intercept, self.coefficients)

    @property
    def singular(self) -> bool:
        return self.rank < len(self.theta)


@dataclass(frozen=True, eq=False)
class Reduced:
    """Any number of rows as a few with the same sums of products. The last column is y."""

    rows: int
    centre: FloatArray  # (n_columns,): the means
    root: FloatArray  # (few, n_columns): rootᵀ·root is the centred columns' sums of products

    @property
    def spread(self) -> FloatArray:
        """Each column's standard deviation, over all m rows."""
        return np.linalg.norm(self.root, axis=0) / np.sqrt(self.rows)

    @property
    def tss(self) -> float:
        """Σ(y − ȳ)²."""
        return float(self.root[:, -1] @ self.root[:, -1])

    def take(self, columns: Sequence[int], times: ArrayLike = 1) -> "Reduced":
        """These columns, each multiplied by its entry of `times`."""
        at, factors = list(columns), as_floats(times)
        return Reduced(self.rows, self.centre[at] * factors, self.root[:, at] * factors)

    def fit(self, penalty: float = 0.0) -> LinearFit:
        """Minimise ½ RSS + `penalty`·Σθ², with the intercept unpenalised.

        Of many equally good answers it gives the smallest in standardised units.
        """
        X, y, centre = self.root[:, :-1], self.root[:, -1], self.centre[:-1]
        stacked = np.vstack([X, np.sqrt(2 * penalty) * np.eye(len(centre))])
        lengths = np.linalg.norm(stacked, axis=0)
        lengths[lengths == 0] = 1
        left, sizes, right = np.linalg.svd(stacked / lengths, full_matrices=False)
        # A direction counts if it exceeds its columns' rounding, which grows with their offset.
        offsets = np.sqrt(self.rows) * np.abs(centre) / lengths * X.any(axis=0)
        kept = sizes > _ROUNDING * np.abs(right) @ (np.sqrt(self.rows) + offsets)
        coefficients = (y @ left[: len(y), kept] / sizes[kept]) @ right[kept] / lengths
        miss = float(np.linalg.norm(y - X @ coefficients))
        exact = miss <= 10 * _ROUNDING * np.sqrt(self.tss + self.rows * self.centre[-1] ** 2)
        intercept = float(self.centre[-1] - centre @ coefficients)
        return LinearFit(intercept, coefficients, 0.0 if exact else miss**2, 1 + int(kept.sum()))


def reduce_rows(values: FloatArray) -> Reduced:
    """One QR factorisation of finite columns, centred. Forming XᵀX would lose half the digits."""
    require_squarable(values)
    values = np.asfortranarray(values)
    centre = np.where(np.ptp(values, axis=0) > 0, values.mean(axis=0), values[0])
    return Reduced(len(values), centre, np.asarray(np.linalg.qr(values - centre, mode="r")))


def fit_least_squares(X: ArrayLike, y: ArrayLike) -> LinearFit:
    """The intercept and coefficients with the least squared error, on the complete rows.

    >>> fit_least_squares([[0], [1], [2]], [1, 3, 5]).theta.round(9).tolist()
    [1.0, 2.0]
    """
    X, y = as_floats(X), as_floats(y)
    if X.ndim != 2 or y.shape != X.shape[:1]:
        raise InputError("X needs one row of features for each value of y.")
    keep, notices = complete_rows(X, y)
    require_rows(int(keep.sum()), least=2)
    fit = reduce_rows(np.column_stack([X, y])[keep]).fit()
    if fit.singular:
        ambiguous = Notice(
            "A column is constant or a mix of the others, so other coefficients fit equally well.",
            level="warning",
        )
        notices = (*notices, ambiguous)
    return replace(fit, notices=notices)


def predict(thetas: FloatArray, X: FloatArray) -> FloatArray:
    """(…, row): the predictions of each θ, which starts with its intercept."""
    return thetas[..., :1] + thetas[..., 1:] @ X.T
