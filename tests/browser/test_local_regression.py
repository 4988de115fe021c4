"""Editing the points under the moving line."""

from scripts.browser import settle, visit
from tests.browser.actions import pixel, slider, words


def test_a_point_added_at_the_query_changes_the_prediction_and_keeps_the_query(page, address):
    visit(page, f"{address}/local-regression?query=75&bandwidth=5")
    before = words(page)
    page.mouse.click(*pixel(page, 0.75, 1.5))
    page.wait_for_url("**placed=50_*")
    settle(page)
    assert "of all 51" in words(page)[0]
    assert words(page)[1].splitlines()[4] != before[1].splitlines()[4]
    assert slider(page).input_value() == "75"
