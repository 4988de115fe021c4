"""Choosing a cell, typing documents, and hearing what is kept."""

import re

from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import pixel, slider


def test_a_clicked_cell_is_worked_out_and_typed_documents_replace_the_example(page, address):
    visit(page, f"{address}/features?view=text")
    verdict = page.locator(".player-verdict")
    page.mouse.click(*pixel(page, 8.5, 3.5, panel=1))
    expect(verdict).to_contain_text("“cheese” weighs 0.268 in document 4")
    box = page.get_by_label("Documents to edit")
    box.fill("机器学习\n深度学习")
    box.blur()
    expect(verdict).to_contain_text("“机器” weighs 0.347 in document 1")
    expect(page).to_have_url(re.compile(r"\?view=text&lines=typed$"))


def test_the_kept_sound_follows_the_slider(page, address):
    visit(page, f"{address}/features?view=sound")
    same = "([kept, whole]) => [kept.src === whole.src, kept.duration]"
    assert page.locator("audio").evaluate_all(same) == [False, 5]
    slider(page).press("End")
    expect(page).to_have_url(re.compile("kept=40000"))
    settle(page)
    assert page.locator("audio").evaluate_all(same) == [True, 5]
