"""Whitening: turn channels into signals that are uncorrelated, each with variance 1."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, require_rows, require_squarable
from ..errors import InputError, Notice

ROWS_PER_CHANNEL = 10
_EMPTY = 1e-10  # a direction with less than this share of the widest one's variance is rounding


@dataclass(frozen=True, eq=False)
class Whitening:
    mean: FloatArray  # (n_channels,)
    spread: FloatArray  # (n_channels,): standard deviations
    matrix: FloatArray  # (n_signals, n_channels): the principal axes of the standardised channels
    colouring: FloatArray  # (n_channels, n_signals): the way back
    notices: tuple[Notice, ...]

    def levelled(self, weights: FloatArray) -> FloatArray:
        """`weights[..., output, channel]`, scaled so that each output has variance 1."""
        return weights / np.linalg.norm(weights @ self.colouring, axis=-1, keepdims=True)


def whiten(channels: FloatArray, *, most: int | None = None) -> tuple[Whitening, FloatArray]:
    """The whitening of `channels[sample, channel]`, and the result as `white[signal, sample]`.

    Only the `most` widest directions are kept, and never one that is empty.
    """
    channels = np.asfortranarray(channels)  # every step below runs along one channel at a time
    _require_usable(channels)
    mean = channels.mean(axis=0)
    centred = (channels - mean).T
    covariance = centred @ centred.T / (len(channels) - 1)
    spread = np.sqrt(np.diag(covariance))
    variances, axes = np.linalg.eigh(covariance / np.outer(spread, spread))
    variances, axes = variances[::-1], axes[:, ::-1]
    wanted = min(most or len(mean), len(mean))
    count = min(int((variances > _EMPTY * variances[0]).sum()), wanted)
    if count < 2:
        raise InputError(
            "The channels are copies of one signal, so there is nothing to separate. Each must "
            "hold a different blend of the sources."
        )
    fewer = Notice(
        "Some channels are only blends of the others, so the {channels} channels give {count} "
        "outputs.",
        channels=len(mean),
        count=count,
    )
    sizes, axes = np.sqrt(variances[:count]), axes[:, :count]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(count)])
    matrix, colouring = (axes / sizes).T / spread, spread[:, None] * axes * sizes
    notices = (fewer,) if count < wanted else ()
    return Whitening(mean, spread, matrix, colouring, notices), matrix @ centred


def _require_usable(channels: FloatArray) -> None:
    if channels.ndim != 2 or channels.shape[1] < 2:
        raise InputError("Separating needs two channels or more.")
    rows, least = len(channels), ROWS_PER_CHANNEL * channels.shape[1]
    require_rows(rows, least=least)
    ends = np.array([channels.min(axis=0), channels.max(axis=0)])
    if not np.isfinite(ends).all():
        raise InputError("A channel has missing or infinite values. Leave those rows out.")
    require_squarable(ends)
    if (flat := ends[0] == ends[1]).any():
        raise InputError(
            "Channel {number} never changes, so it holds no signal. Leave it out.",
            number=int(flat.argmax()) + 1,
        )
