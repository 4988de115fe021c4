"""Moving the query with the mouse."""

import pytest

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, words


def star(page):
    plot = page.locator(".player-plot").first
    return plot.evaluate("plot => [plot.data.at(-1).x[0], plot.data.at(-1).y[0]]")


def test_a_click_or_a_drag_moves_the_query_and_the_search_keeps_it(page, address):
    visit(page, f"{address}/neighbours?view=vote&k=3")
    page.mouse.click(*pixel(page, -1, 0.6))
    page.wait_for_url("**query=*")
    settle(page)
    assert star(page) == pytest.approx([-1, 0.6], abs=0.03)
    assert "“A” wins" in words(page)[0]

    drag(page, pixel(page, *star(page)), pixel(page, 1, -0.6))
    assert "“B” wins" in words(page)[0]

    page.get_by_role("tab", name="KD-tree search").click()
    page.wait_for_url("**view=search*")
    settle(page)
    assert star(page) == pytest.approx([1, -0.6], abs=0.03)
