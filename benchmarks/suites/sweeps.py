"""Each lesson's sweeps in the browser: on its sample, and on a 1,000,000-row upload."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.repaint import key_time, probed_page
from benchmarks.tables import customers
from benchmarks.timing import Row
from pages import PAGES
from scripts.browser import launch, serving, settle, streamlit_command, visit

_SLIDER = "[data-player] input[type=range]"
_GOALS = {"3-D": None, "map": 6, "lines": 10}  # 3-D has 100 ms instead
_KIND = """() => document.querySelector(".player-plot .gl-container canvas") ? "3-D"
    : document.querySelector(".player-plot image") ? "map" : "lines\""""
_LESSONS = [entry for entry in PAGES if entry.lesson]


def rows() -> Iterator[Row | str]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        assert browser is not None, "The benchmark needs Chromium or Chrome."
        page = probed_page(browser)
        with serving(streamlit_command("benchmarks/conventional.py")) as address:
            visit(page, address)
            usual = key_time(page, page.get_by_role("slider", name="Degree"))

        def row(job: str, repeats: int = 7) -> Row:
            kind = page.evaluate(_KIND)
            ours = key_time(page, page.locator(_SLIDER).first, repeats=repeats)
            return Row(f"{job} ({kind})", ours, usual, "conventional page", _GOALS[kind])

        file = Path(folder, "customers.csv")
        customers(1_000_000).to_csv(file, index=False)
        with serving() as address:
            for entry in _LESSONS:
                visit(page, f"{address}/{entry.path}")
                for at, tab in enumerate(page.get_by_role("tab").all()):
                    tab.click()
                    settle(page)
                    if page.locator(_SLIDER).first.is_visible():
                        yield row(f"Sweep `/{entry.path}`, {tab.inner_text()}", 3 if at else 7)
            visit(page, f"{address}/data")
            page.locator("input[type=file]").set_input_files(file)
            for entry in _LESSONS:
                opening = _open_lesson(page, entry.prose.title)
                yield f"| Open `/{entry.path}`, 1,000,000 rows | {opening:,.0f} ms | | | | |"
                yield row(f"Sweep `/{entry.path}`, 1,000,000 rows")
                while "/data" not in page.url:
                    page.go_back()


def _open_lesson(page: Page, title: str) -> float:
    """The milliseconds from a click on the data page to the lesson's picture."""
    link = page.get_by_test_id("stMain").get_by_role("link", name=title)
    link.wait_for(timeout=120_000)
    settle(page)
    start = time.perf_counter()
    link.click()
    page.locator('[data-player]:not([data-player=""])').first.wait_for(timeout=120_000)
    opening = 1000 * (time.perf_counter() - start)
    settle(page)
    return opening
