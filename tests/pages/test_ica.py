import base64
import io

import numpy as np
import pandas as pd
import pytest
import soundfile

from core.sound import signals
from tests import tables
from tests.pages.driver import Visit
from tests.pages.test_contract import check
from tests.sounds import encoded, tone, two_microphones
from ui.cache import SHARED


def decibels(shown):
    texts = [text for text in shown.readouts.values() if text.endswith(" dB")]
    return [float(text.removesuffix(" dB").replace("−", "-")) for text in texts]


def cells(shown, panel):
    return shown.traces(panel)[-1]["text"]


def player(visit):
    return visit.app.get("audio")[0].proto


def likeness(visit, voice):
    """The correlation between the clip in the player and one of the voices."""
    clip = base64.b64decode(player(visit).url.partition(",")[2])
    return np.corrcoef(soundfile.read(io.BytesIO(clip))[0], signals.voices()[:, voice])[0, 1]


def press(visit, clip):
    visit.app.button(key=f"hear-{clip}").click()
    return visit.run()


def upload(visit, *files):
    visit.app.file_uploader[0].set_value([(name, data, "audio/wav") for name, data in files])
    return visit.run()


def test_pca_leaves_the_voices_mixed_and_each_solver_passes_30_db():
    bars = [t["y"][2] for t in Visit("ica").experiment("pca").player.traces() if "fill" in t]
    _, pca, *solvers = np.reshape(bars, (5, 3))
    assert pca.max() < 5
    assert np.min(solvers) > 30


def test_with_two_microphones_the_third_voice_is_in_an_output():
    shown = Visit("ica").experiment("too-few").player
    shares = np.reshape([float(cell.removesuffix("%")) for cell in cells(shown, 2)], (2, 3))
    (homeless,) = set(range(3)) - set(shares.argmax(axis=1))
    assert shares[:, homeless].max() > 15
    assert shown.readouts["Amari index"] == "undefined"
    assert "fewer different microphones" in shown.verdict


def test_delays_keep_every_voice_under_5_db():
    shown = Visit("ica").experiment("delays").player
    assert max(decibels(shown)) < 5
    assert "different times" in shown.verdict


def test_gaussian_noises_land_somewhere_else_each_time():
    visit = Visit("ica").experiment("gaussian")
    results = [visit.player, *(visit.click("Simulate again").player for _ in range(3))]
    assert max(decibels(results[0])) < 10
    assert all("Gaussian" in shown.verdict for shown in results)
    assert np.ptp([shown.number("Amari index") for shown in results]) > 0.2


def test_waves_defeat_the_sigmoid_rule_alone():
    visit = Visit("ica").experiment("sigmoid")
    assert visit.player.number("Amari index") > 0.6
    for solver in ("extended", "fastica"):
        assert visit.set("ICA solver", solver).player.number("Amari index") < 0.01


def test_the_eeg_loses_its_blinks_and_heartbeats_and_nothing_else():
    visit = Visit("ica").experiment("eeg")
    assert visit.control("Outputs to remove").value == ["0", "1"]
    assert visit.player.number("Unwanted sources left") < 1
    assert visit.player.number("Harm to the other sources") < 1


def test_the_outputs_sound_as_they_are_at_the_slider():
    heard = [likeness(Visit("ica", hear="output-2", iteration=at), 1) for at in (0, 0.4, 99)]
    assert heard[0] < 0.8 < heard[1] < 0.99 < 0.999 < heard[2]


def test_a_sound_starts_only_when_its_button_is_pressed():
    visit = Visit("ica")
    assert not player(visit).autoplay
    first = player(press(visit, "output-1"))
    assert first.autoplay
    assert player(visit.run()).id == first.id != player(press(visit, "output-1")).id
    assert not player(visit.set("ICA solver", "sigmoid")).autoplay


def test_a_removed_voice_is_no_longer_heard():
    visit = Visit("ica", view="remove")
    assert likeness(visit, 0) > 0.6
    assert abs(likeness(press(visit, "cleaned-1"), 0)) < 0.03


def test_a_room_with_nothing_to_separate_stays_on_show():
    visit = Visit("ica", view="room", mics=[4, 3] * 3)
    assert "same blend" in visit.player.verdict
    assert "Separated" in visit.click("Put everything back").player.verdict


def test_recordings_are_private_and_outlive_other_pages_and_failed_uploads():
    visit = Visit("ica", data="recordings")
    shared = set(SHARED._entries)
    upload(visit, ("**a**.wav", encoded(tone(2, 8000), 8000)))
    assert list(visit.player.readouts)[:3] == ["Recording 1", "Voice 2", "Voice 3"]
    assert any("` **a**.wav ` was resampled" in notice for notice in visit.notices)
    before = visit.player.scene
    assert "cannot be read" in upload(visit, ("b.wav", b"no sound")).errors[0]
    assert visit.go("data").go("ica", data="recordings").player.scene == before
    assert set(SHARED._entries) == shared
    assert visit.query == {"data": "recordings"}
    assert not Visit("ica", data="recordings").players
    assert not visit.click("Forget").players


def test_a_ready_mixture_is_recognised_and_separated_in_every_view():
    visit = upload(Visit("ica", data="recordings"), ("room.wav", two_microphones()))
    assert "Converged" in visit.player.verdict
    assert abs(likeness(press(visit, "output-1"), 0)) > 0.999
    for view in ("steps", "solvers", "remove"):
        check(visit.go("ica", data="recordings", view=view), valid_plotly=True)
        assert not visit.errors


def test_a_recorded_voice_joins_the_party():
    visit = Visit("ica", data="recordings")
    visit.app.audio_input[0].set_value(
        ("voice.wav", encoded(signals.voices()[::-1, 0]), "audio/wav")
    )
    assert min(decibels(visit.run().player)) > 20


def test_eight_sources_fit_every_view():
    files = [(f"{at}.wav", encoded(tone(0.5, pitch=200 + 74 * at))) for at in range(9)]
    visit = upload(Visit("ica", data="recordings"), *files)
    assert "9 channels" in visit.errors[0]
    assert len(decibels(visit.player)) == 8
    for view in ("unmix", "room", "steps", "solvers", "remove"):
        check(visit.go("ica", data="recordings", view=view))
        assert visit.players


@pytest.mark.parametrize("columns", [2, 4, 8])
def test_a_long_table_that_never_converges_keeps_a_small_scene(columns):
    noise = np.random.default_rng(6).normal(size=(5000, columns))
    visit = Visit("ica", file=tables.csv(pd.DataFrame(noise).add_prefix("x")), data="mine")
    check(visit)
    assert "Do not trust" in visit.player.verdict
    assert any("bell curve" in notice for notice in visit.notices)
