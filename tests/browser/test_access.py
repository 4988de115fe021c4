"""A phone, a keyboard alone, less motion and a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages import PAGES
from scripts.browser import settle, visit
from tests.browser.actions import pixel, slider, words

PHONE = {"width": 390, "height": 844}
OUR_MARKUP = ["[data-player]", '[data-testid="stHtml"]', '[data-testid="stMarkdown"]']


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    yield page
    page.close()


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.path or "home")
def test_each_page_fits_a_phone_and_axe_finds_nothing_serious(phone, address, entry):
    visit(phone, f"{address}/{entry.path}")
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth") == PHONE["width"]
    if entry.lesson:
        expect(slider(phone)).to_be_in_viewport(ratio=1)
        for chart in phone.locator(".player-plot").all():
            assert len(chart.get_attribute("aria-label")) > 10
    for scheme in ("dark", "light"):
        phone.emulate_media(color_scheme=scheme)
        settle(phone)
        found = Axe().run(phone, context={"include": OUR_MARKUP}).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(n["html"], n["failureSummary"]) for f in serious for n in f["nodes"]] == []


def test_a_finger_sweeps_adds_a_point_and_reaches_the_settings(phone, address):
    visit(phone, f"{address}/overfitting?size=10")
    before = words(phone)
    slider(phone).tap()
    phone.wait_for_url("**degree=*")
    settle(phone)
    assert words(phone) != before
    phone.touchscreen.tap(*pixel(phone, 0.8, 1.5))
    phone.wait_for_url("**placed=10_*")
    phone.get_by_test_id("stExpandSidebarButton").tap()
    phone.get_by_role("button", name="Draw new points").tap()
    phone.wait_for_url("**seed=1*")


def test_the_keyboard_alone_reaches_the_slider_steps_and_plays(page, address):
    visit(page, f"{address}/overfitting?degree=4")
    for _ in range(60):
        if not slider(page).evaluate("slider => slider.matches(':focus')"):
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**degree=5")
    page.keyboard.press("Space")
    expect(page.locator("[data-playing]")).to_have_count(1)


def test_with_less_motion_play_makes_a_few_jumps(page, address):
    page.emulate_media(reduced_motion="reduce")
    visit(page, f"{address}/overfitting?degree=0")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 10"))
    slider(page).press("Space")
    page.clock.run_for(1400)
    assert slider(page).input_value() == "0"
    page.clock.run_for(200)
    assert slider(page).input_value() == "4"
