"""What can be said of outputs without knowing the sources: how bell-shaped, and how related.

One pass collects the fourth moments. After it, any blend of the channels is described exactly,
at no cost per sample.
"""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from ..arrays import BoolArray, FloatArray
from .ica_solvers import blocks

# Neighbouring samples of a signal are alike, so a long one wanders more than its length suggests.
_LEAST_KURTOSIS, _LEAST_DEPENDENCE = 0.15, 0.25


@dataclass(frozen=True, eq=False)
class Shape:
    """Leading axes are those of the blends that were described."""

    kurtosis: FloatArray  # (..., n_outputs): excess; 0 for a bell curve, above for a peak
    correlation: FloatArray  # (...): the largest in size between two outputs
    dependence: FloatArray  # (...): the same between their squares
    samples: int

    @property
    def non_gaussianity(self) -> FloatArray:
        return np.abs(self.kurtosis).mean(axis=-1)

    @property
    def gaussian(self) -> BoolArray:
        """Which outputs have a kurtosis within three standard errors of a bell curve's."""
        return np.abs(self.kurtosis) < max(3 * np.sqrt(24 / self.samples), _LEAST_KURTOSIS)

    @property
    def flat(self) -> BoolArray:
        return (self.kurtosis < 0) & ~self.gaussian

    @property
    def dependent(self) -> BoolArray:
        return self.dependence > max(4 / np.sqrt(self.samples), _LEAST_DEPENDENCE)


@dataclass(frozen=True, eq=False)
class Moments:
    fourth: FloatArray  # (n_pairs, n_pairs): the mean product of two pairs of white signals
    samples: int

    def describe(self, blends: FloatArray) -> Shape:
        """The shape of the outputs `blends[..., output, signal] @ white`."""
        unit = blends / np.linalg.norm(blends, axis=-1, keepdims=True)
        first, second = np.triu_indices(unit.shape[-1])
        squares = unit[..., first] * unit[..., second] * np.where(first == second, 1, 2)
        together = squares @ self.fourth @ squares.mT - 1  # the covariance of the squares
        variance = np.diagonal(together, axis1=-2, axis2=-1)
        # A square wave has a constant square, which varies with nothing.
        spread = np.sqrt(np.maximum(variance, 1e-2))
        dependence = together / (spread[..., None] * spread[..., None, :])
        return Shape(variance - 2, _largest(unit @ unit.mT), _largest(dependence), self.samples)


def collect_moments(white: FloatArray) -> Moments:
    count, samples = white.shape
    first, second = np.triu_indices(count)
    total = np.zeros((len(first), len(first)))
    for block in blocks(white):
        pairs = block[first] * block[second]
        total += pairs @ pairs.T
    return Moments(total * samples / (samples - 1) ** 2, samples)  # whitening divided by m − 1


def lagged_correlation(outputs: FloatArray, *, lags: int) -> float:
    """The largest correlation between two of `outputs[sample, output]`, shifted by up to `lags`."""
    size = fft.next_fast_len(len(outputs) + lags, real=True)
    spectra = fft.rfft((outputs / np.linalg.norm(outputs, axis=0)).T.astype(np.float32), size)
    pairs = zip(*np.triu_indices(len(spectra), 1), strict=True)
    shifted = (fft.irfft(spectra[a] * spectra[b].conj(), size) for a, b in pairs)
    return max(float(np.abs(np.r_[each[: lags + 1], each[-lags:]]).max()) for each in shifted)


def _largest(correlations: FloatArray) -> FloatArray:
    return np.abs(np.triu(correlations, 1)).max(axis=(-2, -1))
