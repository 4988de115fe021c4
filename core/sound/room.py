"""A room seen from above, whose layout gives the mixing matrix. Lengths are in metres."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .mixture import RATE, Mixture, mix

WIDTH, DEPTH = 8.0, 6.0
_OVERHEAD = 0.5  # microphones hang this far above the speakers, so no distance is 0
_SPEED_OF_SOUND = 343.0

Places = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Room:
    speakers: Places
    microphones: Places

    @property
    def distances(self) -> FloatArray:
        """(n_microphones, n_speakers)"""
        apart = np.array(self.microphones)[:, None] - np.array(self.speakers)
        return np.sqrt(np.vecdot(apart, apart) + _OVERHEAD**2)

    @property
    def gains(self) -> FloatArray:
        """The mixing matrix: sound pressure falls as one over the distance."""
        return 1 / self.distances


def speaker_places(count: int, given: Sequence[float] | None = None) -> Places:
    """`given` as x, y, x, y, … if it has `count` places, else a ring near the walls."""
    return _places(count, given, radius=0.38, first=150)


def microphone_places(count: int, given: Sequence[float] | None = None) -> Places:
    """Like `speaker_places`. The ring is small and turned, so that each hears a real blend."""
    return _places(count, given, radius=0.16, first=108)


def _places(count: int, given: Sequence[float] | None, *, radius: float, first: float) -> Places:
    if given is not None and len(given) == 2 * count:
        places = np.reshape(given, (count, 2))
    else:
        angles = np.radians(first - 360 * np.arange(count) / count)
        places = (0.5 + radius * np.c_[np.cos(angles), np.sin(angles)]) * (WIDTH, DEPTH)
    return tuple((x, y) for x, y in np.clip(places, 0, (WIDTH, DEPTH)).round(1).tolist())


def moved(places: Places, index: int, x: float, y: float) -> list[float]:
    """The places as x, y, x, y, …, with one of them moved to the nearest 10 cm in the room.

    >>> moved(((1, 1), (2, 2)), 1, 3.14, 99)
    [1.0, 1.0, 3.1, 6.0]
    """
    after = [(x, y) if at == index else place for at, place in enumerate(places)]
    return np.clip(after, 0, (WIDTH, DEPTH)).round(1).ravel().tolist()


def record(sources: FloatArray, room: Room, *, delays: bool = False, hiss: float = 0) -> Mixture:
    """What the microphones hear. Without `delays`, sound crosses the room in no time."""
    late = np.round(room.distances / _SPEED_OF_SOUND * RATE).astype(np.intp) if delays else None
    return mix(sources, room.gains, rate=RATE, delays=late, hiss=hiss)
