import numpy as np

from tests import tables
from tests.pages.driver import Visit

MATCH = "Match with the true ability"


def mine(table, **query):
    return Visit("factors", file=tables.csv(table), data="mine", **query)


def grid(shown):
    """The loadings, a row for each column, and the uniquenesses."""
    *_, loadings, noises = (trace.get("text") for trace in shown.traces(1))
    return np.array([float(text.replace("−", "-")) for text in loadings]).reshape(8, -1), noises


def test_the_story_fills_in_its_readouts_stage_by_stage():
    halfway = Visit("factors", stage=2).player
    assert [text == "…" for text in halfway.readouts.values()] == [False, False, True, True, False]
    assert "one line" in halfway.verdict


def test_em_finds_the_ability_and_does_most_of_its_work_in_five_steps():
    shown = Visit("factors").experiment("climb").player
    assert shown.number(MATCH) > 0.95
    assert "reaches the most likely model" in shown.verdict
    heights = np.array(shown.traces(2)[1]["y"])
    assert np.diff(heights).min() >= 0
    assert heights[5] - heights[0] > 0.9 * np.ptp(heights)


def test_noise_captures_pca_and_not_the_factor_unless_it_is_standardised_away():
    visit = Visit("factors").experiment("noisy")
    assert visit.player.number("PCA") < 0.4
    assert visit.player.number("Factor analysis") > 0.99
    assert "PC1 swings" in visit.player.verdict
    assert visit.set("Standardise again before PCA", True).player.number("PCA") > 0.95


def test_rotation_parts_sciences_from_arts_and_explains_no_more():
    after = Visit("factors").experiment("turn").player
    before = Visit("factors", view="loadings", abilities=2, turn=0).player
    explained = "Variance the factors explain"
    assert before.readouts[explained] == after.readouts[explained]
    assert grid(before)[1] == grid(after)[1]
    assert grid(before)[0][:, 0].min() > 0
    assert grid(before)[0][4:7, 0].min() > 0.3 > grid(after)[0][4:, 0].max()
    assert grid(after)[0].argmax(axis=1).tolist() == [0] * 4 + [1] * 4


def test_noise_has_three_eigenvalues_over_one_and_no_factor():
    visit = Visit("factors").experiment("luck")
    assert visit.player.scene["readouts"][0]["note"] == "eigenvalues over 1: 3"
    assert visit.player.number("Parallel analysis suggests") == 0
    assert any("may mean nothing" in text for text in visit.open_tab("Scores and ranking").notices)


def test_no_more_factors_are_offered_than_the_columns_identify():
    assert Visit("factors", view="count").player.sweep["values"] == [0, 1, 2, 3, 4]
    assert Visit("factors", view="loadings", factors=5).control("Number of factors").value == 1
    assert mine(tables.everyday(), view="loadings").control("Number of factors").max == 2
    few = mine(tables.everyday(), view="loadings", columns=[0, 1, 2], factors=2)
    assert "So few columns can identify only one factor." in few.notices


def test_any_place_of_a_long_ranking_can_be_typed_and_the_list_starts_with_the_best():
    visit = mine(tables.everyday(3000), view="ranking", place=1234)
    assert "ranks 1,234 of 3,000" in visit.player.verdict
    best = visit.go("factors", data="mine", view="ranking").player.number("Row of the table")
    assert visit.app.dataframe[0].value["row"][0] == best
