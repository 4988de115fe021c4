import numpy as np
import pandas as pd
import pytest

from pages import PAGES
from pages.learning_types import field_map
from tests import tables
from tests.pages.driver import Visit

PATH = "learning-types"


def test_the_sweep_runs_from_supervised_to_unsupervised_and_opens_on_a_clear_gain():
    shown = Visit(PATH).player
    verdicts = shown.scene["verdict"]
    assert [verdicts[0].split(":")[0], verdicts[-1].split(":")[0]] == ["Supervised", "Unsupervised"]
    assert shown.number("Semi-supervised") > shown.number("Supervised") + 10
    none = Visit(PATH, share=0).player
    assert none.readouts["Supervised"] == none.readouts["Semi-supervised"] == "undefined"


def test_two_labels_are_enough_for_two_rings():
    shown = Visit(PATH).experiment("two-labels").player
    assert shown.number("Labelled points") == 2
    assert shown.number("Supervised") < 75
    assert shown.number("Semi-supervised") > 99


def test_two_labels_cannot_name_four_clumps():
    shown = Visit(PATH).experiment("gaps").player
    assert shown.number("Labelled points") == 2
    assert shown.number("Semi-supervised") < 60
    assert "no clear gain" in shown.verdict


def test_two_centres_in_one_clump_stay_there():
    shown = Visit(PATH).experiment("stuck").player
    assert shown.verdict.startswith("Stuck")
    assert shown.number("Inertia") > 2 * shown.number("Best inertia found")
    centres = next(trace for trace in shown.traces() if trace["mode"] == "text")
    x, y = np.array([centres["x"], centres["y"]])
    assert ((x < 0) & (y > 0)).tolist() == [True, True, False, False]
    assert abs(y[2]) < 0.3  # between the two clumps on the right


def test_tea_does_not_sell_coffee():
    shown = Visit(PATH).experiment("tea").player
    assert shown.verdict.startswith("tea → coffee misleads")
    assert shown.number("Confidence") > 60
    assert shown.number("Lift") < 1
    assert shown.number("Confidence") / shown.number("Lift") == pytest.approx(80, abs=3)


def test_the_rows_behind_a_rule_follow_or_break_it():
    visit = Visit(PATH, view="rules", order="lowest")
    follow = visit.app.dataframe[0].value["Basket"]
    assert follow.str.contains("tea, coffee").all()
    assert len(follow) == round(10 * visit.player.number("Support"))
    broken = visit.set("The rows behind rule 1", "break").app.dataframe[0].value["Basket"]
    assert (broken.str.contains("tea") & ~broken.str.contains("coffee")).all()
    share = 100 * len(follow) / (len(follow) + len(broken))
    assert share == pytest.approx(visit.player.number("Confidence"), abs=0.05)


def test_a_table_of_baskets_opens_on_its_rules_and_too_low_a_support_is_named():
    rng = np.random.default_rng(0)
    lists = [f"tea, jam, sweet {a}, sweet {b}" for a, b in rng.integers(0, 400, (1000, 2))]
    file = tables.csv(pd.DataFrame({"id": range(1000), "bought": lists}))
    visit = Visit(PATH, file=file, data="mine")
    assert visit.query["view"] == "rules"
    assert visit.player.number("Rules found") >= 2
    assert "support of 0.1% is too low" in visit.set("Minimum support, %", 0.1).errors[0]
    assert visit.set("Minimum support, %", 5.0).player.number("Rules found") == 2


def test_a_table_without_classes_opens_on_clustering():
    visit = Visit(PATH, file=tables.csv(tables.AWKWARD["only numbers"]), data="mine")
    assert visit.query["view"] == "steps"
    assert not visit.errors


@pytest.mark.parametrize(("shape", "k"), [("three", 3), ("corners", 4)])
def test_the_elbow_view_opens_at_the_number_of_clumps(shape, k):
    visit = Visit(PATH, view="elbow", shape=shape)
    assert visit.player.verdict.startswith(f"The elbow is at k = {k}")
    assert visit.app.dataframe[0].value["Cluster"].tolist() == list(range(1, k + 1))


@pytest.mark.parametrize("centres", ["0.5_0.5", "2_2_2_2_2_2", "x", ""])
def test_centres_that_do_not_fit_give_the_random_start(centres):
    assert (
        Visit(PATH, view="steps", centres=centres).player.scene
        == Visit(PATH, view="steps").player.scene
    )


def test_the_map_links_to_every_page_and_skips_one_that_is_absent(monkeypatch):
    absent = field_map.Branch(
        "Supervised", "", (field_map.Task("Judge the predictions", "absent"),)
    )
    monkeypatch.setattr(field_map, "_COLUMNS", (*field_map._COLUMNS, (absent,)))
    links = Visit(PATH, view="map").app.get("page_link")
    assert {link.proto.page for link in links} == {entry.path for entry in PAGES if entry.path}
