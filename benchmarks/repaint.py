"""How soon a page's charts answer the visitor, measured inside the browser."""

import statistics
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from scripts.browser import PROJECTOR, settle

DRAG_MOVES = 40


def probed_page(browser: Browser) -> Page:
    page = browser.new_page(viewport=PROJECTOR)
    page.add_init_script(path=Path(__file__).with_name("probe.js"))
    return page


def answer_time(page: Page, act: Callable[[int], object], *, repeats: int = 7) -> float:
    """The median milliseconds from the input in `act(0)`, `act(1)`, … to the charts' last paint."""
    times = []
    for turn in range(repeats + 1):
        act(turn)
        page.wait_for_function("probe.painted > probe.input", polling=100)
        settle(page)
        times.append(page.evaluate("probe.painted - probe.input"))
    return statistics.median(times[1:])  # the first turn warms the browser's code up


def key_time(page: Page, slider: Locator, *, repeats: int = 11) -> float:
    slider.focus()
    keys = ["ArrowLeft", "ArrowRight"]
    if slider.evaluate("slider => slider.valueAsNumber === 0"):
        keys.reverse()
    return answer_time(page, lambda turn: page.keyboard.press(keys[turn % 2]), repeats=repeats)


def drag_redraws(page: Page, track: Locator, *, start: float) -> float:
    """The share of moves, in a drag to and fro, that repaint a chart before the next move."""
    box = track.bounding_box()
    assert box is not None
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + start * box["width"], y)
    page.mouse.down()
    redraws = 0
    for move in range(DRAG_MOVES):
        before = page.evaluate("probe.frames")
        page.mouse.move(box["x"] + (0.1 + 0.08 * abs(move % 20 - 10)) * box["width"], y)
        page.wait_for_timeout(20)
        redraws += page.evaluate("probe.frames") > before
    page.mouse.up()
    settle(page)
    return redraws / DRAG_MOVES
