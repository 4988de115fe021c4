import re

import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit


def readouts(shown, label, part="text"):
    return [shown.now(r[part]) for r in shown.scene["readouts"] if label in r["label"]]


def test_a_hundred_trees_beat_each_one_alone():
    shown = Visit("forests").experiment("many").player
    assert shown.number("One tree alone") == pytest.approx(14, abs=0.5)
    assert shown.number("Test error") < 9
    assert "Together, 100 trees" in shown.verdict


def test_more_chance_in_the_cuts_makes_trees_less_alike():
    shown = Visit("forests").experiment("alike").player
    bagging, random, extra = (float(note[-4:]) for note in readouts(shown, "test error", "note"))
    assert bagging > random > extra
    assert re.search("most alike in Bagging .* least in Extra trees", shown.verdict)
    assert "all 30 columns, and a random forest 5" in shown.caption


def test_weights_hardly_change_a_large_forest_and_the_toggle_applies_them():
    shown = Visit("forests").experiment("weights").player
    assert abs(shown.number("Plain vote") - shown.number("Weighted vote")) < 1
    plain, weighted = (readout["text"] for readout in shown.scene["readouts"][:2])
    assert plain != weighted
    assert Visit("forests", weighted=True).player.scene["readouts"][0]["text"] == weighted


def test_ten_random_trees_make_rings_separable():
    shown = Visit("forests").experiment("rings").player
    assert shown.sweep["values"][shown.stop] == 10
    assert shown.number("Training error") == 0
    assert shown.number("Test error") < 3
    outer, inner, _ = shown.traces(1)
    assert max(inner["x"]) < 0 < min(outer["x"])


def test_a_point_at_the_edge_is_isolated_in_half_the_cuts():
    shown = Visit("forests").experiment("outlier").player
    assert [round(float(mean)) for mean in readouts(shown, "Mean cuts")] == [5, 11]
    assert readouts(shown, "Others in the box")[0] == "0"
    assert "The chosen point stands out" in shown.verdict


def test_on_pure_noise_the_vote_is_not_praised():
    table = tables.everyday(2000)
    table["actual"] = np.random.default_rng(0).choice(list("abcd"), 2000)
    assert "does not help" in Visit("forests", file=tables.csv(table), data="mine").player.verdict


def test_one_tree_has_no_correlation_and_says_why():
    shown = Visit("forests", trees=1).player
    assert shown.readouts["Correlation between trees"] == "undefined"
    assert readouts(shown, "Correlation", "note") == ["needs two trees that err"]


def test_a_planted_row_tops_the_list_under_its_own_number():
    table = tables.everyday(300)
    table.loc[3, "age"] = np.nan  # so that places and row numbers differ
    table.loc[76, ["area", "age", "rooms"]] = [900, 70, 9]
    visit = Visit("forests", file=tables.csv(table), data="mine", view="unusual")
    assert re.match("Row 77 is number 1 .* area: 900", visit.player.verdict)
    listed = visit.app.dataframe[0].value
    assert listed.loc[0, ["Row number", "area", "town"]].tolist() == [77, 900, table["town"][76]]


def test_isolation_needs_no_classes_but_two_columns():
    file = tables.csv(tables.AWKWARD["only numbers"])
    visit = Visit("forests", file=file, data="mine", view="unusual")
    assert visit.player.number("Columns scored") == 5
    assert visit.go("forests", data="mine", view="unusual", columns=0).errors == [
        "Choose at least two columns."
    ]
