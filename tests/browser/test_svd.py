"""An uploaded picture, and the table of ratings."""

import re

from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import upload
from tests.pictures import encoded, speckles


def test_an_uploaded_picture_is_taken_apart(page, address):
    visit(page, f"{address}/svd?data=picture")
    upload(page, encoded(speckles(30, 40)), "mine.png")
    expect(page.locator(".player-caption")).to_contain_text("30 × 40 greys")
    expect(page.locator(".imagelayer image")).to_have_count(2)


def test_a_deleted_rating_becomes_a_guess(page, address):
    visit(page, f"{address}/svd?view=ratings")
    guesses = page.locator(".textpoint").filter(has_text=".")
    expect(guesses).to_have_count(11)
    page.get_by_test_id("stDataFrame").click(position={"x": 105, "y": 52})
    settle(page)
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("ratings=0_0_4_"))
    expect(guesses).to_have_count(12)
