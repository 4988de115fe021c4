import re

import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit


def line(shown, panel, name):
    return next(trace["y"] for trace in shown.traces(panel) if trace.get("name") == name)


def series(shown, label):
    return next(r["text"] for r in shown.scene["readouts"] if r["label"] == label)


def test_100_stochastic_steps_get_further_than_one_batch_step():
    cheap, batch = (
        Visit("logistic").experiment("one-point").player,
        Visit("logistic", step=1).player,
    )
    top = line(batch, 2, "Top for training")[0]
    assert (cheap.number("Work so far"), batch.number("Work so far")) == (100, 150)
    assert top - cheap.number("Log-likelihood") < 0.05
    assert top - batch.number("Log-likelihood") > 0.4
    assert np.diff(line(cheap, 2, "Train")[: cheap.stop]).min() < 0


def test_five_terms_part_the_rings_with_a_closed_boundary_and_a_line_cannot():
    visit = Visit("logistic").experiment("rings")
    assert visit.player.number("Test accuracy") > 95
    assert visit.player.number("Polynomial terms") == 5
    boundary = visit.player.traces()[-1]
    assert all(boundary[axis][1] == boundary[axis][-2] for axis in "xy")
    straight = visit.set("Degree", 1).player
    assert straight.number("Test accuracy") < 65
    assert "little or no better" in straight.verdict


def test_separable_weights_grow_after_the_last_mistake_until_a_penalty_stops_them():
    visit = Visit("logistic").experiment("endless")
    shown = visit.player
    clean = series(shown, "Training accuracy").index("100.0%")
    assert shown.number("Size of weights") > 10 * float(series(shown, "Size of weights")[clean])
    assert shown.number("Test log loss") > float(series(shown, "Test log loss")[clean])
    assert "never stop" in shown.verdict
    held = visit.set("Penalty λ", 0.1).player
    assert held.number("Size of weights") < 5
    assert "The penalty stops" in held.verdict


def test_on_iris_only_setosa_is_separable():
    visit = Visit("logistic", data="iris", view="separable", x1=2, x2=3)
    assert "No line separates" in visit.player.verdict
    assert "never stop" in visit.set("Positive class", "0").player.verdict


def test_the_first_view_has_reached_the_top_and_its_equation_is_the_boundary():
    shown = Visit("logistic").player
    assert "reached the top" in shown.verdict
    text = shown.caption.splitlines()[0].replace("− ", "-").replace("−", "-")
    intercept, *slopes = map(float, re.findall(r"-?\d+\.\d+", text))
    boundary = shown.traces()[-1]
    points = np.array([boundary["x"][1:-1], boundary["y"][1:-1]])
    assert intercept + slopes @ points == pytest.approx(0, abs=0.01)


def test_softmax_opens_on_iris_and_its_bars_follow_from_each_other():
    shown = Visit("logistic", view="softmax", star="0.05_0.7").player
    assert "“setosa” has the highest score" in shown.verdict
    scores, powers, shares = (
        np.array([trace["x"][1] for trace in shown.traces(panel)[:3]]) for panel in (1, 2, 3)
    )
    assert powers == pytest.approx(np.exp(scores), rel=0.01, abs=0.01)
    assert shares == pytest.approx(powers / powers.sum(), abs=0.001)
    assert "33.3%" in shown.scene["verdict"][0]


@pytest.mark.parametrize("star", ["0.5", "0.5_7", "0.1_0.2_0.3", "x"])
def test_a_bad_star_falls_back_to_the_example(star):
    plain = Visit("logistic", view="softmax").player
    assert Visit("logistic", view="softmax", star=star).player.scene == plain.scene


def test_a_typed_penalty_becomes_a_stop():
    shown = Visit("logistic", view="curved", **{"lambda": 0.037}).player
    assert shown.verdict.startswith("λ = 0.037 ")


def test_poisson_regression_appears_only_for_a_table_with_counts():
    table = tables.everyday()
    visit = Visit("logistic", file=tables.csv(table), data="mine", view="family")
    assert len(visit.player.panels) == 2
    assert any("holds counts" in notice for notice in visit.notices)
    table["visits"] = np.random.default_rng(0).poisson(3, len(table))
    shown = Visit("logistic", file=tables.csv(table), data="mine", view="family", along=50).player
    assert shown.number("Expected count") == pytest.approx(3, abs=0.5)
    assert shown.sweep["values"] == list(range(0, 101, 2))  # no value of the file's reaches the URL


def test_a_large_table_is_sampled_and_says_so():
    visit = Visit("logistic", file=tables.csv(tables.everyday(21_000)), data="mine")
    assert any("20,000 of the 21,000 rows" in notice for notice in visit.notices)
    assert "reached the top" in visit.player.verdict
