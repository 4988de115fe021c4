import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from core.evaluation import roc, scores
from pages.roc import sources, threshold
from tests import tables
from tests.pages.driver import Visit
from tests.scored import bells, twenty

AUC, AP = "AUC (area under ROC)", "Average precision"
SAMPLES, ROC, PR = range(3)


def shaded(shown, panel):
    trace = next(trace for trace in shown.traces(panel) if trace.get("fill") == "tozeroy")
    return np.trapezoid(trace["y"], trace["x"])


def grown(shown):
    """The corners of the ROC curve so far."""
    trace = next(trace for trace in shown.traces(ROC) if trace.get("line", {}).get("width") == 3)
    return np.column_stack([trace["x"], trace["y"]])


def upload(found, **query):
    file = tables.csv(pd.DataFrame({"label": found.is_positive * 1, "score": found.scores}))
    return Visit("roc", file=file, data="mine", **query)


def test_catching_every_positive_flags_nine_negatives():
    shown = Visit("roc").experiment("catch-all").player
    assert "catches 10 of 10 positives and wrongly flags 9 of 10" in shown.verdict
    assert (shown.number("Recall"), shown.number("Precision")) == (100, 52.6)


def test_six_tied_samples_make_one_diagonal_step():
    shown = Visit("roc").experiment("ties").player
    assert "diagonal" in shown.verdict
    assert grown(shown)[-3:].tolist() == [[0.1, 0.3], [0.25, 0.45], [0.4, 0.6]]
    assert shown.number(AUC) == 0.655


def test_a_hundred_times_the_negatives_sinks_only_precision():
    shown = Visit("roc").experiment("rare").player
    assert [shown.number(name) for name in (AUC, AP, "Precision")] == [0.68, 0.219, 4.8]
    assert shown.scene["readouts"][2]["note"][shown.stop] == "5 of 105 flagged"
    assert not shown.panels[0]["moves"]
    assert shaded(shown, 1) == pytest.approx(0.219, abs=5e-4)


def test_the_twenty_have_21_stops_and_flip_at_the_threshold():
    shown = Visit("roc", threshold=0.6).player
    assert len(shown.sweep["values"]) == 21
    rates = [shown.number(name) for name in ("False positive rate", "Recall", AUC, AP)]
    assert rates == [10, 30, 0.68, 0.736]
    dots = next(trace for trace in shown.traces(SAMPLES) if "meta" in trace)
    filled = np.array(dots["y"])[np.array(dots["marker"]["symbol"]) < 100]
    assert sorted(filled) == [0.6, 0.7, 0.8, 0.9]
    assert grown(shown)[-1].tolist() == [0.1, 0.3]


def test_a_typed_threshold_is_exact_and_above_every_score_precision_is_undefined():
    shown = Visit("roc", threshold=0.95).player
    assert shown.now(shown.sweep["texts"]) == "0.95"
    assert shown.readouts["Precision"] == "undefined"
    assert "nothing is flagged" in shown.verdict


def test_edits_come_from_the_url_and_can_be_undone():
    visit = Visit("roc", scores=[0.9, 0.4, 0.6, 0.1], labels=[1, 1, 0, 0])
    assert visit.player.number(AUC) == 0.75
    assert visit.click("Restore the twenty").player.number(AUC) == 0.68
    assert not visit.query


def test_a_list_of_one_class_is_explained_and_stays_editable():
    visit = Visit("roc", labels=[1] * 20)
    assert "both classes" in visit.errors[0]
    assert len(visit.app.sidebar.dataframe[0].value) == 20


def test_typed_rows_become_settings_and_an_emptied_score_drops_its_row():
    typed = pd.DataFrame({"score": [0.2, None, 1], "positive": [None, True, True]}, dtype=object)
    assert sources._typed(typed) == {"scores": (0.2, 1.0), "labels": (False, True)}


@pytest.mark.parametrize("positives", [4, 150, 8000])
def test_on_many_rows_the_shaded_areas_are_the_reported_ones(positives):
    found = bells(20_000, positives, gap=3)
    shown = upload(found).player
    auc = roc_auc_score(found.is_positive, found.scores)
    average = average_precision_score(found.is_positive, found.scores)
    assert [shaded(shown, ROC), shaded(shown, PR)] == pytest.approx([auc, average], abs=1e-4)
    assert [shown.number(AUC), shown.number(AP)] == pytest.approx([auc, average], abs=5e-4)
    assert shown.size < 250_000


def test_close_thresholds_are_written_apart():
    found = bells(400, 100)
    close = roc.analyse_scores(found.is_positive, 1e9 + found.scores / 100, positive=True)
    sweep = upload(close).player.sweep
    assert len(set(sweep["texts"])) == len(sweep["texts"]) > 100
    assert [float(text) for text in sweep["texts"]] == sweep["values"]


def test_the_grid_shows_68_of_100_pairs_and_counts_them_by_negative():
    shown = Visit("roc", view="pairs").player
    cells = {trace["name"]: len(trace["x"]) for trace in shown.traces(1) if "marker" in trace}
    assert cells == {"Positive higher": 68, "Negative higher": 32}
    assert "68 of 100 pairs" in shown.verdict
    assert Visit("roc", view="pairs", counted=2).player.number("Won by the positive") == 2 + 5


@pytest.mark.parametrize(
    ("query", "chosen"),
    [
        ({}, 0.54),
        ({"rule": "f1"}, 0.38),
        ({"rule": "corner"}, 0.51),
        ({"rule": "cost"}, 0.3),
        ({"rule": "cost", "miss": 1, "alarm": 5}, 0.8),
        ({"rule": "recall", "recall": 70}, 0.4),
    ],
)
def test_the_slider_opens_on_the_rule_s_choice(query, chosen):
    shown = Visit("roc", view="choose", **query).player
    assert shown.number("The rule's choice") == shown.now(shown.sweep["values"]) == chosen


def test_on_many_rows_the_rule_tries_every_score_and_its_choice_is_a_stop():
    found = bells(5000, 700)
    best = np.argmin(5 * (700 - found.tp) + found.fp)
    shown = upload(found, view="choose", rule="cost").player
    assert found.entry(shown.now(shown.sweep["values"])) == best


def test_a_new_rule_moves_the_slider_to_its_choice():
    visit = Visit("roc", view="choose", threshold=0.8)
    assert "does worse" in visit.player.verdict
    assert "chooses threshold 0.38" in visit.set("Choose by", "f1").player.verdict


def test_models_are_overlaid_and_tested_in_pairs():
    a, b = scores.simulate_scores([1.5, 1.4], share=0.3, size=1000, seed=0)
    test = roc.compare_aucs(a.is_positive, a.scores, b.scores, positive=True)
    shown = Visit("roc", data="simulated", view="compare", rival=1.4).player
    assert shown.number("AUC: Model B") == round(b.auc, 3)
    assert f"could well be chance (p = {test.p_value:.3f})" in shown.verdict
    far = Visit("roc", data="simulated", view="compare", rival=3).player
    assert far.verdict.startswith("“Model B” leads “Model A”")
    assert "more than chance explains (p < 0.001)" in far.verdict


def test_boldness_spoils_calibration_and_not_the_auc():
    plain, bold = (Visit("roc", data="simulated", view="calibration", boldness=b) for b in (1, 3))
    assert "chance alone" in plain.player.verdict
    assert "Chance does not explain" in bold.player.verdict
    assert bold.player.number("Brier score") > plain.player.number("Brier score")
    assert bold.player.number(AUC) == plain.player.number(AUC)


def test_calibration_says_that_it_needs_probabilities():
    visit = Visit("roc", data="cancer", view="calibration")
    assert "between 0 and 1" in visit.app.info[0].value
    assert not visit.players


@pytest.mark.parametrize("view", ["threshold", "compare"])
@pytest.mark.parametrize("data", ["cancer", "penguins", "wine"])
def test_no_built_in_table_opens_below_guessing(data, view):
    visit = Visit("roc", data=data, view=view)
    assert visit.players
    assert not visit.app.warning


def test_the_other_class_gets_a_hint_and_no_flip():
    visit = Visit("roc", data="cancer")
    auc = visit.player.number(AUC)
    assert visit.set("Positive class", "1").player.number(AUC) == pytest.approx(1 - auc)
    assert "Nothing has been flipped" in visit.app.warning[0].value
    assert "AUC is under 0.5" in visit.player.verdict


def test_a_table_opens_on_its_score_column_and_one_of_three_classes_faces_the_rest():
    table = tables.everyday()
    visit = Visit("roc", file=tables.csv(table), data="mine")
    expected = roc_auc_score(table["actual"] == "yes", table["score"])
    assert visit.player.number(AUC) == round(expected, 3)
    assert visit.player.panels[SAMPLES]["layout"]["yaxis"]["title"]["text"] == "score"
    visit.set("True class", "4").set("Positive class", "1")
    expected = roc_auc_score(table["town"] == "north", table["score"])
    assert visit.player.number(AUC) == round(expected, 3)
    assert "The other 2 classes count as negative." in visit.notices


def test_the_threshold_table_has_every_threshold_and_leaves_undefined_empty():
    table = threshold.table(twenty()).set_index("Threshold")
    assert len(table) == 21
    assert table.loc[0.6].tolist() == pytest.approx([3, 7, 1, 9, 0.3, 0.1, 0.75, 0.6, 3 / 7])
    assert table["Precision"].isna().tolist() == [True] + [False] * 20
    assert len(threshold.table(bells(1000, 300))) == 1001
