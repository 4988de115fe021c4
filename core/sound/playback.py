"""Signals as sound files, all about equally loud."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
import soundfile

from ..arrays import FloatArray
from .mixture import RATE

_LEVEL, _PEAK = 0.08, 0.95
_SILENCE = 1e-9


def levelled(sound: FloatArray) -> FloatArray:
    """`sound` at one root mean square level, or quieter if that would clip. Silence stays."""
    centred = sound - sound.mean()
    size = max(centred.std() / _LEVEL, np.abs(centred).max() / _PEAK)
    return centred / size if size > _SILENCE else np.zeros_like(centred)


def to_wav(sound: FloatArray) -> bytes:
    """One levelled signal as a 16-bit WAV file."""
    file = io.BytesIO()
    soundfile.write(file, levelled(sound), RATE, "PCM_16", format="WAV")
    return file.getvalue()


def to_zip(groups: Mapping[str, FloatArray]) -> bytes:
    """A file "name-1.wav", … for each column of each `groups[name][sample, signal]`."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, sounds in groups.items():
            for number, sound in enumerate(sounds.T, 1):
                archive.writestr(f"{name}-{number}.wav", to_wav(sound))
    return file.getvalue()
