"""A visitor's sound files: reading them within limits, and making them agree."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.signal import resample_poly

from ..arrays import FloatArray
from ..errors import InputError, Notice
from .mixture import MOST_CHANNELS, RATE, Mixture
from .signals import voices

MOST_SECONDS = 60
_LEAST_SECONDS, _HIGHEST_RATE = 0.5, 192_000


@dataclass(frozen=True, eq=False)
class Recording:
    name: str
    sound: NDArray[np.float32]  # (n_samples, n_channels), at `RATE`
    rate: int  # of the file

    @property
    def channels(self) -> int:
        return self.sound.shape[1]


def read_recording(data: bytes, name: str, *, beside: Sequence[Recording] = ()) -> Recording:
    """Decode a file, unless its header shows that it is past the limits, `beside` counted in."""
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate = file.samplerate
            _require_within_limits(file, name, sum(other.channels for other in beside))
            sound = file.read(file.frames, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise InputError(
            "{name} cannot be read as sound. Use a WAV, FLAC, MP3 or Ogg file.", name=name
        ) from error
    if len(sound) < _LEAST_SECONDS * rate:
        raise InputError("{name} is shorter than {least} s.", name=name, least=_LEAST_SECONDS)
    low, high = sound.min(axis=0), sound.max(axis=0)
    if not np.isfinite([low, high]).all():
        raise InputError("{name} is damaged: some samples are not numbers.", name=name)
    if (low == high).all():
        raise InputError("{name} is silent.", name=name)
    sound /= max(high.max(), -low.min())  # float files come in any units
    if rate != RATE:
        sound = resample_poly(sound, RATE, rate, padtype="mean").astype(np.float32)
    return Recording(name, sound, rate)


def _require_within_limits(file: soundfile.SoundFile, name: str, channels_so_far: int) -> None:
    if channels_so_far + file.channels > MOST_CHANNELS:
        raise InputError(
            "With {name} there would be {channels} channels, and the limit is {most}.",
            name=name,
            channels=channels_so_far + file.channels,
            most=MOST_CHANNELS,
        )
    if file.samplerate > _HIGHEST_RATE:
        raise InputError(
            "{name} has {rate:,} samples a second, and the limit is {most:,}.",
            name=name,
            rate=file.samplerate,
            most=_HIGHEST_RATE,
        )
    if (seconds := round(file.frames / file.samplerate, 1)) > MOST_SECONDS:
        raise InputError(
            "{name} lasts {seconds:,.1f} s, and the limit is {most} s. Cut it shorter.",
            name=name,
            seconds=seconds,
            most=MOST_SECONDS,
        )


def looks_mixed(recordings: Sequence[Recording]) -> bool:
    """Whether this is one file whose channels differ, as those of several microphones do."""
    if len(recordings) != 1:
        return False
    sizes = np.linalg.eigvalsh(np.atleast_2d(np.cov(recordings[0].sound.T)))
    return len(sizes) > 1 and bool(sizes[-2] > 1e-4 * sizes[-1])


def as_sources(recordings: Sequence[Recording]) -> tuple[FloatArray, tuple[Notice, ...]]:
    """A source for each file, as `sources[sample, source]`. Two voices join a lone one."""
    notices = _resampled(recordings)
    sounds: list[NDArray[np.floating]] = []
    for one in recordings:
        # Not the average, in which channels of opposite sign cancel.
        loudest = int(one.sound.std(axis=0).argmax())
        sounds.append(one.sound[:, loudest])
        if one.channels > 1:
            notices.append(
                Notice(
                    "{name} is one source: its loudest channel, number {number}, is used.",
                    name=one.name,
                    number=loudest + 1,
                )
            )
    if len(sounds) == 1:
        sounds.extend(voices().T[1:])
        notices.append(Notice("Two synthetic voices join your recording."))
    longest = max(map(len, sounds))
    if any(len(sound) < longest for sound in sounds):
        notices.append(
            Notice("Shorter sources repeat to fill {seconds:.1f} s.", seconds=longest / RATE)
        )
    return np.array([np.resize(sound, longest) for sound in sounds], float).T, tuple(notices)


def as_microphones(recordings: Sequence[Recording]) -> tuple[Mixture, tuple[Notice, ...]]:
    """Every channel of every file as a microphone. The files must start at the same instant."""
    notices = _resampled(recordings)
    shortest = min(len(one.sound) for one in recordings)
    if any(len(one.sound) > shortest for one in recordings):
        notices.append(
            Notice("Longer recordings are cut to {seconds:.1f} s.", seconds=shortest / RATE)
        )
    channels = [channel for one in recordings for channel in one.sound[:shortest].T]
    live = [channel for channel in channels if np.ptp(channel)]
    if silent := len(channels) - len(live):
        notices.append(Notice("Silent channels left out: {count}.", count=silent))
    return Mixture(np.array(live, float).reshape(-1, shortest).T, RATE), tuple(notices)


def _resampled(recordings: Sequence[Recording]) -> list[Notice]:
    return [
        Notice(
            "{name} was resampled from {rate:,} to {common:,} samples a second.",
            name=one.name,
            rate=one.rate,
            common=RATE,
        )
        for one in recordings
        if one.rate != RATE
    ]
