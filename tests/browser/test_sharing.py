"""Links, handouts and saved charts, in a real browser."""

import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from scripts.browser import PROJECTOR, serving, settle, streamlit_command, visit
from tests import tables
from tests.browser.actions import picture, pixel, saved, slider, upload, words

MARKUP = "</script><img src=x>"


def dialog(page, button):
    page.get_by_role("button", name=button).click()
    settle(page)
    return page.get_by_role("dialog")


@pytest.fixture
def offline(browser, tmp_path):
    """Opens a file from disk with no network. It may ask for nothing else, and nothing fails."""
    context = browser.new_context(viewport=PROJECTOR, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def opened(document):
        (file := tmp_path / "handout.html").write_bytes(document)
        page.goto(file.as_uri())
        page.locator('[data-player]:not([data-player=""])').first.wait_for()
        return page

    yield opened
    context.close()
    assert faults == []


def test_the_qr_code_opens_the_same_view_for_a_stranger(page, browser, address):
    visit(page, f"{address}/overfitting?truth=step&size=10")
    page.mouse.click(*pixel(page, 0.8, 0))
    page.wait_for_url("**placed=*")
    settle(page)
    slider(page).press("End")
    page.wait_for_url("**degree=*")
    settle(page)
    shown, shared = words(page), dialog(page, "Share")
    code = Image.open(io.BytesIO(shared.get_by_role("img", name="QR code").screenshot()))
    link = zxingcpp.read_barcode(code).text
    assert link == shared.locator("pre").inner_text()
    expect(shared).not_to_contain_text("does not travel")
    stranger = browser.new_page(viewport=PROJECTOR, locale="zh-CN")
    visit(stranger, link)
    assert words(stranger) == shown
    stranger.close()


def test_on_the_teachers_machine_the_link_has_the_address_that_the_class_joins(page):
    with serving([*streamlit_command(), "--browser.serverAddress", "class.test"]) as address:
        visit(page, f"{address}/roc")
        shared = dialog(page, "Share")
        link = f"{address.replace('127.0.0.1', 'class.test')}/roc?lang=en"
        expect(shared.locator("pre")).to_have_text(link)
        expect(shared).not_to_contain_text("this computer only")
        page.goto("about:blank")


@pytest.mark.parametrize("view", ["overfitting?degree=4", "pca?lang=zh", "svd", "trees"])
def test_a_handout_is_the_same_scene_with_no_network(page, address, offline, view):
    visit(page, f"{address}/{view}")
    title, opening = page.locator("h1").inner_text(), words(page)
    page.locator(".st-key-tools button").last.click()
    file = saved(page, page.get_by_role("dialog").get_by_test_id("stDownloadButton").first)
    handout = offline(file)
    assert (handout.locator("h1").inner_text(), words(handout)) == (title, opening)
    before = picture(handout)
    page.keyboard.press("Escape")
    for each in (page, handout):
        slider(each).press("End")
    settle(page)
    assert words(handout) == words(page) != opening
    assert picture(handout) != before


def test_my_data_is_announced_and_its_names_stay_text(page, address, offline):
    visit(page, f"{address}/overfitting?data=mine")
    frame = tables.everyday()[["area", "price"]].rename(columns={"price": MARKUP})
    upload(page, tables.csv(frame))
    expect(dialog(page, "Share")).to_contain_text("does not travel with the link")
    page.keyboard.press("Escape")
    handing = dialog(page, "Hand out")
    expect(handing).to_contain_text("will contain your data")
    handout = offline(saved(page, handing.get_by_role("button", name="Download the handout")))
    expect(handout.locator(".player-stage").first).to_contain_text(MARKUP)
    expect(handout.locator("img")).to_have_count(0)


def test_a_chart_saves_as_png_and_svg_and_a_table_as_csv(page, address):
    visit(page, f"{address}/overfitting")
    page.locator("figure").first.hover()
    png, svg = (
        saved(page, page.get_by_role("button", name=f"Save this chart as {kind}").first)
        for kind in ("PNG", "SVG")
    )
    drawn = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    assert drawn.shape[1] > 1500
    assert (np.ptp(drawn, axis=2) > 100).mean() > 0.005  # coloured marks
    assert {"Points and curve", "Fitted curve"} <= set(ElementTree.fromstring(svg).itertext())

    visit(page, f"{address}/data")
    upload(page, tables.csv(tables.everyday()))
    file = saved(page, dialog(page, "Hand out").get_by_role("button", name="Table 1"))
    assert pd.read_csv(io.BytesIO(file))["price"][0] == tables.everyday()["price"][0]
