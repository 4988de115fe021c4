import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.data.samples import load_sample
from core.regression.design import Design
from tests import tables
from tests.pages.driver import Visit

PAGE = "regularization"
VIEWS = ["paths", "shapes", "compare", "descent", "equation"]


def bars(shown, panel=2):
    """The number beside each feature's bar."""
    names = shown.panels[panel]["layout"]["yaxis"]["ticktext"]
    texts = next(trace["text"] for trace in shown.traces(panel) if trace["mode"] == "text")
    return {name: float(text.replace("−", "-")) for name, text in zip(names, texts, strict=True)}


def lowest(shown):
    return min(map(float, shown.scene["readouts"][2]["text"]))


def real_and_noise(shown):
    found, _, noise = re.findall(r"\d+", shown.now(shown.scene["readouts"][0]["note"]))
    return int(found), int(noise)


def test_the_page_opens_on_the_simplest_good_fit_between_too_weak_and_too_strong():
    shown = Visit(PAGE).player
    assert shown.readouts["◆ Simplest good fit"] == f"λ = {shown.now(shown.sweep['texts'])}"
    assert "about right" in shown.verdict
    assert "too weak" in shown.scene["verdict"][0]
    assert "too strong" in shown.scene["verdict"][-1]
    for panel in (0, 1):
        cursor = shown.traces(panel)[-1]["x"][:2]
        assert cursor == pytest.approx([shown.now(shown.sweep["values"])] * 2)


def test_a_weak_penalty_lets_the_noise_in():
    visit = Visit(PAGE)
    before, shown = visit.player, visit.experiment("weak").player
    assert shown.number("Training error") < before.number("Training error")
    assert shown.number("Cross-validation error") > 3 * lowest(shown)
    assert real_and_noise(shown)[1] >= 14


def test_ridge_removes_nothing():
    shown = Visit(PAGE).experiment("ridge").player
    assert shown.readouts["Features kept"] == "20 of 20"
    assert all(0 < abs(value) < 0.1 for value in bars(shown).values())


def test_the_diamond_is_touched_on_a_corner_and_the_circle_is_not():
    visit = Visit(PAGE).experiment("corner")
    across, upwards, _ = visit.player.readouts.values()
    assert (across != "0", upwards) == (True, "0")
    assert "exactly zero" in visit.player.verdict
    ridge = visit.set("Kind of penalty", "ridge").player
    assert all("no corner" in verdict for verdict in ridge.scene["verdict"])


def test_lasso_picks_one_twin_and_the_others_share():
    shown = Visit(PAGE).experiment("twins").player
    assert "lasso keeps 1, elastic net 2 and ridge 2" in shown.verdict
    for shared in (bars(shown, 1), bars(shown, 2)):
        assert shared["x1"] == pytest.approx(shared["x2"], rel=0.05)


def test_lasso_finds_four_features_among_200_and_ridge_does_not():
    visit = Visit(PAGE).experiment("wide")
    lasso, ridge = visit.player, visit.set("Kind of penalty", "ridge").player
    assert real_and_noise(lasso)[0] == 4
    assert real_and_noise(lasso)[1] < 5
    assert ridge.readouts["Features kept"] == "200 of 200"
    assert lowest(ridge) > 10 * lowest(lasso)
    assert len(bars(ridge)) == 20


def test_without_standardising_the_lasso_drops_a_strong_feature_in_small_numbers():
    fair = bars(Visit(PAGE, data="diabetes").player)
    unfair = bars(Visit(PAGE).experiment("units").player)
    assert "s5" in sorted(fair, key=lambda name: -abs(fair[name]))[:2]
    assert unfair["s5"] == 0
    spread = load_sample("diabetes").frame.std()
    kept = [name for name in unfair if unfair[name] and name != "bmi"]
    assert kept
    assert all(spread[name] > 10 * spread["s5"] for name in kept)


def test_a_typed_lambda_is_exact_and_its_table_equals_scikit_learn():
    query = {"data": "diabetes", "lambda": 552.5}
    shown = Visit(PAGE, **query).player
    assert shown.now(shown.sweep["texts"]) == "552.5"
    assert "make_pipeline(StandardScaler(), Lasso(alpha=1.25))" in shown.caption
    frame = load_sample("diabetes").frame
    X, y = frame.drop(columns="progression"), frame["progression"]
    model = make_pipeline(StandardScaler(), Lasso(alpha=1.25, tol=1e-12)).fit(X, y)
    visit = Visit(PAGE, view="equation", **query)
    table = visit.app.dataframe[0].value.set_index("Term of the equation")
    slopes, intercept = table["In the data's units"][X.columns], table.iloc[0, 0]
    assert (intercept + X @ slopes).to_numpy() == pytest.approx(model.predict(X), rel=1e-6)
    assert table["Standardised coefficient"][X.columns].tolist() == pytest.approx(model[-1].coef_)
    assert f"+ {slopes['bmi']:.4g} × bmi" in visit.player.verdict


def test_the_steps_end_at_the_coefficients_of_the_first_view():
    query = {"lambda": 7.77}
    steps = Visit(PAGE, view="descent", **query).player.sweep["values"]
    last = Visit(PAGE, view="descent", step=steps[-1], **query).player
    assert bars(last, 0) == pytest.approx(bars(Visit(PAGE, **query).player), abs=0.015)


def test_the_labels_of_equal_coefficients_do_not_overlap():
    shown = Visit(PAGE, data="twins", twins=1, penalty="ridge", real=8).player
    heights = sorted(trace["y"][0] for trace in shown.traces(0) if trace["mode"] == "text")
    low, high = shown.panels[0]["layout"]["yaxis"]["range"]
    assert len(heights) == 7
    assert np.diff([low, *heights, high]).min() > 0
    assert np.diff(heights).min() > 0.045 * (high - low)


def test_a_deep_valley_of_error_is_drawn_on_a_log_scale():
    for noise, kind in [(1.5, "linear"), (0, "log")]:
        assert Visit(PAGE, noise=noise).player.panels[1]["layout"]["yaxis"]["type"] == kind


def test_a_target_of_pure_noise_is_called_so():
    table = tables.everyday().assign(price=np.random.default_rng(5).normal(size=120))
    assert "mean of y alone" in Visit(PAGE, file=tables.csv(table), data="mine").player.verdict


def test_a_table_past_the_limit_opens_on_the_columns_that_fit_in_small_scenes():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 320)).round(2)).add_prefix("c")
    visit = Visit(PAGE, file=tables.csv(table), data="mine", penalty="ridge")
    assert any("300 of 319 columns" in notice for notice in visit.notices)
    for view in ("paths", "equation"):
        assert visit.go(PAGE, data="mine", penalty="ridge", view=view).player.size < 1_000_000
    assert "more than 300" in visit.go(PAGE, data="mine", x=list(range(319))).errors[0]


def test_only_the_first_visit_reads_the_rows(monkeypatch):
    visit = Visit(PAGE, file=tables.csv(tables.everyday()), data="mine")
    monkeypatch.delattr(Design, "block")
    for view in VIEWS:
        assert visit.go(PAGE, data="mine", view=view, penalty="elastic", **{"lambda": 1.234}).player
