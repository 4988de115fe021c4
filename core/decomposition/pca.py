"""Principal component analysis: the directions in which a table's rows vary most.

Variances divide by m − 1, and each component's largest entry is positive.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, IntArray, as_floats, complete_rows, require_rows, require_squarable
from ..errors import InputError, Notice

MOST_COMPONENTS = 3000  # the work grows with the cube of this

_BLOCK_CELLS = 1 << 17  # a block of this many cells stays in the processor's cache
_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class PCA:
    """A component for each column; or, with fewer rows than columns, only those that vary."""

    eigenvalues: FloatArray  # (n_components,) falling: the variance along each component
    components: FloatArray  # (n_components, n_columns) of unit length, at right angles
    mean: FloatArray  # (n_columns,)
    deviation: FloatArray  # (n_columns,) standard deviations; 0 for a constant column
    standardized: bool
    rows: int
    notices: tuple[Notice, ...] = ()

    @cached_property
    def scale(self) -> FloatArray:
        """What each centred column is divided by."""
        return _divisors(self.deviation, self.standardized)

    @cached_property
    def rank(self) -> int:
        """How many components vary. The directions of the others are arbitrary."""
        return int(np.count_nonzero(self.eigenvalues))

    @cached_property
    def total(self) -> float:
        return float(self.eigenvalues.sum())

    @cached_property
    def shares(self) -> FloatArray:
        return self.eigenvalues / self.total

    @cached_property
    def lost(self) -> FloatArray:
        """`lost[k]` is the share of the variance beyond the first k components."""
        beyond = np.append(np.cumsum(self.eigenvalues[::-1])[::-1], 0)
        return beyond / beyond[0]

    @cached_property
    def kept(self) -> FloatArray:
        """`kept[k]` is the share of the variance in the first k components."""
        return 1 - self.lost

    @cached_property
    def errors(self) -> FloatArray:
        """`errors[k]` is the root mean square error of a prepared cell, rebuilt from k scores."""
        return np.sqrt(self.lost * self.total * (1 - 1 / self.rows) / len(self.mean))

    def needed(self, target: float) -> int:
        """The fewest components that keep the share `target` of the variance."""
        return max(1, int(np.argmax(self.lost <= (1 - target) * (1 + 1e-9))))

    def column_shares(self, columns: slice) -> FloatArray:
        """`[k - 1, column]`: how much of its variance k components rebuild. NaN if constant."""
        parts = self.eigenvalues[:, None] * self.components[:, columns] ** 2
        whole = np.where(self.deviation[columns] > 0, parts.sum(axis=0), 0)
        return np.cumsum(parts, axis=0) / np.where(whole > 0, whole, np.nan)

    def heaviest(self, components: Sequence[int], count: int) -> IntArray:
        """The `count` columns with the longest loadings on these components, longest first."""
        lengths = (self.components[list(components)] ** 2).sum(axis=0)
        return np.argsort(-lengths.round(12), kind="stable")[:count]

    def prepare(self, X: FloatArray) -> FloatArray:
        """Rows as the components see them: centred, and standardised if the fit was."""
        return (X - self.mean) / self.scale

    def scores(self, X: FloatArray, k: int) -> FloatArray:
        """(n_rows, k): where each row lies along the first k components."""
        return np.vstack([self.prepare(block) @ self.components[:k].T for block in _blocks(X)])

    def rebuild(self, X: FloatArray, k: int) -> FloatArray:
        """Rows in their own units, from their first k scores alone."""
        return self.scores(X, k) @ self.components[:k] * self.scale + self.mean


def fit_pca(X: ArrayLike, *, standardize: bool) -> PCA:
    """The principal components of X (n_rows, n_columns). Incomplete rows are left out.

    >>> pca = fit_pca([[-3, -4], [0, 0], [3, 4]], standardize=False)
    >>> pca.eigenvalues.round(6).tolist(), pca.components[0].round(6).tolist()
    ([25.0, 0.0], [0.6, 0.8])
    """
    X = as_floats(X)
    _require_shape(X)
    notices: tuple[Notice, ...] = ()
    mean, variance, covariance = _moments(X)
    # A bad cell shows in its column's variance, so clean data needs no pass to look for one.
    if not np.isfinite(variance).all():
        keep, notices = complete_rows(X)
        X = X[keep]
        _require_shape(X)
        mean, variance, covariance = _moments(X)
    require_squarable(X[:, ~((variance > 1e-180) & (variance < 1e180))])
    deviation = np.sqrt(variance)
    if not deviation.any():
        raise InputError("None of these columns varies in the complete rows. Choose others.")
    if constant := int((deviation == 0).sum()):
        notices += (
            Notice(
                "Columns with one value in all the rows used, and so no weight: {count:,}.",
                count=constant,
            ),
        )

    scale = _divisors(deviation, standardize)
    spreads = (deviation / scale)[deviation > 0]
    # Squaring loses a small column beside a huge one. The SVD of a square root does not.
    uneven = spreads.max() > 100 * spreads.min()
    if covariance is None:
        root = (X - mean) / (scale * np.sqrt(len(X) - 1))
        eigenvalues, components = _from_rows(root, uneven=uneven)
    elif uneven:
        eigenvalues, components = _from_correlations(covariance, deviation)
    else:
        eigenvalues, components = _eigen(covariance / np.outer(scale, scale))
    return PCA(eigenvalues, oriented(components), mean, deviation, standardize, len(X), notices)


def oriented(components: FloatArray) -> FloatArray:
    """Each row with its largest entry positive. Of entries that tie, the first decides."""
    sizes = np.abs(components)
    largest = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9), axis=1)
    return components * np.sign(components[np.arange(len(components)), largest])[:, None]


def _require_shape(X: FloatArray) -> None:
    if X.ndim != 2 or X.shape[1] == 0:
        raise InputError("PCA needs a table of numbers, with rows and at least one column.")
    require_rows(len(X), least=2)
    if min(X.shape) > MOST_COMPONENTS:
        raise InputError(
            "With more than {most:,} rows, PCA here takes at most {most:,} columns, and there are "
            "{columns:,}. Choose fewer.",
            most=MOST_COMPONENTS,
            columns=X.shape[1],
        )


def _divisors(deviation: FloatArray, standardize: bool) -> FloatArray:
    return np.where(standardize & (deviation > 0), deviation, 1.0)


def _blocks(X: FloatArray) -> Iterator[FloatArray]:
    step = max(_BLOCK_CELLS // X.shape[1], 4 * X.shape[1])
    return (X[start : start + step] for start in range(0, len(X), step))


def _moments(X: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray | None]:
    """Means, variances and, unless columns outnumber rows, the covariance, in one pass."""
    rows, columns = X.shape
    # Measured from one of its own middle values, a column loses nothing to a large offset,
    # and a constant one is exactly zero.
    few = X[:: rows // 32 + 1]
    middle = np.sort(few, axis=0)[len(few) // 2]
    with np.errstate(all="ignore"):
        if rows < columns:
            shifted = X - middle
            return middle + shifted.mean(axis=0), shifted.var(axis=0, ddof=1), None
        sums, products = np.zeros(columns), np.zeros((columns, columns))
        for block in _blocks(X):
            shifted = block - middle
            sums += np.ones(len(shifted)) @ shifted
            products += shifted.T @ shifted
        covariance = (products - np.outer(sums, sums / rows)) / (rows - 1)
        return middle + sums / rows, covariance.diagonal().copy(), covariance


def _eigen(symmetric: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Falling eigenvalues, with rounding noise set to 0, and an eigenvector in each row."""
    values, vectors = np.linalg.eigh(symmetric)
    noise = values[-1] * max(len(values), 32) * _EPSILON
    return np.where(values > noise, values, 0)[::-1], vectors.T[::-1]


def _from_correlations(
    covariance: FloatArray, deviation: FloatArray
) -> tuple[FloatArray, FloatArray]:
    scale = _divisors(deviation, standardize=True)
    values, vectors = _eigen(covariance / np.outer(scale, scale))
    root = np.sqrt(values)[:, None] * vectors * deviation
    _, singular, components = np.linalg.svd(root)
    return np.where(values > 0, singular**2, 0), components


def _from_rows(root: FloatArray, *, uneven: bool) -> tuple[FloatArray, FloatArray]:
    """For a wide table, whose rows have a far smaller matrix of products than its columns."""
    if uneven:
        _, singular, components = np.linalg.svd(root, full_matrices=False)
        varies = singular > singular[0] * root.shape[1] * _EPSILON
        values, components = singular[varies] ** 2, components[varies]
    else:
        values, mixes = _eigen(root @ root.T)
        values, components = values[values > 0], mixes[values > 0] @ root
        components /= np.linalg.norm(components, axis=1, keepdims=True)
    return values[: len(root) - 1], components[: len(root) - 1]
