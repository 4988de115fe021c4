"""Editing the twenty samples, and taking the table home."""

import re

import pandas as pd
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, slider, words


def sample(page, index):
    """Where a sample is drawn, in data coordinates."""
    return page.locator(".player-plot").first.evaluate(
        "(plot, at) => [plot.data[1].x[at], plot.data[1].y[at]]", index
    )


def filled(page):
    return page.locator(".player-plot").first.evaluate(
        "plot => [...plot.querySelectorAll('.point')].filter(p => p.style.fill != 'none').length"
    )


def test_samples_flip_as_the_slider_moves(page, address):
    visit(page, f"{address}/roc")
    assert filled(page) == 6
    slider(page).press("End")
    settle(page)
    assert filled(page) == 20


def test_a_drag_changes_a_score_or_a_class_and_a_link_keeps_it(page, address):
    visit(page, f"{address}/roc")
    x, y = sample(page, 10)
    drag(page, pixel(page, x, y), pixel(page, x, 0.2))
    expect(page).to_have_url(re.compile(r"_0\.3_0\.2_0\.53_"))
    expect(page.locator(".player-readouts")).to_contain_text("0.760")
    assert "threshold=0.54" in page.url
    drag(page, pixel(page, *sample(page, 0)), pixel(page, 1, 0.9))
    expect(page.locator(".player-verdict")).to_contain_text("4 of 9 positives")
    settle(page)
    before = words(page)
    visit(page, page.url)
    assert words(page) == before


def test_a_score_can_be_typed_by_keyboard(page, address):
    visit(page, f"{address}/roc")
    page.get_by_text("Type the samples").click()
    grid = page.get_by_test_id("data-grid-canvas")
    expect(grid).to_be_visible()
    settle(page)
    grid.focus()
    expect(grid.locator("[aria-selected=true]").first).to_be_attached()
    page.keyboard.press("Enter")
    box = page.locator("#portal input")
    box.fill("0.05")
    box.press("Enter")
    expect(page).to_have_url(re.compile(r"scores=0\.05_0\.8_"))
    expect(page.locator(".player-readouts")).to_contain_text("0.580")


def test_the_threshold_table_downloads(page, address):
    visit(page, f"{address}/roc")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the threshold table").click()
    table = pd.read_csv(download.value.path())
    assert table.loc[table["Threshold"] == 0.6, ["TP", "FP"]].to_numpy().tolist() == [[3, 1]]
