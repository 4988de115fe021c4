import numpy as np
import pytest
import soundfile

from core.errors import InputError
from core.sound.mixture import RATE
from core.sound.recordings import as_microphones, as_sources, looks_mixed, read_recording
from tests.sounds import encoded, tone, two_microphones

WAV_TYPES = ["PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW", "GSM610"]


def read(sound, rate=RATE, **options):
    return read_recording(encoded(sound, rate), "a.wav", **options)


@pytest.mark.parametrize(
    ("kind", "subtype"),
    [
        *(("WAV", t) for t in [*WAV_TYPES, "IMA_ADPCM"]),
        ("FLAC", None),
        ("MP3", None),
        ("OGG", None),
    ],
)
@pytest.mark.parametrize("rate", [8000, 44_100])
def test_every_format_and_rate_gives_the_same_tone(kind, subtype, rate):
    sound = read_recording(encoded(tone(1, rate), rate, kind, subtype), "a").sound[:RATE, 0]
    assert np.corrcoef(sound, tone())[0, 1] > 0.98


def test_the_channels_of_one_file_keep_their_blend():
    sound = read(np.c_[tone(), tone() / 4]).sound
    assert sound[:, 0].std() / sound[:, 1].std() == pytest.approx(4, rel=1e-3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "cannot be read as sound"),
        (b"a,b\n1,2\n" * 50, "cannot be read as sound"),
        (encoded(tone())[:30], "cannot be read as sound"),
        (encoded(tone())[:2000], "shorter than 0.5 s"),
        (encoded(np.zeros(0)), "shorter than 0.5 s"),
        (encoded(np.zeros(RATE)), "is silent"),
        (encoded(np.r_[tone(), np.nan], subtype="FLOAT"), "not numbers"),
    ],
    ids=["empty", "text", "cut header", "cut short", "no samples", "silent", "nan"],
)
def test_a_bad_file_is_told_why(data, message):
    with pytest.raises(InputError, match=message):
        read_recording(data, "a.wav")


@pytest.mark.parametrize(
    ("shape", "rate", "message"),
    [
        ((61_000, 1), 1000, "lasts 61.0 s"),
        ((1000, 9), 1000, "9 channels"),
        ((10, 1), 384_000, "384,000 samples a second"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_decoding(monkeypatch, shape, rate, message):
    data = encoded(np.zeros(shape), rate)
    monkeypatch.setattr(soundfile.SoundFile, "read", lambda *_, **__: pytest.fail("decoded"))
    with pytest.raises(InputError, match=message):
        read_recording(data, "a.wav")


def test_the_limits_themselves_are_allowed_and_channels_count_across_files():
    full = read(np.tile(tone(60, 2000)[:, None], 8), 2000)
    assert full.sound.shape == (60 * RATE, 8)
    with pytest.raises(InputError, match="9 channels"):
        read(tone(), beside=[full])


def test_sources_of_other_rates_and_lengths_are_reconciled_and_reported():
    sources, notices = as_sources([read(tone(2, 8000), 8000), read(np.c_[tone() / 9, tone()])])
    assert sources.shape == (2 * RATE, 2)
    assert np.corrcoef(sources.T)[0, 1] > 0.999
    assert list(map(str, notices)) == [
        "a.wav was resampled from 8,000 to 16,000 samples a second.",
        "a.wav is one source: its loudest channel, number 2, is used.",
        "Shorter sources repeat to fill 2.0 s.",
    ]


def test_two_voices_join_a_lone_recording():
    assert as_sources([read(tone())])[0].shape == (5 * RATE, 3)


def test_microphones_are_cut_to_the_shortest():
    mixture, notices = as_microphones([read(tone(2)), read(np.c_[tone(), tone()])])
    assert (mixture.channels.shape, mixture.truth) == ((RATE, 3), None)
    assert str(notices[0]) == "Longer recordings are cut to 1.0 s."


def test_an_unplugged_microphone_is_left_out_and_reported():
    one = tone(1, 8000)
    mixture, notices = as_microphones([read(np.c_[one, 0 * one, one**2], 8000)])
    assert mixture.channels.shape == (RATE, 2)
    assert str(notices[-1]) == "Silent channels left out: 1."


def test_only_one_file_with_different_channels_looks_mixed():
    stereo = read_recording(two_microphones(), "a.wav")
    others = [[read(tone())], [read(np.c_[tone(), tone() / 2])], [stereo, stereo]]
    assert looks_mixed([stereo])
    assert not any(map(looks_mixed, others))
