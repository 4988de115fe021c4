import os

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.browser import PROJECTOR, launch, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = launch(playwright)
        if found is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("No browser: install Chromium or Chrome, or run `playwright install chromium`.")
        yield found
        found.close()


@pytest.fixture(scope="module")
def address(browser):
    with serving() as found:
        yield found


@pytest.fixture
def page(browser):
    """A new visitor. Their console must stay free of errors, and their requests stay local."""
    context = browser.new_context(viewport=PROJECTOR, locale="en-GB")
    context.set_default_timeout(60_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    local = ("http://127.0.0.1:", "blob:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield page
    context.close()
    assert faults == []
