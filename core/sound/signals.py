"""The built-in sources, as `sources[sample, source]`."""

from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from ..arrays import FloatArray
from .mixture import RATE, Mixture, mix

_SAMPLES = 3 * RATE
_EEG_RATE, _EEG_SECONDS = 100, 60
# Microvolts. Rows: forehead, temple, crown, back. Columns: blink, heartbeat, alpha, background.
_SCALP = np.array([[40.0, 7, 5, 9], [19, 17, 7, 6], [13, 8, 8, 14], [6, 12, 17, 7]])
EEG_ARTEFACTS = (0, 1)


@cache
def voices() -> FloatArray:
    """Three synthetic sentences of 5 s, made by scripts/voices.py."""
    folder = Path(__file__).with_name("files")
    clips = [soundfile.read(folder / f"{name}.flac")[0] for name in ("ljspeech", "john", "cori")]
    return np.array(clips).T


def waves() -> FloatArray:
    """A sine, a square and a sawtooth wave, at pitches that share no overtone."""
    turns = 2 * np.pi * np.arange(_SAMPLES) / RATE
    shapes = [np.sin(331 * turns), signal.square(197 * turns), signal.sawtooth(127 * turns)]
    return np.array(shapes).T


def noises(*, seed: int) -> FloatArray:
    """Gaussian noise in a low, a middle and a high band: unalike to the ear, alike to ICA."""
    white = np.random.default_rng(seed).normal(size=(3, _SAMPLES))
    bands = [(60, 900), (1000, 2500), (3000, 7000)]
    filters = [signal.butter(3, band, "bandpass", fs=RATE, output="sos") for band in bands]
    return np.array([signal.sosfilt(*pair) for pair in zip(filters, white, strict=True)]).T


def eeg(*, seed: int) -> Mixture:
    """A minute at four electrodes: blinks, a heartbeat, an alpha rhythm and background activity."""
    rng = np.random.default_rng(seed)
    time = np.arange(_EEG_RATE * _EEG_SECONDS) / _EEG_RATE

    def bumps(centres: FloatArray, width: float) -> FloatArray:
        return np.exp(-0.5 * ((time - centres[:, None]) / width) ** 2).sum(axis=0)

    blinks = bumps(np.cumsum(rng.uniform(1.8, 3.2, 34)) - 1.5, 0.08)
    beats = np.cumsum(rng.normal(0.85, 0.03, 75)) - 0.5
    heart = (
        bumps(beats, 0.014) - 0.25 * bumps(beats + 0.04, 0.014) + 0.2 * bumps(beats + 0.25, 0.04)
    )
    phase = 2 * np.pi * 10 * time + np.cumsum(rng.normal(0, 0.05, len(time)))
    alpha = (1 + 0.3 * np.sin(2 * np.pi * 0.4 * time)) * np.sin(phase)
    background = signal.lfilter([1], [1, -0.7], rng.normal(size=len(time)))
    return mix(np.array([blinks, heart, alpha, background]).T, _SCALP, rate=_EEG_RATE)
