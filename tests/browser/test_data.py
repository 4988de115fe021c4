"""From a messy file to two lessons, in a real browser."""

from playwright.sync_api import expect

from scripts.browser import settle, visit
from tests import tables
from tests.browser.actions import slider, upload


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def test_a_gbk_file_with_semicolons_and_a_title_is_prepared_and_seen_in_two_lessons(page, address):
    table = tables.everyday()[["area", "score", "actual", "price"]]
    table = table.replace({"yes": "是", "no": "否"}).set_axis(
        ["面积", "评分", "成交", "房价"], axis=1
    )
    table.loc[:9, "面积"] = None
    text = "二手房成交记录\r\n" + table.to_csv(index=False, sep=";", lineterminator="\r\n")
    visit(page, f"{address}/data")
    upload(page, text.encode("gbk"), "房价.csv")
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("guessed as Chinese (GBK)")
    expect(main).to_contain_text("二手房成交记录")

    page.get_by_role("tab", name="Prepare").click()
    choose(page, "Next step", "Drop rows with missing cells")
    page.get_by_role("button", name="Add this step").click()
    expect(main).to_contain_text("rows: 110 · columns: 4 · steps: 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert download.value.path().read_bytes().startswith("面积,评分,成交,房价".encode("utf-8-sig"))

    for lesson, column in [("Overfitting", "房价"), ("ROC and PR curves", "评分")]:
        main.get_by_role("link", name=lesson).click()
        expect(page.get_by_test_id("stSidebar")).to_contain_text("rows: 110")
        expect(page.locator(".player-stage").first).to_contain_text(column)
        expect(slider(page)).to_be_visible()
        page.go_back()


def test_markup_in_names_and_cells_is_shown_and_fetches_nothing(page, address):
    table = tables.with_markup().astype(str)
    table.loc[0, "![a](b)"] = "![x](http://127.0.0.1:9/x.png)"
    visit(page, f"{address}/data")
    upload(page, tables.csv(table), "**a** $b$ :smile:.csv")
    main = page.get_by_test_id("stMain")
    for literal in ("**a** $b$ :smile:.csv", "![a](b)", "![x](http://127.0.0.1:9/x.png)"):
        expect(main).to_contain_text(literal)
    page.get_by_role("tab", name="Relations").click()
    expect(page.locator(".player-stage")).to_contain_text("<img src=x>")
    expect(main.locator("img")).to_have_count(0)
