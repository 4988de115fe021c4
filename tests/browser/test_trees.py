"""Placing a cut and choosing a row with the mouse."""

import pytest

from core.classification.plane import simulate_plane
from scripts.browser import settle, visit
from tests.browser.actions import pixel, words


def test_a_click_places_the_cut(page, address):
    visit(page, f"{address}/trees?view=split&along=y")
    page.mouse.click(*pixel(page, 1, 0.5))
    page.wait_for_url("**below=*")
    settle(page)
    cut = page.locator(".player-plot").first.evaluate("plot => plot.data.at(-1).y[0]")
    assert cut == pytest.approx(0.5, abs=0.05)


def test_a_click_on_a_point_follows_its_row(page, address):
    points = simulate_plane("moons", size=150, noise=0.3, seed=0).points
    row = points[:, 0].argmax()
    visit(page, f"{address}/trees?view=route")
    page.mouse.click(*pixel(page, *points[row]))
    page.wait_for_url(f"**row={row + 1}*")
    settle(page)
    assert f"Class of row {row + 1}" in words(page)[1]
