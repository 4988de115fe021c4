"""The data page: opening, rereading and preparing, and what the lessons then see."""

import pytest

from tests import tables
from tests.pages.driver import Visit
from ui import my_data
from ui.cache import SHARED

MESSY = b"x;y;note\n1;2,5;a\n2;-999;b\n3;4,5;a\n4;;b\n5;7;a\n6;9,5;b\n7;9;a\n8;12;b\n"


def held(visit):
    return visit.app.session_state["my-data"]


def text(visit):
    return " ".join(element.value for element in visit.app.markdown)


def send(visit, data, name="new.csv", at=0):
    visit.app.file_uploader[at].upload(name, data)
    return visit.run()


def add_step(visit, step, **controls):
    visit.set("Next step", step)
    for label, value in controls.items():
        visit.set(label.replace("_", " "), value)
    return visit.click("Add this step")


def test_an_upload_is_previewed_and_outlives_a_change_of_page():
    visit = send(Visit("data"), MESSY)
    assert visit.app.dataframe[0].value.shape == (8, 3)
    assert visit.control("Separator").value == ";"
    assert visit.go("").go("overfitting", data="mine").player


def test_the_file_is_parsed_once(monkeypatch):
    calls, read = [], my_data.read_table
    monkeypatch.setattr(my_data, "read_table", lambda *args: calls.append(1) or read(*args))
    visit = send(Visit("data"), MESSY).open_tab("Columns").open_tab("Prepare")
    add_step(visit, "Fill missing cells").go("overfitting", data="mine").run()
    assert len(calls) == 1


def test_pasted_cells_open_as_a_table():
    visit = Visit("data")
    visit.app.text_area[0].set_value("面积\t房价\n80\t300\n95\t410")
    visit.click("Read these cells")
    assert held(visit).table.frame.to_dict("list") == {"面积": [80, 95], "房价": [300, 410]}


def test_a_refused_file_leaves_the_table_and_can_be_read_with_other_options():
    visit = send(Visit("data", file=MESSY), b"a,b\n1,2\n3,4,5\n6,7\n")
    assert "Line 3" in visit.errors[0]
    assert held(visit).table.frame.shape == (8, 3)
    visit.set("Separator", "")
    assert not visit.errors
    assert held(visit).table.frame.shape == (3, 1)


def test_one_click_makes_a_code_missing_and_keeps_the_steps():
    visit = add_step(Visit("data", file=MESSY, view="prepare"), "Fill missing cells")
    assert "-999" in text(visit.open_tab("Preview"))
    visit.click("Treat as missing")
    assert held(visit).table.frame["y"].tolist() == [2.5, 8, 4.5, 8, 7, 9.5, 9, 12]


def test_a_columns_kind_can_be_changed_and_changed_back():
    visit = Visit("data", file=MESSY).set("Column", "x").set("Kind", "category")
    assert held(visit).table.frame["x"].dtype == "category"
    assert held(visit.click("Undo these changes")).table.frame["x"].dtype == int


@pytest.mark.parametrize(
    ("step", "controls", "shape"),
    [
        ("Filter rows", {"Keep_rows_where": "note"}, (4, 3)),
        ("Drop columns", {"Columns": ["note"]}, (8, 2)),
        ("Drop duplicates", {"Compare_only_these_columns_(optional)": ["note"]}, (2, 3)),
        ("Drop rows with missing cells", {}, (7, 3)),
        ("Fill missing cells", {}, (8, 3)),
        ("Clip or drop outliers", {"Columns": ["y"]}, (8, 3)),
        ("Clip or drop outliers", {"Columns": ["y"], "Then": False}, (7, 3)),
        ("Group and aggregate", {"One_row_for_each": ["note"]}, (2, 2)),
        ("Cut into bins", {"Columns": ["y"]}, (8, 3)),
        ("Take logarithms", {"Columns": ["x"]}, (8, 3)),
        ("Standardise or rescale", {"Columns": ["x"]}, (8, 3)),
        ("One-hot encode", {"Columns": ["note"]}, (8, 4)),
        ("Derive a column", {}, (8, 4)),
    ],
)
def test_each_step_shows_before_and_after_and_can_be_undone(step, controls, shape):
    visit = add_step(Visit("data", file=MESSY, view="prepare"), step, **controls)
    mine = held(visit)
    assert mine.table.frame.shape == shape
    assert not mine.table.frame.equals(mine.read.frame)
    assert len(visit.app.dataframe) == 2
    assert held(visit.click("Undo")).table is mine.read


def test_a_second_table_is_joined():
    visit = Visit("data", file=MESSY, view="prepare").set("Next step", "Join a second table")
    assert "second table first" in visit.click("Add this step").errors[0]
    second = [uploader.label for uploader in visit.app.file_uploader].index("The second table")
    send(visit, b"note,weight\nA,10\nB,20\n", at=second).click("Add this step")
    assert held(visit).table.frame["weight"].tolist() == [10, 20] * 4


def test_a_step_that_fails_is_not_added():
    visit = Visit("data", file=MESSY, view="prepare")
    add_step(visit, "Take logarithms", Columns=["y"])
    assert "-999" in visit.errors[0]
    assert held(visit).stages == []


def test_lessons_use_the_prepared_table():
    visit = Visit("data", file=MESSY, view="prepare")
    add_step(visit, "Derive a column").go("overfitting", data="mine")
    assert "x + x" in visit.control("From (x)").options


def test_the_links_lead_only_to_lessons_that_suit_the_table():
    def links(table):
        visit = Visit("data", file=tables.csv(tables.AWKWARD[table]))
        return {link.value for link in visit.app.page_link}

    assert "Overfitting" in links("only numbers") - links("no numbers")
    assert links("no numbers") == {
        "Confusion matrix",
        "Cross-validation",
        "Kinds of learning",
        "Try models",
    }
    assert links("constant") == set()


def test_two_visitors_with_files_of_one_name_see_only_their_own():
    files = [tables.csv(tables.everyday(seed=seed)) for seed in (1, 2, 1)]
    first, second, again = (Visit("overfitting", file=file, data="mine") for file in files)
    assert first.player.scene == again.player.scene != second.player.scene


def test_nothing_from_an_upload_enters_the_shared_cache_or_the_url():
    before = len(SHARED._entries)
    visit = Visit("overfitting", file=tables.csv(tables.everyday()), data="mine")
    assert visit.set("From (x)", "1").query.keys() == {"data", "x", "table"}
    assert len(SHARED._entries) == before


def test_the_navigation_opens_my_table_and_resumes_a_lessons_settings():
    visit = Visit("data", file=tables.csv(tables.everyday())).go("overfitting")
    assert visit.query == {"data": "mine"}
    chosen = visit.set("From (x)", "2").query
    assert visit.go("data").go("overfitting").query == chosen
    assert visit.go("data").go("overfitting", truth="step").query == {"truth": "step"}


def test_a_place_never_comes_to_mean_another_column():
    visit = Visit("overfitting", file=tables.csv(tables.everyday()), data="mine")
    link = visit.set("From (x)", "2").query
    add_step(visit.go("data", view="prepare"), "Drop columns", Columns=["age"])
    assert "x" not in visit.go("overfitting", **link).query
    assert "columns have changed" in " ".join(visit.notices)


def test_a_prepared_table_can_be_had_back_after_another_file():
    visit = add_step(Visit("data", file=MESSY, view="prepare"), "Derive a column")
    send(visit, b"a,b\n1,2\n").click("Go back to the previous table and its steps")
    assert held(visit).table.frame.shape == (8, 4)
