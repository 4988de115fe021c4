"""Dragging the outlier, and squares that are square on the screen."""

import numpy as np
import pytest

from scripts.browser import visit
from tests.browser.actions import drag, pixel, words


def trace(page, at):
    plot = page.locator(".player-plot").first
    return plot.evaluate("(plot, at) => [plot.data.at(at).x, plot.data.at(at).y]", at)


def test_a_dragged_outlier_lands_under_the_pointer_and_survives_a_reload(page, address):
    visit(page, f"{address}/least-squares?view=outlier")
    before = words(page)
    drag(page, pixel(page, *np.ravel(trace(page, -1))), pixel(page, 170, 100))
    page.wait_for_url("**height=100*")
    assert np.ravel(trace(page, -1)) == pytest.approx([170, 100], abs=2)
    after = words(page)
    assert after != before
    visit(page, page.url)
    assert words(page) == after


def test_a_square_is_as_wide_as_it_is_tall(page, address):
    visit(page, f"{address}/least-squares?slope=0")
    x, y = trace(page, 0)
    width, height = np.abs(np.subtract(pixel(page, x[0], y[0]), pixel(page, x[2], y[2])))
    assert width == pytest.approx(height, abs=0.1)
    assert height > 5
