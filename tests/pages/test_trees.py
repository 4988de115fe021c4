import re

import numpy as np
import pytest

from pages.trees.wording import Column
from tests import tables
from tests.pages.driver import Visit


def named(shown, panel):
    return {trace["name"]: trace for trace in shown.traces(panel) if "name" in trace}


def labels(shown, panel):
    return [text for trace in shown.traces(panel) for text in trace.get("text", []) if text]


def test_a_tree_that_gets_every_training_point_right_loses_to_depth_2():
    shown = Visit("trees").experiment("deep").player
    assert shown.number("Training error") == 0
    test = named(shown, 2)["Test"]["y"]
    assert test[shown.stop] > max(0.2, test[2])


def test_no_first_cut_helps_on_a_chessboard_and_depth_4_is_needed():
    shown = Visit("trees").experiment("corners").player
    assert shown.number("Impurity before") == 0.5
    assert shown.number("Best gain") < 0.02
    test = named(Visit("trees", shape="corners").player, 2)["Test"]["y"]
    assert np.argmax(np.array(test) < 0.05) == 4


def test_three_points_change_a_tenth_of_the_map():
    shown = Visit("trees").experiment("shaky").player
    assert "Without 3 of 150" in shown.verdict
    assert shown.number("Map changed") > 10
    assert labels(shown, 1) != labels(shown, 2)


def test_depth_2_draws_a_line_as_four_steps():
    heights = named(Visit("trees").experiment("steps").player, 0)["Tree"]["y"]
    assert heights[::2] == heights[1::2]
    assert len(set(heights)) == 4


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_the_regions_and_the_tree_grow_together(depth):
    shown = Visit("trees", depth=depth).player
    cuts = shown.traces(0)[0]["x"].count(None) - 1
    assert sum("≤" in text for text in labels(shown, 1)) == cuts == shown.number("Leaves") - 1


def test_the_best_first_cut_is_the_first_question_of_the_tree():
    visit = Visit("trees", view="split", along="y", criterion="entropy")
    assert "A tree would start with" in visit.player.verdict
    below = visit.player.sweep["values"][visit.player.scene["tone"].index("good")]
    shown = visit.go("trees", **visit.query, below=below).player
    assert shown.number("Your gain") == shown.number("Best gain")
    assert labels(Visit("trees", criterion="entropy").player, 1)[0] in shown.verdict


def test_the_words_of_a_route_hold_for_the_row_in_the_file():
    table = tables.everyday().rename(columns={"score": "s"})
    table.loc[2, "area"] = np.nan  # so that places and row numbers differ
    query = {"data": "mine", "view": "route", "label": 5, "x1": 0, "x2": 1, "row": 30}
    shown = Visit("trees", file=tables.csv(table), **query).player
    assert shown.readouts["Class of row 30"] == table["actual"][29]
    steps = re.findall(r"Its (\w+) is (at most|above) ([\d.]+)\.", " ".join(labels(shown, 2)))
    assert len(steps) == shown.stop > 0
    for name, side, cut in steps:
        assert (table[name][29] <= float(cut)) == (side == "at most")


def test_a_tree_too_large_to_draw_says_so():
    shown = Visit("trees", size=500, noise=1, depth=15).player
    assert "Only the top" in shown.caption


def test_thresholds_have_the_digits_that_tell_them_apart():
    assert Column("year", (1990, 2020)).question(2004.5) == "year ≤ 2,004.5"
    assert Column("x", (0, 5)).compared(1.2344, 1.2341) == ("1.2344", "1.2341")
    assert [Column("x", (0, 200)).text(value) for value in (0, 1.5, 100)] == ["0", "1.5", "100"]
    assert Column("day", (0, 99), dates=True).text(31.5) == "1970-02-01"
