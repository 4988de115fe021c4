"""The singular value decomposition A = U Σ Vᵀ, and the low-rank copies of A that it gives."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import FloatArray, IntArray, require_squarable
from ..errors import InputError


@dataclass(frozen=True, eq=False)
class SVD:
    """Arrays over the rank k run from 0 to the matrix's shorter side."""

    matrix: FloatArray  # (m, n): A
    left: FloatArray  # (m, shorter): U
    values: FloatArray  # (shorter,) falling: the diagonal of Σ, with rounding noise set to 0
    right: FloatArray  # (shorter, n): Vᵀ

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.values))

    @cached_property
    def errors(self) -> FloatArray:
        """`errors[k]` is ‖A − A_k‖ / ‖A‖, in the root of the sum of squares."""
        beyond = np.append(np.cumsum(self.values[::-1] ** 2)[::-1], 0)
        return np.sqrt(beyond / beyond[0])

    @cached_property
    def stored(self) -> FloatArray:
        """`stored[k]` counts the numbers in k columns of U, k values and k rows of Vᵀ."""
        return np.arange(len(self.values) + 1.0) * (sum(self.matrix.shape) + 1)

    @cached_property
    def stored_shares(self) -> FloatArray:
        return self.stored / self.matrix.size

    def rebuilt(self, k: int, rows: IntArray | slice = slice(None)) -> FloatArray:
        """These rows of A_k, the nearest matrix of rank k."""
        return self.left[rows, :k] * self.values[:k] @ self.right[:k]


def decompose(matrix: FloatArray) -> SVD:
    """
    >>> svd = decompose(np.array([[3.0, 0], [0, -4]]))
    >>> svd.values.tolist(), svd.errors.tolist()
    ([4.0, 3.0], [1.0, 0.6, 0.0])
    """
    if matrix.ndim != 2 or not np.isfinite(matrix).all() or not matrix.any():
        raise InputError("The SVD needs a matrix of finite numbers that are not all 0.")
    require_squarable(matrix.ravel())
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    noise = values[0] * max(*matrix.shape, 32) * np.finfo(float).eps
    return SVD(matrix, left, np.where(values > noise, values, 0), right)


@dataclass(frozen=True, eq=False)
class Denoising:
    noisy: SVD
    errors: FloatArray  # `errors[k]` is ‖clean − noisy_k‖ / ‖clean‖

    @property
    def best(self) -> int:
        """The lowest rank, from 1, that comes nearest to the clean matrix."""
        return 1 + int(np.argmin(self.errors[1:].round(6)))

    @property
    def helps(self) -> bool:
        return bool(self.errors[self.best] < 0.99 * self.errors[-1])


def denoise(clean: FloatArray, *, noise: float, seed: int) -> Denoising:
    """Add Gaussian noise of `noise` times the cells' standard deviation, and try every rank."""
    hiss = np.random.default_rng(seed).normal(scale=noise * clean.std(), size=clean.shape)
    noisy = decompose(clean + hiss)
    # The layers are at right angles, so each changes the squared error on its own.
    overlaps = ((noisy.left.T @ clean) * noisy.right).sum(axis=1)
    changes = noisy.values * (noisy.values - 2 * overlaps) / (clean**2).sum()
    return Denoising(noisy, np.sqrt(np.maximum(np.cumsum([1, *changes]), 0)))
