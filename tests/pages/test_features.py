import numpy as np
import pandas as pd
import pytest

from tests import tables
from tests.pages.driver import Visit
from ui.cache import SHARED

LANGUAGES = pytest.mark.parametrize("lang", ["en", "zh"])
_TEXTS = [f"room {row} was <b>quiet</b> and clean" for row in range(30)]
REVIEWS = pd.DataFrame({"id": range(31), "review": [*_TEXTS, "早餐很好吃，房间也很干净"]})


def mine(table, **query):
    return Visit("features", file=tables.csv(table), data="mine", **query)


def readouts(visit):
    return list(visit.player.readouts.values())


def test_even_the_best_numbering_falls_short_of_one_of_k():
    visit = Visit("features")
    assert round(visit.player.number("R² when numbered"), 1) == 0.2
    shown = visit.experiment("order").player
    assert round(shown.number("R² when numbered"), 2) == 0.85
    assert round(shown.number("R² with one-of-k"), 2) == 0.96
    assert shown.traces()[-2]["text"] == ["2", "1", "4", "3"]  # apple, banana, cherry, grape


@pytest.mark.parametrize(("lang", "word"), [("en", "the"), ("zh", "的")])
def test_a_word_in_every_document_weighs_nothing_or_the_most(lang, word):
    visit = Visit("features", lang=lang).experiment("everywhere")
    assert f"“{word}”" in visit.player.verdict
    assert readouts(visit)[0].endswith("× 0 = 0")
    cells = visit.player.traces(1)[1]
    rows = [
        [float(text) for text, y in zip(cells["text"], cells["y"], strict=True) if y == row + 0.5]
        for row in range(3)
    ]
    assert rows[0][0] == 2 > max(rows[0][1:])
    assert rows[1] == rows[2]  # the same words in another order


@LANGUAGES
def test_plain_counts_put_the_cheese_last_and_idf_puts_it_first(lang):
    visit = Visit("features", lang=lang).experiment("search")
    titles = visit.player.traces()[1]["text"]
    assert (titles[0][0], titles[-1][0], len(titles)) == ("5", "4", 5)
    visit.go("features", lang=lang, view="search", strength=100)
    assert readouts(visit)[0] == "4"
    assert "100%" in visit.player.verdict


def test_a_moved_three_is_further_away_than_a_nine():
    shown = Visit("features").experiment("shift").player
    rival = shown.number("Distance to the nearest other digit")
    assert shown.number("Distance to itself, moved") > rival
    assert "picture of a 9" in shown.verdict


def test_a_twentieth_of_the_frequencies_hold_most_of_the_energy():
    shown = Visit("features").experiment("few-waves").player
    assert shown.readouts["Share of the frequencies"] == "5.00%"
    assert round(shown.number("Energy kept")) == 70
    kept = shown.traces(2)[1]
    high = np.array(kept["y"])[np.array(kept["x"]) > 2000]
    assert np.mean(high > -50) < 0.1


def test_a_trough_does_not_part_the_rings_and_a_bowl_does():
    visit = Visit("features").experiment("trough")
    assert visit.player.number("Training points right") < 90
    assert visit.go("features", view="lift").player.number("Training points right") == 100


@pytest.mark.parametrize(
    ("width", "verdict"), [(0.01, "Too narrow"), (0.4, "This width suits"), (10, "Too wide")]
)
def test_the_kernels_verdict_follows_its_width(width, verdict):
    assert Visit("features", view="kernel", width=width).player.verdict.startswith(verdict)


def test_typed_text_is_worked_out_but_stays_out_of_the_link_and_the_shared_cache():
    visit = Visit("features", view="text", step=3, word=5)
    visit.app.text_area[0].set_value("secret plan plan\nother plan\nother")
    assert readouts(visit.run()) == ["ln(3 ÷ 1) = 1.10", "ln(4 ÷ 2) + 1 = 1.69"]
    assert visit.query == {"view": "text", "step": "3", "lines": "typed"}
    visit.open_tab("Text: search").app.text_input[0].set_value("other secret")
    assert visit.run().player.readouts["Documents with a word of the query"] == "3 out of 3"
    assert "secret" not in str(visit.query) + str(list(SHARED._entries))
    assert "“the”" in visit.experiment("everywhere").player.verdict


def test_a_text_column_is_searched_in_either_language_and_stays_text():
    visit = mine(REVIEWS, view="search")
    assert not visit.app.warning
    assert readouts(visit)[:2] == ["1", "1.000"]
    assert "&lt;b&gt;quiet" in visit.player.traces()[1]["text"][0]
    visit.app.text_input[0].set_value("干净的房间")
    assert readouts(visit.run())[0] == "31"
    visit.open_tab("Text: TF-IDF").set("Document", 31)
    assert "in document 31" in visit.player.verdict


@pytest.mark.parametrize(
    ("table", "view", "reason"),
    [
        (tables.everyday(), "text", "column of free text"),
        (tables.everyday(), "sound", "does not use a table"),
        (REVIEWS, "categories", "column of categories"),
        (REVIEWS, "lift", "two columns of numbers"),
    ],
)
def test_a_view_that_cannot_use_the_table_says_that_it_shows_an_example(table, view, reason):
    visit = mine(table, view=view)
    assert reason in visit.app.sidebar.warning[0].value
    assert visit.player.scene == Visit("features", view=view).player.scene


@pytest.mark.parametrize("bad", ["-1", "2.5", "99", "x"])
def test_a_bad_cell_in_the_link_still_gives_a_worked_cell(bad):
    assert "in document 1" in Visit("features", view="text", doc=bad, word=bad).player.verdict
