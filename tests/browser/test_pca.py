"""What /pca does under the pointer."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, slider


def plot(page, expression, at=0):
    return page.locator(".player-plot").nth(at).evaluate(f"plot => {expression}")


def test_the_camera_survives_the_sweep_and_a_changed_setting(page, address):
    def eye():
        return plot(page, "Object.values(plot._fullLayout.scene._scene.getCamera().eye)")

    visit(page, f"{address}/pca")
    start, box = eye(), page.locator(".player-plot").first.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(page, middle, (middle[0] + 90, middle[1] + 30))
    turned = eye()
    assert turned != pytest.approx(start, abs=0.2)
    slider(page).press("End")
    expect(page).to_have_url(re.compile("dimensions=1"))
    page.get_by_text("Standardise the columns").first.click()
    expect(page.locator("figcaption").first).to_contain_text("standardised")
    settle(page)
    assert eye() == pytest.approx(turned, abs=0.02)


def test_dragging_the_handle_turns_the_line(page, address):
    visit(page, f"{address}/pca?view=widest")
    tip = plot(page, "[plot.data.at(-1).x[0], plot.data.at(-1).y[0]]")
    drag(page, pixel(page, *tip), pixel(page, 5, 5))
    expect(slider(page)).to_have_value("45")
    settle(page)
    x, y = plot(page, "[plot.data.at(-1).x[0], plot.data.at(-1).y[0]]")
    assert x == pytest.approx(y, abs=0.1)


def test_a_step_leaves_none_of_the_last_steps_numbers_behind(page, address):
    def drawn():
        return page.locator(".player-plot .textpoint").all_text_contents()

    visit(page, f"{address}/pca?view=steps&step=3")
    fresh = drawn()
    visit(page, f"{address}/pca?view=steps&step=2")
    slider(page).press("ArrowRight")
    settle(page)
    assert drawn() == fresh


def test_the_download_has_as_many_scores_as_the_slider_keeps(page, address):
    visit(page, f"{address}/pca?data=wine&view=scree")
    slider(page).press("Home")
    with page.expect_download() as download:
        page.get_by_role("button", name="up to PC1").click()
    table = pd.read_csv(download.value.path())
    assert list(table.columns) == ["cultivar", "PC1"]
    assert table["PC1"].var() == pytest.approx(4.706, abs=0.001)
