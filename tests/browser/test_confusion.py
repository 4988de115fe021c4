"""Clicks and the typed grid of the confusion lesson."""

import re

import pandas as pd
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests import tables
from tests.browser.actions import pixel, upload


def test_clicking_a_cell_lists_its_rows_and_the_download_has_them_all(page, address):
    table = tables.everyday(3000)
    misses = table[(table["actual"] == "yes") & (table["predicted"] == "no")]
    visit(page, f"{address}/confusion?data=mine")
    upload(page, tables.csv(table))
    page.mouse.click(*pixel(page, 1, 0))
    expect(page.get_by_text("Rows with actual")).to_contain_text(f": {len(misses)}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these rows").click()
    assert pd.read_csv(download.value.path())["#"].tolist() == list(misses.index + 1)

    page.get_by_role("tab", name="Class by class").click()
    settle(page)
    page.mouse.click(*pixel(page, 0, 1))  # here the classes are in order: no, yes
    expect(page).to_have_url(re.compile("cell=1_0"))
    settle(page)
    expect(page.get_by_text("Rows with actual")).to_contain_text(f": {len(misses)}")
    page.mouse.click(*pixel(page, 0, 1))
    expect(page.get_by_text("Rows with actual")).to_have_count(0)


def test_clicking_a_score_explains_it(page, address):
    visit(page, f"{address}/confusion?view=scores")
    page.mouse.click(*pixel(page, 0.5, 2, panel=2))
    expect(page.locator(".player-verdict")).to_contain_text("75 / (75 + 5) = 93.8%")


def test_typing_in_the_grid_changes_the_matrix_and_the_link(page, address):
    visit(page, f"{address}/confusion?data=grid")

    grid = page.get_by_test_id("stSidebar").get_by_test_id("stDataFrame")
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 0.9 * box["width"], box["y"] + 1.5 * box["height"] / 4)

    def enter(count, expected):
        """Into the chosen cell. Enter then moves on to the cell below."""
        page.wait_for_timeout(300)
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(count, timeout=15_000)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile(f"grid={expected}$"))
        settle(page)

    enter("40", "170_8_40_10_38_2_7_2_1")
    enter("5", "170_8_40_10_38_5_7_2_1")  # with no click in between: the grid keeps the focus
    expect(page.locator(".player-verdict")).to_contain_text("take “A” for “C”: 40 of 72")
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("grid=170_8_40_10_38_5_7_2_0$"))
    settle(page)
    expect(grid.get_by_test_id("glide-cell-3-2")).to_have_text("0")

    page.go_back()
    page.go_back()
    expect(page.locator(".player-verdict")).to_contain_text("40 of 69")
    expect(grid.get_by_test_id("glide-cell-3-1")).to_have_text("2")
