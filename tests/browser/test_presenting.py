"""Presenter mode, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import pixel, slider, words


def test_only_the_question_the_scene_and_the_slider_are_left_and_they_are_larger(page, address):
    visit(page, f"{address}/overfitting?degree=4")
    verdict = page.locator(".player-verdict")
    before, height = words(page), verdict.bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    settle(page)
    assert (page.url, words(page)) == (f"{address}/overfitting?degree=4&present=1", before)
    assert verdict.bounding_box()["height"] > 1.3 * height
    for part in (page.get_by_text("When does a more flexible curve"), verdict, slider(page)):
        expect(part).to_be_in_viewport(ratio=1)
    for part in ("stSidebar", "stHeader"):
        expect(page.get_by_test_id(part)).to_be_hidden()
    expect(page.get_by_role("tab")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page).to_have_url(f"{address}/overfitting?degree=4")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_arrows_and_a_clicker_step_and_space_plays_wherever_the_focus_is(page, address):
    visit(page, f"{address}/overfitting?degree=4&present=1")
    for key, degree in [("PageDown", 5), ("ArrowRight", 6), ("PageUp", 5), ("ArrowLeft", 4)]:
        page.keyboard.press(key)
        expect(slider(page)).to_have_value(str(degree))
    page.keyboard.press("Space")
    expect(slider(page)).to_have_value(re.compile(r"\d\d"))
    page.keyboard.press("Space")
    expect(page.locator("[data-playing]")).to_have_count(0)


def test_a_click_lands_where_it_points_in_the_larger_scene(page, address):
    visit(page, f"{address}/overfitting?size=10&present=1")
    page.mouse.click(*pixel(page, 0.8, 1.5))
    page.wait_for_url("**placed=10_*")
    settle(page)
    plot = page.locator(".player-plot").first
    placed = plot.evaluate("plot => [plot.data[1].x[10], plot.data[1].y[10]]")
    assert placed == pytest.approx([0.8, 1.5], abs=0.03)
