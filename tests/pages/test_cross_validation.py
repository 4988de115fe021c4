import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit


def dots(shown):
    return [trace["x"] for trace in shown.traces() if trace["mode"] == "markers"]


def test_one_hold_out_moves_by_twenty_points_and_five_folds_by_far_less():
    shown = Visit("cross-validation").experiment("luck").player
    once, five, *_ = dots(shown)
    assert np.ptp(once) > 0.2
    assert np.ptp(five) < np.ptp(once) / 2
    assert np.std(five) < np.std(once) / 2
    assert f"from {min(once):.1%} to {max(once):.1%}" in shown.verdict


def test_plain_folds_flatter_a_model_of_repeated_visits():
    shown = Visit("cross-validation").experiment("visits").player
    assert shown.number("5-fold: mean") > 90
    assert shown.number("Grouped 5-fold: mean") < shown.number("5-fold: mean") - 15
    assert "Plain folds flatter" in shown.verdict


def test_noise_looks_predictive_only_when_chosen_before_splitting():
    shown = Visit("cross-validation").experiment("noise").player
    assert shown.number("Wrong: choose, then split") > 95
    assert shown.number("Right: split, then choose") == pytest.approx(50, abs=10)
    assert shown.number("On 1,000 new rows") == pytest.approx(50, abs=4)
    assert "best 50 of 5,000 columns" in shown.verdict


def test_the_last_stop_averages_the_rounds():
    visit = Visit("cross-validation")
    average = visit.player.number("Average score")
    scores = [visit.go("cross-validation", round=at).player for at in range(1, 6)]
    assert np.mean([shown.number("Score of a round") for shown in scores]) == pytest.approx(average)
    assert [len(shown.traces(1)[-1]["x"]) for shown in scores] == [1, 2, 3, 4, 5]


def test_each_way_to_split_shows_what_it_does():
    visit = Visit("cross-validation")
    assert "–" in visit.player.readouts["Of those: ill patients"]
    assert visit.set("Way to split", "stratified").player.number("Of those: ill patients") == 5
    assert visit.set("Way to split", "ten").player.number("Rows held out") == 10
    assert "The other 80 are never tested" in visit.set("Way to split", "holdout").player.verdict
    assert "plain 5-fold" in visit.set("Way to split", "grouped").player.caption


def test_an_upload_with_a_repeating_id_is_grouped_by_default():
    table = tables.everyday().assign(owner_id=np.arange(120) // 3)
    visit = Visit("cross-validation", file=tables.csv(table), data="mine")
    assert visit.control("Way to split").value == "grouped"
    assert visit.player.number("Groups on both sides") == 0
    assert "groups have rows on both sides" in visit.set("Way to split", "five").player.verdict


def test_the_grid_opens_on_its_pick_and_judges_both_ends():
    visit = Visit("cross-validation", view="grid", rows=40)
    assert (
        visit.player.readouts["★ Cross-validation picks"].partition(",")[0] in visit.player.verdict
    )
    verdicts = visit.player.scene["verdict"]
    assert "too weak" in verdicts[0]
    assert "too strong" in verdicts[-1]
