"""Clicking a start on the contours."""

import pytest

from scripts.browser import settle, visit
from tests.browser.actions import pixel, words

_START = """plot => plot.data.filter((trace) => trace.marker?.symbol === "circle-open")
    .flatMap((trace) => [trace.x[0], trace.y[0]])"""


@pytest.mark.parametrize("scale", [0, 1])
def test_descent_starts_from_the_clicked_line(page, address, scale):
    visit(page, f"{address}/gradient-descent?scale={scale}")
    before = words(page)
    page.mouse.click(*pixel(page, 500, 6))
    page.wait_for_url("**start=*")
    settle(page)
    assert page.locator(".player-plot").first.evaluate(_START) == pytest.approx([500, 6], rel=0.02)
    assert words(page) != before
