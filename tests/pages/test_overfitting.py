import numpy as np
import pandas as pd
import pytest

from core.arrays import shuffled_folds
from core.regression.degrees import study_degrees
from core.regression.points import Points
from pages.overfitting import equation_view
from tests import tables
from tests.pages.driver import Visit
from ui import curve_panels

VIEWS = ["degree", "bias", "data", "ridge", "equation"]


def named(shown, panel=0):
    return {trace["name"]: trace for trace in shown.traces(panel) if "name" in trace}


def test_degree_20_has_the_lowest_training_error_and_a_far_higher_test_error():
    shown = Visit("overfitting").experiment("wiggle").player
    assert np.argmin(named(shown, 1)["Train"]["y"]) == 20
    assert shown.number("Test error") > 10 * shown.number("Training error")
    assert "overfits" in shown.verdict


def test_more_data_cures_degree_20():
    shown = Visit("overfitting").experiment("more-data").player
    assert shown.number("Test error") < 1.25 * min(named(shown, 1)["Test"]["y"])
    assert "Degree 20 fits well" in shown.verdict


def test_without_noise_degree_20_is_exact():
    assert Visit("overfitting").experiment("no-noise").player.number("Test error") < 1e-6


def test_the_average_of_wiggly_curves_is_the_truth_and_lines_all_miss():
    shown = Visit("overfitting").experiment("average").player
    bias, variance = (named(shown, 1)[part]["y"] for part in ("Bias²", "Variance"))
    assert bias[12] < 0.001
    assert bias[1] > 10 * variance[1]
    assert "suffers from variance" in shown.verdict
    assert "suffers from bias" in shown.scene["verdict"][1]


def test_more_data_does_not_cure_a_straight_line():
    shown = Visit("overfitting").experiment("stiff").player
    assert shown.sweep["values"][shown.stop] == 1000
    assert shown.number("Test error") == pytest.approx(shown.number("Training error"), rel=0.1)
    assert shown.number("Test error") > 2 * 0.3**2
    assert "cannot cure" in shown.verdict


def test_a_penalty_lets_degree_20_rival_the_best_plain_degree():
    plain = named(Visit("overfitting").player, 1)["Test"]["y"]
    shown = Visit("overfitting").experiment("penalty").player
    assert shown.number("Test error") < min(plain[20] / 100, 1.4 * min(plain))
    assert max(size for size in shown.traces(2)[0]["y"] if size) < 10
    assert "tames degree 20" in shown.verdict


@pytest.mark.parametrize("data", ["simulated", "diabetes"])
def test_the_parts_drawn_add_up_to_the_error_drawn(data):
    shown = Visit("overfitting", data=data, view="bias", degree=4).player
    *parts, total = (np.array(trace["y"][:11]) for trace in named(shown, 1).values())
    assert len(parts) == (3 if data == "simulated" else 2)
    assert sum(parts) == pytest.approx(total, rel=1e-3)
    top_of_bar = [trace for trace in shown.traces(1) if "fill" in trace][-1]["y"][2]
    assert top_of_bar == pytest.approx(total[4], rel=1e-3)


def test_the_equation_shown_gives_the_curve_drawn():
    shown = Visit("overfitting", data="penguins", view="equation", degree=9).player
    equation, meanings = shown.caption.split("\n")
    assert meanings == "y is body_mass_g; x is flipper_length_mm; t = x - 200"
    curve = named(shown)["Fitted curve"]
    typed = eval(
        equation.removeprefix("y = ").replace("^", "**"), {"t": np.array(curve["x"]) - 200}
    )
    assert typed == pytest.approx(curve["y"], abs=1)


def test_the_table_has_each_degree_s_scores_and_names_the_unit_of_dates():
    days = 18_000.0 + np.arange(40)
    points = Points(days, 2 * (days - 18_000), np.arange(40) % 4 == 1)
    frame = curve_panels.frame_points(points, "day", "sales", dates=True)
    report = equation_view.report_degrees(points, study_degrees(points), frame)
    line = equation_view.report_table(report, frame).iloc[1]
    assert line["Equation"] == "y = 40 + 2*t; y is sales; t is day, in days since 2019-05-04"
    assert line[["Degree", "Test R²", "Train MAE"]].tolist() == pytest.approx([1, 1, 0])


def test_a_typed_penalty_is_a_stop():
    shown = Visit("overfitting", view="ridge", **{"lambda": 0.0123}).player
    assert shown.verdict.startswith("λ = 0.0123 ")


def test_edited_points_come_from_the_link_and_can_be_restored():
    plain = Visit("overfitting", degree=3).player
    visit = Visit("overfitting", degree=3, placed=[30, 0.5, 2], removed=[0, 1])
    train = named(visit.player)["Train"]
    assert (len(train["x"]), train["x"][-1], train["y"][-1]) == (29, 0.5, 2)
    assert visit.player.number("Training error") > plain.number("Training error")
    assert visit.player.panels[0]["layout"] == plain.panels[0]["layout"]
    assert visit.click("Restore the points").player.scene == plain.scene
    assert Visit("overfitting", removed=[0]).click("Draw new points").query == {"seed": "1"}


def test_an_upload_cannot_be_edited():
    file = tables.csv(tables.everyday())
    shown = Visit("overfitting", file=file, data="mine", removed=[0]).player
    assert shown.panels[0]["clicks"] is None
    assert "meta" not in named(shown)["Train"]
    assert len(named(shown)["Train"]["x"]) == 90


@pytest.mark.parametrize("view", VIEWS)
def test_a_degree_that_the_data_cannot_support_is_not_offered(view):
    file = tables.csv(pd.DataFrame({"x": np.arange(200) % 4, "y": np.arange(200) % 7}))
    visit = Visit("overfitting", file=file, data="mine", view=view, degree=9)
    sweep = visit.player.sweep
    top = sweep["values"][-1] if sweep["setting"] == "degree" else visit.control("Degree").max
    assert top == 3
    assert any("stops at 3" in notice for notice in visit.notices)


@pytest.mark.parametrize("view", VIEWS)
def test_a_test_point_that_overflows_the_curve_leaves_every_view_standing(view):
    table = pd.DataFrame({"x": np.arange(80.0), "y": np.sin(np.arange(80) / 9)})
    table.loc[np.argmin(shuffled_folds(80, 4, seed=0)), "x"] = 1e40
    shown = Visit("overfitting", file=tables.csv(table), data="mine", view=view, degree=20).player
    if view == "bias":
        assert shown.sweep["values"][-1] < 5
    else:
        assert "undefined" in shown.readouts.values()


def test_every_view_takes_dates_and_stays_small_on_long_numbers():
    rng = np.random.default_rng(0)
    when = pd.date_range("2020-01-01", periods=3000, freq="7h")
    table = pd.DataFrame({"when": when, "y": 1e-90 * (5 + rng.normal(size=3000))})
    visit = Visit("overfitting", file=tables.csv(table))
    for view in VIEWS:
        shown = visit.go("overfitting", data="mine", view=view).player
        assert shown.panels[0]["layout"]["xaxis"]["type"] == "date"
        assert shown.size < 1_000_000
    assert "t is when, in days since 2021-" in shown.caption
