"""`/overfitting` beside a conventional page that does the same job."""

from collections.abc import Iterator

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.repaint import answer_time, drag_redraws, key_time, probed_page
from benchmarks.timing import Row
from scripts.browser import launch, serving, streamlit_command, visit

USUAL = "conventional page"


def rows() -> Iterator[Row | str]:
    with (
        serving() as ours,
        serving(streamlit_command("benchmarks/conventional.py")) as usual,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        assert browser is not None, "The benchmark needs Chromium or Chrome."
        results = []
        for url in (f"{ours}/overfitting", usual):
            page = probed_page(browser)
            visit(page, url)
            page.wait_for_timeout(5000)
            results.append(_measure(page))
            page.close()
    (fast, fast_drag), (slow, slow_drag) = results
    for job in fast:
        yield Row(job, fast[job], slow[job], USUAL, 10 if job.startswith("Sweep") else 2)
    yield f"| Drag moves that redraw | {fast_drag:.0%} | {slow_drag:.0%} | {USUAL} | | 90% |"


def _measure(page: Page) -> tuple[dict[str, float], float]:
    def slider(label: str) -> Locator:
        return page.get_by_role("slider", name=label)

    def press(label: str) -> float:
        slider(label).focus()
        return answer_time(page, lambda _: page.keyboard.press("ArrowRight"), repeats=4)

    def choose(turn: int) -> None:
        page.get_by_role("combobox", name="True function").click()
        page.get_by_role("option").nth(turn + 1).click()

    track = page.get_by_test_id("stMain").locator(
        '[data-player] [type=range], [data-testid="stSlider"] [role=group]'
    )
    drag = drag_redraws(page, track.first, start=0.75)
    button = page.get_by_role("button", name="Draw new points")
    times = {
        "Sweep: key press to repaint": key_time(page, slider("Degree")),
        "New points (button)": answer_time(page, lambda _: button.click()),
        "True function (list)": answer_time(page, choose, repeats=3),
        "Noise (slider)": press("Noise"),
        "Training points, 50 to 1,000 (slider)": press("Training points"),
    }
    return times, drag
