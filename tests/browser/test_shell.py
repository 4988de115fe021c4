"""Navigation, language and settings, in a real browser."""

import re

from playwright.sync_api import expect

from pages import PAGES
from scripts.browser import listens, serving, settle, streamlit_command, visit
from tests.browser.actions import slider, words


def test_the_home_page_has_a_card_with_a_picture_for_each_lesson(page, address):
    visit(page, address)
    expect(page.locator(".st-key-cards img")).to_have_count(6)
    pictures = page.get_by_test_id("stMain").locator("img")
    pictures.last.scroll_into_view_if_needed()
    settle(page)
    widths = pictures.evaluate_all("all => all.map((image) => image.naturalWidth)")
    assert len(widths) == 6 + sum(entry.lesson for entry in PAGES)
    assert min(widths) > 100
    card = page.locator(".st-key-card-overfitting img")
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    page.mouse.click(box["x"] + 50, box["y"] + 50)
    expect(page).to_have_url(f"{address}/overfitting")
    expect(slider(page)).to_be_visible()
    lessons = [entry.path for entry in PAGES if entry.lesson]
    page.get_by_role("link", name="Next:").click()
    expect(page).to_have_url(f"{address}/{lessons[lessons.index('overfitting') + 1]}")


def test_settings_survive_a_language_switch_a_reload_and_back(page, address):
    visit(page, f"{address}/overfitting?truth=step&degree=3")
    english = words(page)
    page.get_by_text("中文").click()
    expect(page.locator("h1")).to_have_text("过拟合")
    settle(page)
    assert page.url == f"{address}/overfitting?truth=step&degree=3&lang=zh"
    chinese = words(page)
    assert re.findall(r"0\.\d+", chinese[1]) == re.findall(r"0\.\d+", english[1])
    page.get_by_role("button", name="重新抽取数据点").click()
    expect(page).to_have_url(re.compile("seed=1"))
    settle(page)
    assert words(page) != chinese
    page.go_back()
    settle(page)
    assert words(page) == chinese
    visit(page, page.url)
    assert words(page) == chinese


def test_an_experiment_shows_its_answer_with_the_picture_and_the_slider(page, address):
    visit(page, f"{address}/roc")
    for at in (2, 0):
        page.get_by_role("button", name="I have a guess").nth(at).click()
        settle(page)
        expect(page.get_by_test_id("stAlert")).to_be_in_viewport(ratio=1)
        expect(slider(page)).to_be_in_viewport(ratio=1)


def test_a_chinese_browser_gets_chinese(browser, address):
    page = browser.new_page(locale="zh-CN")
    visit(page, f"{address}/overfitting")
    expect(page.locator("h1")).to_have_text("过拟合")
    page.close()


def test_it_listens_on_127_0_0_1_alone(address):
    port = int(address.rpartition(":")[2])
    assert (listens(port), listens(port, "127.0.0.2")) == (True, False)


def test_plotly_is_compressed_and_cacheable_also_under_a_base_path(page):
    with serving([*streamlit_command(), "--server.baseUrlPath", "class/ml"]) as address:
        with page.expect_response(lambda response: "/plotly-" in response.url) as script:
            visit(page, f"{address}/class/ml/overfitting")
        assert script.value.headers["content-encoding"] == "gzip"
        assert "immutable" in script.value.headers["cache-control"]
        expect(page.locator(".player-plot svg").first).to_be_visible()
        page.goto("about:blank")
