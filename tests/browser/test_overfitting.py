"""Editing the points with the mouse."""

import pytest

from scripts.browser import settle, visit
from tests.browser.actions import drag, pixel, words


def training_points(page):
    plot = page.locator(".player-plot").first
    return plot.evaluate("plot => plot.data[1].x.map((x, at) => [x, plot.data[1].y[at]])")


def test_a_click_adds_a_point_a_drag_moves_one_and_a_click_removes_it(page, address):
    visit(page, f"{address}/overfitting?size=10&degree=3")
    start, before = training_points(page), words(page)

    page.mouse.click(*pixel(page, 0.8, 1.5))
    page.wait_for_url("**placed=10_*")
    settle(page)
    assert training_points(page)[10] == pytest.approx([0.8, 1.5], abs=0.03)
    assert words(page) != before

    drag(page, pixel(page, *start[2]), pixel(page, 0.6, 1))
    moved = training_points(page)
    assert moved[2] == pytest.approx([0.6, 1], abs=0.03)
    assert moved[:2] + moved[3:10] == start[:2] + start[3:]

    page.mouse.click(*pixel(page, *moved[2]))
    page.wait_for_url("**removed=2*")
    visit(page, page.url)
    assert training_points(page) == moved[:2] + moved[3:]
