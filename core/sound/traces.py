"""Long signals cut down to what a picture can hold."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray, sample_rows
from .mixture import Mixture

DOTS = 400
_POINTS = 1800  # in all the lines of a panel
_MOST_BINS, _MOST_SAMPLES = 130, 450


@dataclass(frozen=True, eq=False)
class Traces:
    x: FloatArray | IntArray  # (n_points,): seconds or rows
    y: FloatArray  # (..., n_signals, n_points)
    outline: bool  # a closed outline of the loudness, not the samples themselves


def trace(mixture: Mixture, weights: FloatArray, *, outline: bool) -> Traces:
    """The outputs of `weights[..., output, channel]`: their opening samples, or their outline.

    The outline is ± the root mean square of each short stretch, from every sample.
    """
    centred = (mixture.channels - mixture.channels.mean(axis=0)).T
    points = _POINTS // len(centred)
    if not outline:
        samples = np.arange(min(points, _MOST_SAMPLES, centred.shape[1]))
        return Traces(mixture.times(samples), weights @ centred[:, samples], outline)
    bins = min(points // 2, _MOST_BINS)
    stretches = np.array_split(centred, bins, axis=1)
    powers = np.array([part @ part.T / part.shape[1] for part in stretches])
    squares = np.einsum("...oc,bcd,...od->...ob", weights, powers, weights, optimize=True)
    levels = np.sqrt(np.maximum(squares, 0))
    x = mixture.times((2 * np.arange(bins) + 1) * centred.shape[1] // (2 * bins))
    return Traces(np.r_[x, x[::-1]], np.concatenate([levels, -levels[..., ::-1]], -1), outline)


def telling_samples(mixture: Mixture, whitening: FloatArray) -> IntArray:
    """The samples for a scatter plot. Speech is mostly near silence, so sound favours the loud.

    Loudness is measured after `whitening`, so that no direction is favoured.
    """
    count = len(mixture.channels)
    if not mixture.audible:
        return sample_rows(count, DOTS)
    pool = sample_rows(count, 20 * DOTS)
    some = mixture.channels[pool]
    loudness = np.linalg.norm((some - some.mean(axis=0)) @ whitening.T, axis=1)
    luck = np.random.default_rng(0).exponential(size=len(pool))
    return np.sort(pool[np.argsort(-loudness / luck)[:DOTS]])


def scatter(mixture: Mixture, weights: FloatArray, samples: IntArray) -> FloatArray:
    """`points[..., output, sample]` of `weights[..., output, channel]`, at these samples."""
    return weights @ (mixture.channels[samples] - mixture.channels.mean(axis=0)).T


def loudest_source(mixture: Mixture, samples: IntArray) -> IntArray | None:
    """Which source is the strongest at each of these samples, if the sources are known."""
    return np.abs(mixture.truth.sources[samples]).argmax(axis=1) if mixture.truth else None
