import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit


def named(shown, panel=0):
    return {trace["name"]: trace for trace in shown.traces(panel) if "name" in trace}


def tried(name):
    return Visit("neighbours").experiment(name).player


def test_one_neighbour_is_perfect_on_the_training_points_and_overfits():
    shown = tried("memory")
    assert shown.number("Training error") == 0
    assert shown.number("Test error") > 1.5 * shown.number("Lowest test error")
    assert "k = 1 overfits" in shown.verdict


def test_when_all_vote_every_spot_is_a_tie():
    shown = tried("everyone")
    assert shown.number("Test error") == 50
    assert shown.traces()[0]["x"] == [None]  # no boundary
    assert "k = 200 underfits" in shown.verdict
    vote = Visit("neighbours", view="vote", size=200, k=200).player
    assert vote.traces(1)[-1]["text"] == ["100 of 200"] * 2
    assert "A tie" in vote.verdict


def test_weights_bring_the_moons_back():
    shown = tried("weights")
    assert shown.sweep["values"][shown.stop] == 200
    assert shown.number("Test error") < 20


def test_another_unit_spoils_only_the_unscaled_map():
    shown = tried("units")
    as_given = Visit("neighbours", view="scaling", factor=1).player
    off, on = "Test error, scaling off", "Test error, scaling on"
    assert shown.number(off) > 1.5 * as_given.number(off)
    assert shown.number(on) == as_given.number(on)
    assert "x₂ all but decides" in shown.verdict


def test_the_tree_finds_three_of_500_with_few_distances():
    shown = tried("shortcut")
    assert shown.number("Distances computed") < 50
    assert shown.number("Distances computed") + shown.number("Points ruled out unseen") == 500
    vote = Visit("neighbours", view="vote", size=500, k=3).player
    assert shown.readouts["Radius of the circle"] == vote.readouts["Radius of the circle"]


def test_in_20_dimensions_the_saving_is_gone_but_not_on_the_cancer_table():
    shown = tried("curse")
    assert shown.number("Distances computed") > 0.95 * shown.number("Brute force") == 950
    assert shown.number("Nearest point") > 40
    assert "all but gone" in shown.verdict
    real = named(Visit("neighbours", view="dimensions", data="cancer").player)
    assert real["KD-tree"]["y"][-1] < 0.6 * real["On random points"]["y"][-1]


def test_the_opening_search_starts_without_a_circle_and_shrinks_it():
    shown = Visit("neighbours", view="search", step=0).player
    assert shown.readouts["Radius of the circle"] == "undefined"
    assert any("the circle shrinks" in verdict for verdict in shown.scene["verdict"])


def test_the_spokes_drawn_are_the_votes_counted():
    shown = Visit("neighbours", view="vote", shape="three", k=23, query=[0.4, 0.6]).player
    spokes = [len(trace["x"]) // 2 for trace in shown.traces()[:3]]
    assert shown.traces(1)[-1]["text"] == [f"{count} of 23" for count in spokes]
    assert sum(spokes) == 23
    assert f"{max(spokes)} of the 23 nearest" in shown.verdict


@pytest.mark.parametrize("view", ["map", "curve"])
def test_any_whole_k_can_be_typed(view):
    shown = Visit("neighbours", view=view, k=23).player
    assert shown.sweep["values"][shown.stop] == 23
    assert "k = 23" in shown.verdict


def test_scaling_is_on_by_default_and_rescues_a_column_in_a_small_unit():
    table = tables.everyday(400)[["score", "price", "predicted"]]
    table["price"] = np.random.default_rng(0).normal(0, 1000, 400)
    visit = Visit("neighbours", file=tables.csv(table), data="mine", k=5)
    assert visit.player.number("Test error") < 10
    assert visit.set("Standardise both columns", False).player.number("Test error") > 30


@pytest.mark.parametrize("query", ["2_0.5", "0.5", "0.1_0.2_0.3", "nan_0"])
def test_a_bad_query_falls_back_to_the_middle(query):
    plain = Visit("neighbours", view="vote").player
    assert Visit("neighbours", view="vote", query=query).player.scene == plain.scene


def test_where_many_rows_share_an_x_the_verdict_does_not_lean_on_the_training_error():
    table = tables.everyday(2000)[["area", "price"]].round({"area": -1})
    shown = Visit("neighbours", file=tables.csv(table), data="mine", view="curve").player
    assert shown.number("Training error") == pytest.approx(shown.number("Test error"), rel=0.3)
    assert "so few neighbours copy the noise" in shown.verdict
