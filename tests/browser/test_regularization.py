from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests.browser.actions import slider


def test_a_typed_lambda_becomes_a_stop_and_follows_to_the_table(page, address):
    visit(page, f"{address}/regularization")
    stops = int(slider(page).get_attribute("max"))
    box = page.locator("[data-player] input[type=text]")
    box.fill("7.125")
    box.press("Enter")
    expect(page.locator(".player-caption")).to_contain_text("Lasso(alpha=0.2375)")
    expect(slider(page)).to_have_attribute("max", str(stops + 1))
    assert "lambda=7.125" in page.url

    page.get_by_role("tab", name="The equation").click()
    expect(page.locator(".player-verdict:visible")).to_contain_text("The fit predicts")
    settle(page)
    expect(page.locator("[data-player] input[type=text]:visible")).to_have_value("7.125")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the coefficients").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 22
