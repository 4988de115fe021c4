"""The player's abilities, on a page made for the purpose."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browser import serving, settle, streamlit_command, visit
from tests.browser.actions import drag, pixel, slider


@pytest.fixture(scope="module")
def address(browser):
    with serving(streamlit_command("tests/browser/player_app.py")) as found:
        yield found


@pytest.fixture(autouse=True)
def opened(page, address):
    visit(page, address)


def plot(page, at, expression):
    return page.locator(".player-plot").nth(at).evaluate(f"plot => plot.{expression}")


def url_has(page, text):
    expect(page).to_have_url(re.compile(re.escape(text)))
    settle(page)


def test_keys_and_buttons_move_every_panel_and_reach_the_url(page):
    slider(page).press("ArrowRight")
    page.get_by_role("button", name="One step on").click()
    url_has(page, "at=7")
    assert plot(page, 0, "data[0].x") == list(range(8))
    assert plot(page, 1, "data[0].z") == [7, 5]
    assert plot(page, 2, "data[0].x[0]") == 7
    page.go_back()
    expect(slider(page)).not_to_have_value("7")


def test_play_runs_to_the_end_and_stops(page):
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    url_has(page, "at=10")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_typed_value_becomes_an_exact_stop_and_a_bad_one_is_marked(page):
    box = page.locator("[data-player] input[type=text]")
    box.fill("２,75")
    box.press("Enter")
    expect(page.locator(".player-readouts dd").first).to_have_text("2.75")
    url_has(page, "at=2.75")
    box.fill("11")
    box.press("Enter")
    expect(box).to_have_attribute("aria-invalid", "true")
    assert box.evaluate("box => box.validationMessage") == "Type a number from 0 to 10.0."


def test_clicks_and_drags_reach_python_in_data_coordinates(page):
    page.mouse.click(*pixel(page, 7, 3))
    url_has(page, "floor=7_3")
    page.mouse.click(*pixel(page, 2, 8))
    url_has(page, "dragged=0&dot=2_8")
    drag(page, pixel(page, 2, 8), pixel(page, 6.2, 0.9))
    url_has(page, "dragged=1&dot=6_1")
    assert plot(page, 0, "data[1].x") == [6]


def test_camera_and_zoom_survive_a_sweep_and_a_new_scene(page):
    def view():
        eye = plot(page, 1, "_fullLayout.scene._scene.getCamera().eye")
        return [*eye.values(), *plot(page, 2, "_fullLayout.xaxis.range")]

    start = view()
    box = page.locator(".player-plot").nth(1).bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(page, middle, (middle[0] + 70, middle[1] + 30))
    drag(page, pixel(page, 2, 2, panel=2), pixel(page, 6, 6, panel=2))
    turned = view()
    assert turned[:3] != pytest.approx(start[:3], abs=0.1)
    assert turned[3:] == pytest.approx([2, 6], abs=0.1)
    slider(page).press("ArrowRight")
    url_has(page, "at=6")
    assert view() == pytest.approx(turned, abs=0.02)
    page.get_by_text("Big").click()
    url_has(page, "big=1")
    assert plot(page, 1, "data[0].marker.size") == 16
    assert view() == pytest.approx(turned, abs=0.02)


def test_the_position_outlives_a_visit_to_another_tab(page):
    slider(page).press("End")
    url_has(page, "at=10")
    page.get_by_role("tab", name="Second").click()
    url_has(page, "view=second")
    page.get_by_role("tab", name="First").click()
    url_has(page, "view=first")
    expect(slider(page)).to_have_value("10")


def test_markup_is_shown_as_text(page):
    expect(page.locator(".player-readouts dt")).to_have_text("<i>At</i>")
    expect(page.locator(".xtitle").first).to_have_text("<b>x</b>")


def test_dates_are_the_same_in_every_time_zone(browser, address):
    page = browser.new_page(timezone_id="Asia/Shanghai")
    visit(page, f"{address}/?view=second")
    assert plot(page, 0, "calcdata[0][0].x") == 19_753.5 * 86_400_000
    page.close()


def test_ink_follows_the_theme(page):
    light = plot(page, 0, "data[0].line.color")
    page.emulate_media(color_scheme="dark")
    settle(page)
    assert (light, plot(page, 0, "data[0].line.color")) == ("rgb(28, 32, 48)", "rgb(232, 234, 242)")
