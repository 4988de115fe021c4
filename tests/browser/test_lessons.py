"""The main job, for every lesson, in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pages import PAGES
from scripts.browser import PROJECTOR, serving, settle, visit
from tests import tables
from tests.browser.actions import picture, slider, upload, words

LESSONS = [entry for entry in PAGES if entry.lesson]

_DRAW_AFRESH = """(plots) => Promise.all(plots.map(
    (plot) => Plotly.newPlot(plot, structuredClone(plot.data), plot.layout, plot._context)))"""


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)), int)


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.path)
def test_deep_link_drag_reload_and_upload(page, entry):
    with serving() as address:  # the first request that a server ever gets is the hard case
        visit(page, f"{address}/{entry.path}")
        expect(page.locator("h1")).to_have_text(entry.prose.title)
        box = slider(page).bounding_box()
        assert box["y"] + box["height"] <= PROJECTOR["height"]

        page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        pictures = set()
        for share in (0.05, 0.3, 0.6):
            page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=3)
            pictures.add(picture(page))
        assert len(pictures) == 3
        assert "?" not in page.url
        page.mouse.up()

        page.wait_for_url("**?*=*")
        settle(page)
        assert slider(page).bounding_box() == box
        before = slider(page).input_value(), words(page)
        visit(page, page.url)
        assert (slider(page).input_value(), words(page)) == before

        visit(page, f"{address}/{entry.path}?data=mine")
        upload(page, tables.csv(tables.everyday()))
        expect(page.get_by_test_id("stSidebar")).to_contain_text("rows: 120")
        expect(slider(page)).to_be_visible()
        assert words(page) != before[1]
        page.goto("about:blank")  # leave before the server does


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.path)
def test_in_every_view_a_swept_picture_equals_one_drawn_afresh(page, address, entry):
    """The player moves traces through Plotly's inner calls, so Plotly itself is the oracle."""
    visit(page, f"{address}/{entry.path}")
    for tab in page.get_by_role("tab").all():
        tab.click()
        settle(page)
        if not slider(page).is_visible():
            continue
        for key in ("Home", "End", "PageDown", "PageDown", "ArrowLeft"):
            slider(page).press(key)
        settle(page)
        swept = pixels(picture(page))
        page.locator(".player-plot").evaluate_all(_DRAW_AFRESH)
        assert np.mean(np.abs(pixels(picture(page)) - swept) > 60) < 1e-4, page.url
