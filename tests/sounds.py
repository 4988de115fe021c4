"""Small sound files that tests upload."""

import io

import numpy as np
import soundfile

from core.sound.mixture import RATE
from core.sound.signals import voices


def encoded(sound, rate=RATE, kind="WAV", subtype=None):
    file = io.BytesIO()
    soundfile.write(file, sound, rate, subtype, format=kind)
    return file.getvalue()


def tone(seconds=1.0, rate=RATE, pitch=440):
    return 0.5 * np.sin(2 * np.pi * pitch * np.arange(int(seconds * rate)) / rate)


def two_microphones():
    return encoded(voices()[:, :2] @ [[0.5, 0.3], [0.2, 0.5]])
