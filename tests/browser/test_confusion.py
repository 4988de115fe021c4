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

    def choose(row, column):
        box = page.get_by_test_id("stSidebar").get_by_test_id("stDataFrame").bounding_box()
        across, down = (
            34 + (column + 0.5) * (box["width"] - 34) / 3,
            (row + 1.5) * box["height"] / 4,
        )
        page.mouse.click(box["x"] + across, box["y"] + down)

    def enter(row, column, count):
        choose(row, column)
        page.wait_for_timeout(300)
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(count)
        page.keyboard.press("Enter")

    enter(2, 2, "91")
    expect(page).to_have_url(re.compile("grid=170_8_2_10_38_2_7_2_91$"))
    settle(page)
    enter(0, 1, "40")
    expect(page.locator(".player-verdict")).to_contain_text("take “A” for “B”: 40 of 63")
    settle(page)
    choose(1, 0)
    page.wait_for_timeout(300)
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("grid=170_40_2_0_38_2_7_2_91$"))
