import re

import pytest
from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, words


def star(page):
    text = page.locator(".player-readouts dd").first.inner_text()
    return [float(part) for part in text.split(", ")]


def test_a_click_or_a_drag_moves_the_star_and_the_link_keeps_it(page, address):
    visit(page, f"{address}/logistic?view=softmax")
    page.mouse.click(*pixel(page, 0.3, 3.5))
    expect(page.locator(".player-verdict")).to_contain_text("“setosa” has the highest score")
    expect(page).to_have_url(re.compile("star="))
    settle(page)
    assert star(page) == pytest.approx([0.3, 3.5], abs=0.03)

    drag(page, pixel(page, 0.3, 3.5), pixel(page, 1.2, 2.5))
    expect(page.locator(".player-verdict")).to_contain_text("“versicolor” has the highest score")
    settle(page)
    before = words(page)
    visit(page, page.url)
    assert words(page) == before
