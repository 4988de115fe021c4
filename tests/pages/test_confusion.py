import numpy as np
import pandas as pd
import pytest

from core.evaluation.class_matrix import typed_matrix
from pages.confusion import cell_rows, sources
from pages.confusion.class_table import class_table
from pages.confusion.scores import table as scores_table
from tests import tables
from tests.pages.driver import Visit
from tests.pages.test_contract import check

VIEWS = ["prevalence", "scores", "compare", "classes"]
PETS = pd.DataFrame(
    {
        "name": ["Rex", "Tom", "Kit", "Bun", "Max", "Ace", "Pip"],
        "actual": ["dog", "cat", "cat", "rabbit", "dog", "dog", "cat"],
        "predicted": ["Dog", "DOG ", "cat", "cat", "dog", "fox", None],
        "prediction 2": ["dog", "cat", "cat", "rabbit", None, "dog", "cat"],
    }
)


def notes(shown):
    return {readout["label"]: shown.now(readout["note"]) for readout in shown.scene["readouts"]}


def texts(shown, panel):
    return [text for trace in shown.traces(panel) for text in trace.get("text", [])]


def pets(**query):
    return Visit("confusion", file=tables.csv(PETS), data="mine", **query)


def test_the_first_screen_shows_an_accuracy_that_only_ties_the_baseline():
    shown = Visit("confusion").player
    assert shown.sweep["values"][shown.stop] == 80
    assert list(shown.readouts.values()) == ["80.0%", "83.3%", "93.8%", "88.2%"]
    assert notes(shown)["Accuracy"] == "Always positive: 80.0%"
    assert "no gain" in shown.verdict
    assert set(shown.scene["readouts"][2]["text"]) == {"93.8%"}  # recall never flickers


def test_most_alarms_for_a_rare_disease_are_false():
    visit = Visit("confusion").experiment("rare")
    assert round(visit.player.number("Precision")) == 15
    assert {"90", "495"} < set(texts(visit.player, 0))
    assert "Most alarms are false" in visit.player.verdict
    even = visit.go("confusion", data="screening", prevalence=50).player
    assert round(even.number("Precision")) == 95


def test_the_net_only_guesses_and_its_precision_repeats_the_prevalence():
    shown = Visit("confusion").experiment("pond").player
    assert shown.number("Precision") == 70
    assert "guessing" in shown.verdict
    precisions = [float(text[:-1]) for text in shown.scene["readouts"][1]["text"]]
    assert precisions == shown.sweep["values"]


def test_c1_is_more_accurate_but_c2_has_learnt_more():
    visit = Visit("confusion").experiment("c1-c2")
    assert visit.player.readouts["Accuracy"] == "90.0% vs 75.0%"
    assert "“C1” is more accurate here, yet it only guesses" in visit.player.verdict
    assert "“C2” leads when under 69.2%" in visit.player.verdict
    points = {t["name"]: (*t["x"], *t["y"]) for t in visit.player.traces(2) if "name" in t}
    assert points == {"C1": (1, 1), "C2": (0.5, 0.7778)}
    rarer = visit.go("confusion", data="c1", view="compare", prevalence=69).player
    assert rarer.verdict.startswith("“C2” is more accurate")


def test_always_positive_wins_on_f1_but_not_on_balanced_accuracy_or_kappa():
    visit = Visit("confusion").experiment("lazy")
    assert (visit.player.number("F1"), visit.player.number("Always positive")) == (88.2, 88.9)
    for key, name in [("balanced", "Balanced accuracy"), ("kappa", "Cohen's kappa")]:
        shown = visit.set("Score to explain", key).player
        assert shown.number(name) > shown.number("Always positive")


def test_ten_negatives_leave_specificity_wide_open():
    visit = Visit("confusion").experiment("few")
    assert notes(visit.player)["Specificity"] == "95% interval: 23.7–76.3%"
    recall = notes(visit.set("Score to explain", "recall").player)["Recall"]
    low, high = map(float, recall.removeprefix("95% interval: ")[:-1].split("–"))
    assert (high - low) / (76.3 - 23.7) == pytest.approx(1 / 3, abs=0.02)


def test_a_rare_class_pulls_down_the_macro_mean_alone():
    visit = Visit("confusion").experiment("means")
    shown = visit.player
    assert round(shown.number("Accuracy")) == 87
    assert round(shown.number("Macro mean: F1")) == 61
    assert shown.number("Micro mean: F1") == shown.number("Accuracy")
    assert "“C”, at 10.0%" in visit.set("Score of each class", "recall").player.verdict


def test_typed_counts_open_on_their_own_prevalence():
    visit = Visit("confusion", prevalence=10).set("TN: rejection", 6)
    shown = visit.player
    assert shown.sweep["values"][shown.stop] == 8000 / 101
    assert shown.sweep["texts"][shown.stop] == "79.21"
    assert texts(shown, 0)[-4:] == ["75", "5", "15", "6"]


def test_a_typed_prevalence_is_exact_is_called_reweighted_and_can_be_undone():
    visit = Visit("confusion", prevalence=12.5)
    assert texts(visit.player, 0)[-4:] == ["11.7", "0.8", "65.6", "21.9"]
    assert "not observed" in visit.player.caption
    assert visit.click("Back to the observed counts").player.number("Precision") == 83.3


def test_intervals_ignore_the_swept_prevalence():
    shown = Visit("confusion", view="scores", prevalence=1).player
    assert shown.verdict.endswith("Precision = TP / (TP + FP) = 75 / (75 + 15) = 83.3%")
    assert notes(shown)["Precision"] == "95% interval: 74.3–89.6%"


def test_a_score_lights_its_numerator_and_denominator():
    shown = Visit("confusion", view="scores", metric="specificity").player
    lit = [
        [t["text"] for t in shown.traces(at) if t.get("textfont", {}).get("color") == "black"][-1]
        for at in (0, 1)
    ]
    assert lit == [["5"], ["15", "5"]]


def test_beta_sweeps_f_beta_from_precision_to_recall():
    shown = Visit("confusion", view="scores", metric="f-beta", beta=1.25).player
    assert "1.25²" in shown.verdict
    swept = shown.scene["readouts"][0]["text"]
    assert (swept[0], swept[-1]) == ("83.4%", "93.6%")


def test_an_undefined_score_gives_its_reason():
    visit = Visit("confusion", tp=0, fp=0)
    assert visit.player.readouts["Precision"] == "undefined"
    assert notes(visit.player)["Precision"] == "no case is called positive"
    shown = visit.go("confusion", tp=0, fp=0, view="scores").player
    assert shown.verdict.endswith("undefined, because no case is called positive")


@pytest.mark.parametrize(
    "cells", [(0, 0, 0, 9), (9, 0, 0, 0), (0, 9, 0, 0), (1, 0, 10**9, 10**9), (10**9, 10**9, 0, 1)]
)
def test_extreme_counts_show_in_every_view(cells):
    counts = dict(zip(["tp", "fn", "fp", "tn"], cells, strict=True))
    counts |= {f"{cell}2": count for cell, count in counts.items()}
    visit = Visit("confusion")
    for view in VIEWS:
        check(visit.go("confusion", view=view, **counts))
        assert visit.player.verdict


def test_no_case_at_all_is_refused_and_the_boxes_stay():
    visit = Visit("confusion", tp=0, fn=0, fp=0, tn=0)
    assert "Every count is 0" in visit.errors[0]
    assert visit.set("TP: hit", 1).player.number("Accuracy") == 100


def test_classifiers_tested_on_different_prevalences_are_not_reweighted():
    shown = Visit("confusion", view="compare").set("Second TN", 900).player
    assert shown.sweep is None
    assert "different prevalences" in shown.verdict
    assert texts(shown, 1)[-4:] == ["80", "0", "20", "900"]


def test_shares_of_rows_and_columns():
    visit = Visit("confusion", data="grid", classes=2, grid=[3, 1, 2, 4], view="classes")
    assert texts(visit.set("Cells show", "rows").player, 0) == ["75.0%", "25.0%", "33.3%", "66.7%"]
    shown = visit.set("Cells show", "columns").player
    assert texts(shown, 0) == ["60.0%", "20.0%", "40.0%", "80.0%"]


def test_real_samples_say_where_their_predictions_come_from():
    visit = Visit("confusion", data="digits")
    assert any("out of fold" in notice for notice in visit.notices)
    assert len(texts(visit.player, 0)) == 100
    assert visit.set("Predicted by", "logistic").player.number("Accuracy") > 95
    visit.go("confusion", data="cancer", view="compare")
    assert visit.control("Positive class").options[int(visit.control("Positive class").value)] == (
        "malignant"
    )
    assert "McNemar" in visit.player.caption


def test_an_upload_is_matched_by_value_and_a_cell_lists_its_rows():
    visit = pets(cell=[0, 1])
    assert visit.player.readouts["Accuracy"] == "50.0%"
    assert visit.app.dataframe[0].value[["#", "name"]].to_numpy().tolist() == [[2, "Tom"]]
    said = " ".join(visit.notices)
    assert "1 of 7" in said
    assert "fox" in said
    assert len(visit.click("Close the list").app.dataframe) == 1  # the scores by class


def test_a_cell_of_one_class_against_the_rest_lists_its_rows():
    listed = pets(view="prevalence", positive=1, outcome=[0, 0]).app.dataframe[0].value
    assert listed["name"].tolist() == ["Rex", "Max"]


def test_two_columns_are_compared_on_the_rows_that_have_both():
    visit = pets(view="compare", positive=0)
    assert visit.player.readouts["Accuracy"] == "60.0% vs 100.0%"
    assert visit.player.verdict.startswith("“cat” against the rest.")
    assert [notice[-7:] for notice in visit.notices if "left out" in notice] == ["2 of 7."]


def test_a_column_that_may_be_no_prediction_is_said_to_be_a_guess():
    table = tables.everyday().rename(columns={"predicted": "garden"})
    visit = Visit("confusion", file=tables.csv(table), data="mine")
    assert any("Check that it is one" in notice for notice in visit.notices)


def test_the_two_columns_are_found_among_hundreds():
    table = pd.DataFrame(np.random.default_rng(0).integers(2, size=(20, 310))).add_prefix("word ")
    table = table.assign(label=table["word 5"], y_pred=1 - table["word 5"])
    assert Visit("confusion", file=tables.csv(table), data="mine").player.number("Accuracy") == 0


def test_a_long_list_is_bounded_and_a_rerun_matches_no_rows_again(monkeypatch):
    table = tables.everyday(3000)
    visit = Visit("confusion", file=tables.csv(table), data="mine", outcome=[0, 0])
    hits = ((table["actual"] == "yes") & (table["predicted"] == "yes")).sum()
    assert len(visit.app.dataframe[0].value) == cell_rows.MOST_ROWS
    assert any(text.value.endswith(f": {hits:,}") for text in visit.app.markdown)
    monkeypatch.delattr(sources, "take_classes")
    assert "not observed" in visit.go("confusion", data="mine", prevalence=5).player.caption


def test_fifty_long_named_classes_stay_within_a_scenes_size():
    names = np.char.add("a rather long name for class ", np.arange(50).astype(str))
    table = pd.DataFrame({"actual": np.repeat(names, 50), "predicted": np.tile(names, 50)})
    visit = Visit("confusion", file=tables.csv(table), data="mine")
    check(visit, valid_plotly=True)
    assert visit.player.number("Accuracy") == 2
    assert len(set(visit.player.panels[0]["layout"]["yaxis"]["ticktext"])) == 50


def test_downloads_hold_numbers_and_leave_undefined_ones_empty():
    scores = scores_table((75, 5, 15, 5), 2).set_index("Score")
    assert scores.loc["Recall"].tolist() == pytest.approx([0.9375, 0.8619, 0.9730, 1], abs=1e-4)
    assert np.isnan(scores.loc["Matthews (MCC)", "Always positive"])
    matrix = typed_matrix("AB", [3, 0, 1, 0])
    assert class_table(matrix, as_text=True)["Precision"].tolist()[:2] == ["75.0%", "undefined"]
    assert class_table(matrix, as_text=False)["Recall"].tolist() == [1, 0, 0.5, 0.75, 0.75]
