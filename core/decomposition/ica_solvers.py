"""Three ways to find the matrix that unmixes whitened signals.

Each takes `white[signal, sample]` and an orthogonal first guess. It yields the matrix after every
iteration, and whether that one is the answer.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..arrays import FloatArray

Iterations = Iterator[tuple[FloatArray, bool]]

TURN_TOLERANCE = 1e-8  # FastICA stops when 1 − cos(the largest turn of a row) is under this
_SLOPE_TOLERANCE = 1e-4
_LEAST_CURVATURE = 0.02
_MOST_SWITCHES = 8  # a Gaussian output would swap between peaked and flat for ever
_BLOCK = 4096  # samples at a time, so that intermediate arrays stay in the processor's cache


def blocks(white: FloatArray) -> Iterator[FloatArray]:
    return (white[:, at : at + _BLOCK] for at in range(0, white.shape[1], _BLOCK))


def nearest_rotation(matrix: FloatArray) -> FloatArray:
    """The orthogonal matrix closest to `matrix`. Its outputs are uncorrelated."""
    left, _, right = np.linalg.svd(matrix)
    return left @ right


def fastica(white: FloatArray, unmixing: FloatArray) -> Iterations:
    """Hyvärinen's fixed point for the log cosh contrast, on all rows at once."""
    while True:
        pull, slope = np.zeros_like(unmixing), np.zeros(len(unmixing))
        for block in blocks(white):
            squashed = _tanh(unmixing @ block)
            pull += squashed @ block.T
            slope += block.shape[1] - np.vecdot(squashed, squashed)
        before, unmixing = unmixing, nearest_rotation(pull - slope[:, None] * unmixing)
        yield unmixing, bool(1 - np.abs(np.vecdot(before, unmixing)).min() < TURN_TOLERANCE)


def likelihood(white: FloatArray, unmixing: FloatArray, *, extended: bool) -> Iterations:
    """Climb the likelihood along the natural gradient, scaled by the curvature.

    An output y costs −log p(y) = a y²/2 + b log cosh(c y). The sigmoid's density has a = 0, b = 2
    and c = ½. Extended Infomax has a = c = 1, and b = 1 for a peaked output or −1 for a flat one.
    """
    a, c = (1.0, 1.0) if extended else (0.0, 0.5)
    now = _Averages(white, unmixing, c)
    b, switches = np.full(len(unmixing), 1 / c), np.zeros(len(unmixing))
    while True:
        if extended:
            switch = (now.peakedness() != b) & (switches < _MOST_SWITCHES)
            b, switches = np.where(switch, -b, b), switches + switch
        slope = a * now.products + (b * c)[:, None] * now.pulls - np.eye(len(b))
        curvature = a * np.diag(now.products) + (b * c * c)[:, None] * now.bends
        step = _newton_step(slope, curvature)
        for size in 0.5 ** np.arange(12):
            tried = _Averages(white, now.unmixing - size * step @ now.unmixing, c)
            if tried.cost(a, b) < now.cost(a, b):
                now = tried
                break
        yield now.unmixing, bool(np.abs(slope).max() < _SLOPE_TOLERANCE)


class _Averages:
    """What one pass over the samples says about the outputs y, with t = tanh(c y)."""

    def __init__(self, white: FloatArray, unmixing: FloatArray, c: float) -> None:
        count, samples = white.shape
        pulls, bends = np.zeros((2, count, count))
        log_cosh, slopes = np.zeros((2, count))
        for block in blocks(white):
            y = unmixing @ block
            t = _tanh(c * y)
            slope = 1 - t * t
            pulls += t @ y.T
            bends += slope @ (y * y).T
            slopes += slope.sum(axis=1)
            log_cosh += c * np.abs(y).sum(axis=1) - np.log1p(np.abs(t)).sum(axis=1)
        self.unmixing = unmixing
        self.products = unmixing @ unmixing.T * (samples - 1) / samples  # of yᵢ yⱼ
        self.pulls = pulls / samples  # of tᵢ yⱼ
        self.bends = bends / samples  # of (1 − tᵢ²) yⱼ²
        self.slopes, self.log_cosh = slopes / samples, log_cosh / samples

    def cost(self, a: float, b: FloatArray) -> float:
        """Minus the mean log-likelihood, up to a constant."""
        volume = np.linalg.slogdet(self.unmixing).logabsdet
        return float(a * np.trace(self.products) / 2 + b @ self.log_cosh - volume)

    def peakedness(self) -> FloatArray:
        """Lee, Girolami and Sejnowski's switch: 1 for a peaked output, −1 for a flat one."""
        return np.where(self.slopes * np.diag(self.products) > np.diag(self.pulls), 1.0, -1.0)


def _tanh(y: FloatArray) -> FloatArray:
    """Most of a solver's time goes here, and NumPy's exp takes half as long as its tanh."""
    with np.errstate(over="ignore"):
        return 1 - 2 / (1 + np.exp(2 * y))


def _newton_step(slope: FloatArray, curvature: FloatArray) -> FloatArray:
    """Solve each pair of outputs on its own: entries (i, j) and (j, i) share a 2×2 Hessian."""
    lowest = (curvature + curvature.T - np.hypot(curvature - curvature.T, 2)) / 2
    convex = curvature + np.maximum(_LEAST_CURVATURE - lowest, 0)
    step = (convex.T * slope - slope.T) / (convex * convex.T - 1)
    np.fill_diagonal(step, np.diag(slope) / (np.diag(curvature) + 1))
    return step


SOLVERS: dict[str, Callable[[FloatArray, FloatArray], Iterations]] = {
    "fastica": fastica,
    "extended": partial(likelihood, extended=True),
    "sigmoid": partial(likelihood, extended=False),
}
