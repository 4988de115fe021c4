"""Make the cocktail party's three synthetic clips with Piper. The app itself needs no speech model.

In an environment of its own, with piper-tts, huggingface_hub, scipy and soundfile:

    python scripts/voices.py

Bryce Beattie trained the voices on public-domain recordings: LJ Speech, and LibriVox for John and
Cori. Piper draws unseeded noise, so each run gives slightly different clips.
"""

from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from scipy.signal import resample_poly

FOLDER = Path(__file__).parent.parent / "core" / "sound" / "files"
RATE, SECONDS, PEAK = 16_000, 5, 0.9

# The commas fall early, midway and late, so that the three do not pause together.
CLIPS = {
    "ljspeech": (
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
        "Good morning, the train to the coast leaves at nine and stops at every little station.",
    ),
    "john": (
        "en/en_US/john/medium/en_US-john-medium",
        "My neighbor grows tomatoes on the roof, and gives half of them away every summer.",
    ),
    "cori": (
        "en/en_GB/cori/high/en_GB-cori-high",
        "We can count the stars from the garden after dinner tonight, if it does not rain.",
    ),
}


def speak(model: str, sentence: str) -> np.ndarray:
    """The sentence, paced to last a little under `SECONDS`."""
    paths = [
        hf_hub_download("rhasspy/piper-voices", model + end) for end in (".onnx", ".onnx.json")
    ]
    voice, pace = PiperVoice.load(*paths), 1.0
    for _ in range(20):
        chunks = voice.synthesize(sentence, SynthesisConfig(length_scale=pace))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        sound = resample_poly(sound, RATE, voice.config.sample_rate)
        if SECONDS - 0.3 < len(sound) / RATE <= SECONDS:
            return np.pad(PEAK * sound / np.abs(sound).max(), (0, RATE * SECONDS - len(sound)))
        pace *= (SECONDS - 0.15) * RATE / len(sound)
    raise SystemExit(f"This does not fit {SECONDS} s: {sentence}")


if __name__ == "__main__":
    for name, (model, sentence) in CLIPS.items():
        soundfile.write(FOLDER / f"{name}.flac", speak(model, sentence), RATE, "PCM_16")
