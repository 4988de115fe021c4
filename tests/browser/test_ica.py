"""The cocktail party's sound, dragging and files."""

import re
import zipfile

from playwright.sync_api import expect

from scripts.browser import PROJECTOR, settle, visit
from tests.browser.actions import drag, pixel, slider, upload
from tests.sounds import two_microphones

PLAYING = "() => document.querySelector('audio')?.currentTime > 0.1"


def test_a_button_on_the_first_screen_plays_its_sound_each_time(page, address):
    visit(page, f"{address}/ica")
    audio, button = page.locator("audio"), page.locator(".st-key-hear-output-2 button")
    box = button.bounding_box()
    assert box["y"] + box["height"] <= PROJECTOR["height"]
    assert audio.evaluate("audio => [audio.paused, audio.duration]") == [True, 5]
    for _ in range(2):
        button.click()
        page.wait_for_function(PLAYING)
        audio.evaluate("audio => { audio.pause(); audio.currentTime = 0; }")
    slider(page).press("Home")
    expect(page).to_have_url(re.compile("iteration=0"))
    settle(page)
    assert audio.evaluate("audio => audio.paused")


def test_the_mixing_matrix_follows_a_dragged_microphone_and_speaker(page, address):
    visit(page, f"{address}/ica?view=room")
    first_gain = page.locator(".player-plot").nth(1).locator(".textpoint").first
    drag(page, pixel(page, 3.6, 3.9), pixel(page, 1.4, 5.3))
    expect(first_gain).to_have_text("0.77")  # 1.2 m away and 0.5 m up
    drag(page, pixel(page, 1.4, 4.1), pixel(page, 3.8, 5.3))
    expect(first_gain).to_have_text("0.41")
    expect(page).to_have_url(re.compile(r"mics=1\.4_5\.3_.*speakers=3\.8_5\.3_"))


def test_an_uploaded_mixture_comes_back_as_separate_files(page, address):
    visit(page, f"{address}/ica?data=recordings")
    upload(page, two_microphones(), "room.wav")
    expect(page.locator(".player-verdict")).to_contain_text("Converged")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the finished sounds").click()
    assert "output-2.wav" in zipfile.ZipFile(download.value.path()).namelist()
