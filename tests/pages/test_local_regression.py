import numpy as np
import pandas as pd
import pytest

from tests import tables
from tests.pages.driver import Visit


def named(shown, name):
    return next(trace for trace in shown.traces() if trace.get("name") == name)


def test_a_narrow_bandwidth_copies_the_noise():
    shown = Visit("local-regression").experiment("narrow").player
    chosen = Visit("local-regression", view="bandwidth").player
    assert "0.5% is too narrow" in shown.verdict
    assert shown.number("Training error") < chosen.number("Training error")
    assert shown.number("Test error") > 10 * shown.number("Training error")
    assert shown.number("Test error") > 2 * chosen.number("Test error")


def test_a_wide_bandwidth_traces_the_ordinary_line():
    shown = Visit("local-regression").experiment("wide").player
    train, curve = named(shown, "Train"), named(shown, "Curve so far")
    line = np.polyfit(train["x"], train["y"], 1)
    assert np.ptp(curve["x"]) > 0.95
    assert curve["y"] == pytest.approx(np.polyval(line, curve["x"]), abs=0.04)
    assert "ordinary straight fit" in shown.verdict


def test_more_points_allow_a_narrower_bandwidth():
    visit, picks = Visit("local-regression", view="bandwidth"), "▼ Cross-validation picks"
    few = visit.player.number(picks)
    assert visit.experiment("more-data").player.number(picks) < 0.7 * few


def test_the_curve_ends_at_the_query_and_starts_with_the_chosen_bandwidth():
    shown = Visit("local-regression", query=30).player
    curve = named(shown, "Curve so far")
    assert curve["x"][-1] == pytest.approx(shown.number("Query point"), abs=0.005)
    assert curve["y"][-1] == pytest.approx(shown.number("Prediction there"), abs=0.001)
    chosen = Visit("local-regression", view="bandwidth").player
    assert shown.readouts["Bandwidth τ"] == chosen.readouts["Bandwidth τ"]


def test_a_date_is_queried_as_a_date_and_a_gap_is_pointed_out():
    days = np.r_[:100, 301:401]
    table = pd.DataFrame(
        {"day": np.datetime64("2020-01-01") + days, "y": np.sin(days / 9).round(3)}
    )
    shown = Visit("local-regression", file=tables.csv(table), data="mine", query=50).player
    assert shown.readouts["Query point"] == "2020-07-19"
    assert "Hardly any point is near" in shown.verdict
