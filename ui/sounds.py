"""A sound for `st.audio`."""

import base64

from core.arrays import FloatArray
from core.sound.playback import to_wav


def wav_address(sound: FloatArray) -> str:
    """The clip inside its own URL: a served file could be gone before a drag had fetched it."""
    return f"data:audio/wav;base64,{base64.b64encode(to_wav(sound)).decode()}"
