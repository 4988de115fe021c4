"""Channels to unmix, and the truth about them when we did the mixing."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray

RATE = 16_000  # samples a second, of all sound
MOST_CHANNELS = 8


@dataclass(frozen=True, eq=False)
class Truth:
    sources: FloatArray  # (n_samples, n_sources), each with mean 0 and variance 1
    heard: FloatArray  # (n_sources, n_channels, n_channels): the covariance that each one causes
    covariance: FloatArray  # (n_channels, n_sources): between channels and sources
    hiss: float  # the standard deviation of each channel's own noise
    delayed: bool

    def powers(self, weights: FloatArray) -> FloatArray:
        """Each source's power in each output of `weights[..., output, channel]`."""
        each = np.einsum("...oc,scd,...od->...os", weights, self.heard, weights)
        return np.maximum(each, 0)


@dataclass(frozen=True, eq=False)
class Mixture:
    channels: FloatArray  # (n_samples, n_channels)
    rate: int | None  # samples a second; None for a table
    truth: Truth | None = None
    rows: IntArray | None = None  # each sample's place in its table

    @property
    def audible(self) -> bool:
        return self.rate == RATE

    def times(self, samples: IntArray) -> FloatArray | IntArray:
        """Seconds, or for a table row numbers from 1."""
        if self.rate:
            return samples / self.rate
        return (samples if self.rows is None else self.rows[samples]) + 1

    def unmixed(self) -> "Mixture":
        """The true sources, each as a channel."""
        if self.truth is None:
            raise ValueError("The sources of this mixture are not known.")
        return Mixture(self.truth.sources, self.rate)

    def outputs(self, weights: FloatArray) -> FloatArray:
        """`outputs[sample, output]` of `weights[output, channel]` on the centred channels."""
        return (weights @ (self.channels - self.channels.mean(axis=0)).T).T

    def remixed(self, weights: FloatArray) -> FloatArray:
        """Like `outputs`, for weights that give channels: these get their means back."""
        return self.outputs(weights) + self.channels.mean(axis=0)


def mix(
    sources: FloatArray,
    gains: FloatArray,
    *,
    rate: int | None,
    delays: IntArray | None = None,
    hiss: float = 0,
    seed: int = 0,
) -> Mixture:
    """Level `sources[sample, source]`, and blend them by `gains[channel, source]`.

    `delays[channel, source]` are in samples, and wrap round as if the sources were on a loop.
    `hiss` is the level of each channel's own noise, as a share of the channels' mean level.
    """
    samples = len(sources)
    levelled = np.array([(one - one.mean()) / one.std(ddof=1) for one in sources.T])
    if delays is None:
        channels, heard = gains @ levelled, gains.T[:, :, None] * gains.T[:, None, :]
    else:
        channels, covariances = np.zeros((len(gains), samples)), []
        for source, gain, delay in zip(levelled, gains.T, delays.T, strict=True):
            arriving = gain[:, None] * np.array([np.roll(source, late) for late in delay])
            channels += arriving
            covariances.append(arriving @ arriving.T / (samples - 1))
        heard = np.array(covariances)
    noise = hiss * float(np.linalg.norm(gains, axis=1).mean())
    if noise:
        (own_stream,) = np.random.default_rng(seed).spawn(1)  # sources may have the same seed
        channels += own_stream.normal(scale=noise, size=channels.shape)
    covariance = channels @ levelled.T / (samples - 1)
    return Mixture(
        channels.T, rate, Truth(levelled.T, heard, covariance, noise, delays is not None)
    )
