"""The built-in signals, the room, pictures of signals, and playback."""

import io
import math
import zipfile
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.sound import playback, room, signals, traces
from core.sound.mixture import RATE, Mixture, mix


def test_the_voices_last_five_seconds_and_take_under_600_kb():
    files = Path(signals.__file__).with_name("files").iterdir()
    assert signals.voices().shape == (5 * RATE, 3)
    assert sum(file.stat().st_size for file in files) < 600_000


def test_voices_are_peaked_waves_flat_and_noises_gaussian():
    assert stats.kurtosis(signals.voices()).min() > 3
    assert stats.kurtosis(signals.waves()) == pytest.approx([-1.5, -2, -1.2], abs=0.01)
    assert stats.kurtosis(signals.noises(seed=0)) == pytest.approx(0, abs=0.1)


def test_gains_and_delays_follow_the_distance():
    layout = room.Room(speakers=((0, 0), (8, 6)), microphones=((0, 0), (3, 4)))
    far = math.dist((0, 0, 0), (3, 4, 0.5))
    assert layout.gains[:, 0] == pytest.approx([2, 1 / far])
    clicks = np.zeros((RATE, 2))
    clicks[0, 0] = clicks[5000, 1] = 1
    heard = room.record(clicks, layout, delays=True).channels[:5000]
    assert heard.argmax(axis=0).tolist() == [round(d / 343 * RATE) for d in (0.5, far)]


def test_places_of_the_wrong_count_fall_back_and_far_ones_stop_at_the_wall():
    assert room.speaker_places(3, [1, 2]) == room.speaker_places(3)
    assert room.microphone_places(2, [-5, 1e300, 1.26, 2]) == ((0, 6), (1.3, 2))


def test_the_truth_accounts_for_all_of_the_channels_covariance():
    rng = np.random.default_rng(0)
    gains, delays = rng.uniform(size=(2, 3)), rng.integers(0, 3, (2, 3))
    mixture = mix(rng.normal(size=(50_000, 3)), gains, rate=RATE, delays=delays, hiss=0.5)
    expected = mixture.truth.heard.sum(axis=0) + mixture.truth.hiss**2 * np.eye(2)
    assert np.cov(mixture.channels.T) == pytest.approx(expected, abs=0.02)


def test_an_outline_is_the_root_mean_square_of_each_stretch():
    mixture, weights = Mixture(signals.voices()[:78_000], RATE), np.array([[1.0, -2, 0.5]])
    outline = traces.trace(mixture, weights, outline=True).y[0]
    expected = np.sqrt(np.mean(mixture.outputs(weights).reshape(130, -1) ** 2, axis=1))
    assert outline == pytest.approx(np.r_[expected, -expected[::-1]])


def test_the_dots_for_speech_are_mostly_loud_instants():
    mixture = mix(signals.voices(), np.eye(3), rate=RATE)
    loudness = np.linalg.norm(mixture.channels, axis=1)
    samples = traces.telling_samples(mixture, np.eye(3))
    assert len(set(samples)) == traces.DOTS
    assert np.mean(loudness[samples] > np.median(loudness)) > 0.7


@given(st.floats(-6, 6), st.floats(-100, 100))
def test_playback_is_equally_loud_at_any_scale_and_offset(power, offset):
    voice = signals.voices()[:, 0]
    assert np.allclose(
        playback.levelled(voice * 10**power + offset), playback.levelled(voice), atol=1e-6
    )


def test_playback_never_clips_and_does_not_amplify_rounding():
    assert np.abs(playback.levelled(np.r_[np.zeros(9999), 5])).max() == pytest.approx(0.95)
    assert not playback.levelled(signals.voices()[:, 0] * 1e-14).any()


def test_the_download_has_a_playable_file_for_each_sound():
    archive = zipfile.ZipFile(io.BytesIO(playback.to_zip({"output": signals.voices()[:, :2]})))
    assert archive.namelist() == ["output-1.wav", "output-2.wav"]
    sound, rate = soundfile.read(io.BytesIO(archive.read("output-2.wav")))
    assert rate == RATE
    assert np.corrcoef(sound, signals.voices()[:, 1])[0, 1] > 0.9999
