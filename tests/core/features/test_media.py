import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits

from core.features import spectra
from core.features.pixels import take_digit
from core.sound.mixture import RATE
from tests.sounds import tone


@pytest.mark.parametrize("number", [0, 3, 9])
def test_a_digit_is_read_line_by_line(number):
    known, digit = load_digits(), take_digit(number)
    picture, moved = known.images[number], digit.moved.reshape(8, 8)
    assert digit.row.tolist() == [ink for line in picture for ink in line]
    assert (moved[:, 1:] == picture[:, :-1]).all()
    assert not moved[:, 0].any()
    assert digit.rival_distance == cdist([digit.row], known.data[known.target != number]).min()


@given(st.integers(0, 999), st.integers(1, 15), st.booleans())
def test_a_rebuilt_sound_is_the_least_squares_sum_of_those_waves(seed, count, strongest):
    sound = np.random.default_rng(seed).normal(size=31)
    turns = 2 * np.pi * np.outer(np.arange(1, 16), np.arange(31)) / 31
    pairs = np.stack([np.cos(turns), np.sin(turns)], axis=-1)
    waves = np.array([pair @ np.linalg.lstsq(pair, sound)[0] for pair in pairs])
    order = np.argsort(-(waves**2).sum(axis=1)) if strongest else np.arange(15)
    rebuilt = spectra.transform(sound, strongest=strongest).rebuild(count)
    np.testing.assert_allclose(rebuilt, waves[order[:count]].sum(axis=0), atol=1e-12)


def test_the_louder_of_two_tones_comes_first_in_every_picture():
    spectrum = spectra.transform(tone(pitch=500) + 3 * tone(pitch=2000), strongest=True)
    built = spectra.rebuild_sweep(spectrum, exact=4)
    assert built.counts[[0, 1, 3, -1]].tolist() == [1, 2, 4, RATE // 2]
    assert built.energy[:2] == pytest.approx([0.9, 1])
    assert built.highest[0] == 2000
    assert built.outlines[0].max() == pytest.approx(1.5)
    assert built.bands[built.peaks[0] > spectra.FLOOR] == pytest.approx([2000], abs=25)
    assert np.sort(built.peaks[1])[-2:] == pytest.approx([20 * np.log10(1 / 3), 0])
    pitches = np.linspace(0, RATE / 2, built.spectrograms.shape[1])
    assert set(pitches[built.spectrograms[0].argmax(axis=0)]) == {2000}


def test_a_spectrogram_says_when_the_pitch_changes():
    loudest = spectra.spectrogram(np.r_[tone(pitch=500), tone(pitch=1000)]).argmax(axis=0)
    assert (50 * loudest).tolist() == [500] * 40 + [1000] * 40
