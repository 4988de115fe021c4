"""Placing centres, opening a rule, the downloads, and the map's links."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, words


def starts(page):
    plot = page.locator(".player-plot").first
    return plot.evaluate("({data}) => data.at(-1).x.map((x, at) => [x, data.at(-1).y[at]])")


def test_a_drag_moves_a_centre_a_click_adds_one_and_a_click_removes_it(page, address):
    visit(page, f"{address}/learning-types?view=steps&data=penguins")
    drag(page, pixel(page, *starts(page)[0]), pixel(page, 35, 14))
    assert starts(page)[0] == pytest.approx([35, 14], abs=0.2)

    page.mouse.click(*pixel(page, 57, 21))
    page.wait_for_url("**k=4*")
    settle(page)
    placed = starts(page)
    assert placed[3] == pytest.approx([57, 21], abs=0.2)

    page.mouse.click(*pixel(page, *placed[0]))
    page.wait_for_url("**k=3*")
    visit(page, page.url)
    assert starts(page) == placed[1:]

    with page.expect_download() as download:
        page.get_by_role("button", name="Download each row").click()
    table = pd.read_csv(download.value.path())
    assert set(table["Cluster"].dropna()) == {1, 2, 3}
    assert table["Cluster"].isna().equals(table["bill_length_mm"].isna())


def test_the_map_leads_to_the_rules_where_a_click_opens_one(page, address):
    visit(page, f"{address}/learning-types?view=map&lang=zh")
    page.get_by_role("link", name="关联规则").click()
    expect(page.locator(".player-verdict")).to_contain_text("常一起出现")
    settle(page)
    page.mouse.click(*pixel(page, 67, 0.8, panel=1))
    page.wait_for_url("**rule=*")
    settle(page)
    assert "茶 → 咖啡" in words(page)[0]

    with page.expect_download() as download:
        page.get_by_role("button", name="下载全部规则").click()
    assert pd.read_csv(download.value.path()).iloc[-1, :2].tolist() == ["茶", "咖啡"]
