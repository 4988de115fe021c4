"""A sound as a sum of sine waves, rebuilt from more and more of them."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import FloatArray, IntArray
from ..sound.mixture import RATE
from ..sound.signals import voices

FLOOR = -50.0  # decibels below the strongest, where the pictures end
_FRAME, _HOP = 320, 400  # samples: 20 ms of sound, every 25 ms
_BANDS, _STRETCHES, _CLOSE_UP = 320, 160, 240
_ROUND_COUNTS = np.outer(10 ** np.arange(7), [1, 2, 3, 5, 7]).ravel()


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Of a sound at `RATE`, less its mean: frequency 0 is not counted."""

    samples: int
    coefficients: np.ndarray  # complex, (n_frequencies,)
    ranks: IntArray  # (n_frequencies,): the order in which they are kept, from 0

    @property
    def hertz(self) -> FloatArray:
        return np.arange(1.0, len(self.ranks) + 1) * RATE / self.samples

    def rebuild(self, count: int) -> FloatArray:
        """The sound of the first `count` frequencies."""
        return np.fft.irfft(np.append(0, self.coefficients * (self.ranks < count)), self.samples)


def transform(sound: FloatArray, *, strongest: bool) -> Spectrum:
    """The Fourier transform, to be kept from the strongest frequency or from the lowest."""
    coefficients = np.fft.rfft(sound)[1:]
    order = np.argsort(-np.abs(coefficients)) if strongest else np.arange(len(coefficients))
    return Spectrum(len(sound), coefficients, order.argsort())


def transform_voice(voice: int, *, strongest: bool) -> Spectrum:
    return transform(voices()[:, voice], strongest=strongest)


@dataclass(frozen=True, eq=False)
class Rebuilds:
    """What pictures need of each rebuilt sound. The last stop is the whole sound."""

    counts: IntArray  # (n_stops,): frequencies kept
    energy: FloatArray  # the share of the sound's sum of squares that they hold
    highest: FloatArray  # the highest of them, in hertz
    seconds: FloatArray  # (n_points,), forth and back
    outlines: FloatArray  # (n_stops, n_points): the waveform's top, then its bottom
    close_seconds: FloatArray  # (n_close,), round the loudest moment
    close_ups: FloatArray  # (n_stops, n_close)
    bands: FloatArray  # (n_bands,), in hertz
    peaks: FloatArray  # (n_stops, n_bands): the strongest kept frequency of each, in decibels
    spectrograms: FloatArray  # (n_stops, n_pitches, n_frames), in decibels, from 0 Hz up


def rebuild_sweep(spectrum: Spectrum, *, exact: float | None = None) -> Rebuilds:
    """Round numbers of frequencies up to all of them, and `exact` too."""
    every, hertz = len(spectrum.ranks), spectrum.hertz
    counts = np.union1d(_ROUND_COUNTS[every > _ROUND_COUNTS], [every, round(exact or every)])
    sounds = np.array([spectrum.rebuild(count) for count in counts])
    squares, kept = (sounds**2).sum(axis=1), spectrum.ranks < counts[:, None]
    starts = np.arange(_STRETCHES) * spectrum.samples // _STRETCHES
    top, bottom = (end.reduceat(sounds, starts, axis=1) for end in (np.maximum, np.minimum))
    loudest = np.convolve(sounds[-1] ** 2, np.ones(_CLOSE_UP), "valid").argmax()
    close = loudest + np.arange(_CLOSE_UP)
    bands = np.arange(_BANDS) * every // _BANDS
    peaks = np.maximum.reduceat(np.abs(spectrum.coefficients) * kept, bands, axis=1)
    return Rebuilds(
        counts=counts,
        energy=squares / squares[-1],
        highest=(hertz * kept).max(axis=1),
        seconds=np.r_[starts, starts[::-1]] / RATE,
        outlines=np.hstack([top, bottom[:, ::-1]]),
        close_seconds=close / RATE,
        close_ups=sounds[:, close],
        bands=hertz[bands],
        peaks=_decibels(peaks),
        spectrograms=_decibels(np.array([spectrogram(sound) for sound in sounds])),
    )


def spectrogram(sound: FloatArray) -> FloatArray:
    """(pitch, frame): the size of the Fourier transform of each short, tapered stretch."""
    frames = sliding_window_view(sound, _FRAME)[::_HOP]
    return np.abs(np.fft.rfft(frames * np.hanning(_FRAME))).T


def _decibels(sizes: FloatArray) -> FloatArray:
    """Against the strongest of the last stop, and no lower than `FLOOR`."""
    return 20 * np.log10(np.maximum(sizes / sizes[-1].max(), 10 ** (FLOOR / 20)))
