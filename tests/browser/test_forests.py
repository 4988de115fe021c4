"""Choosing the point to isolate with the mouse."""

from core.classification.plane import simulate_plane
from scripts.browser import settle, visit
from tests.browser.actions import pixel, words


def test_a_click_chooses_the_point_to_isolate(page, address):
    points = simulate_plane("moons", size=150, noise=0.3, seed=0).train[0]
    central = (points**2).sum(axis=1).argmin()
    visit(page, f"{address}/forests?view=isolate")
    page.mouse.click(*pixel(page, *points[central]))
    page.wait_for_url("**point=*")
    settle(page)
    assert "does not stand out" in words(page)[0]
