import subprocess
import sys

from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import slider


def test_the_script_follows_the_slider_and_runs_on_its_download(page, address, tmp_path):
    visit(page, f"{address}/overfitting?data=penguins&degree=2")
    code = page.locator(".st-key-code [data-testid=stCode] code")
    expect(code).to_have_count(0)
    page.get_by_text("Show the code").click()
    expect(code).to_contain_text("deg=2)")
    slider(page).press("ArrowRight")
    expect(code).to_contain_text("deg=3)")
    settle(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download overfitting.csv").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    command = [sys.executable, "-I", "-c", code.text_content()]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert len(printed) == 3
    for line in printed:
        expect(page.locator(".player-readouts")).to_contain_text(f"{float(line.split()[-1]):,.0f}")
