import numpy as np
import pandas as pd
import pytest

from tests import tables
from tests.pages.driver import Visit

VIEWS = ["flatten", "widest", "steps", "scree", "scores", "loadings"]


def mine(table, **query):
    return Visit("pca", file=tables.csv(table), data="mine", **query)


def places(trace):
    return np.array([trace[key] for key in "xyz" if key in trace], float).T


def notes(shown):
    return {readout["label"]: shown.now(readout["note"]) for readout in shown.scene["readouts"]}


def test_unstandardised_wine_is_all_proline():
    visit = Visit("pca").experiment("units")
    assert visit.player.readouts["Share of variance"] == "99.8%"
    assert "proline (1.00)" in visit.player.verdict
    assert "proline" in visit.app.warning[0].value
    assert (
        visit.set("Standardise the columns", True).player.readouts["Share of variance"] == "36.2%"
    )


def test_the_widest_component_can_be_useless_for_the_label():
    shown = Visit("pca").experiment("label").player
    first, second = (float(notes(shown)[pc].split()[-1].strip("%")) for pc in ("PC1", "PC2"))
    assert shown.number("PC1") > 80
    assert first < 1
    assert second > 90


def test_a_column_that_has_nothing_to_do_with_the_rest_is_said_to_hardly_show():
    assert "town hardly shows" in mine(tables.everyday(), view="scores", colour=4).player.verdict


def test_digits_need_21_components_and_all_of_them_give_the_pictures_back():
    assert Visit("pca").experiment("digits").player.number("Components needed") == 21
    misses = []
    for k in (1, 21, 61):
        sheet = np.array(
            Visit("pca", data="digits", view="scree", k=k).player.traces(2)[0]["z"], float
        )
        misses.append(np.nanmean(np.abs(sheet[:8] - sheet[9:17])))
    assert misses[0] > 2 * misses[1] > misses[2] == 0


@pytest.mark.parametrize("dimensions", [3, 2.5, 2, 1.333, 1])
def test_readouts_are_true_of_the_points_and_sticks_drawn(dimensions):
    shown = Visit("pca", dimensions=dimensions).player
    start, now = (places(t) for t in shown.traces() if t.get("mode") == "markers")
    kept = 100 * now.var(axis=0).sum() / start.var(axis=0).sum()
    assert shown.number("Variance kept") == pytest.approx(kept, abs=0.1)
    sticks = max(map(places, shown.traces()), key=len).reshape(-1, 3, 3)
    length = np.sqrt(((sticks[:, 0] - sticks[:, 1]) ** 2).sum(axis=1).mean())
    assert shown.number("Stick length") == pytest.approx(length, abs=0.01)
    assert shown.number("Numbers per point") == np.linalg.matrix_rank(now, tol=0.5)


@pytest.mark.parametrize("query", [{}, {"data": "wine", "z": 12, "standardize": 0}])
def test_a_unit_is_as_long_on_all_three_axes(query):
    scene = Visit("pca", **query).player.panels[0]["layout"]["scene"]
    scales = [scene["aspectratio"][key] / np.ptp(scene[f"{key}axis"]["range"]) for key in "xyz"]
    assert scales == pytest.approx([scales[0]] * 3, rel=1e-3)  # ranges are sent rounded


def test_the_widest_view_is_hidden_until_revealed_and_scores_100():
    visit = Visit("pca", view="widest")
    assert "PC1" not in str([visit.player.traces(), notes(visit.player), visit.player.verdict])
    assert visit.player.number("Your score") < 50
    shown = visit.set("Reveal the widest view", True).click("Turn my line onto it").player
    assert shown.readouts["Your score"] == "100.0%"
    assert shown.readouts["Variance kept"] == shown.readouts["Best possible"]


@pytest.mark.parametrize("step", range(1, 7))
def test_the_sum_under_each_step_works_out(step):
    caption = Visit("pca", data="penguins", view="steps", step=step).player.caption
    python = {"−": "-", "×": "*", "÷": "/", "²": "**2", "%": "/100", ",": ""}
    sums = caption.partition(": ")[2].split(";")[-1].translate(str.maketrans(python))
    first, *others = (eval(side) for side in sums.split("≈"))
    assert others == pytest.approx([first] * len(others), rel=0.01)


def test_tables_are_standardised_unless_their_columns_share_a_unit():
    visits = [mine(tables.everyday()), Visit("pca", data="wine"), Visit("pca", data="digits")]
    assert [v.control("Standardise the columns").value for v in visits] == [True, True, False]


def test_a_nearly_empty_column_costs_no_rows_until_it_is_asked_for():
    table = tables.everyday()
    table.insert(0, "rare", table["area"].head(6) ** 2)
    visit = mine(table)
    assert visit.control("First column").value == "1"
    assert "Rows left out" not in str(visit.notices)
    assert "` rare `" in str(visit.go("pca", data="mine", view="scree").notices)
    assert "114 of 120" in str(visit.set("Columns to leave out", []).notices)


def test_two_columns_flatten_from_the_plane_to_the_line():
    table = tables.everyday()[["area", "price"]]
    kept = 50 * (1 + abs(table.corr().iloc[0, 1]))
    assert mine(table).player.number("Variance kept") == pytest.approx(kept, abs=0.05)


def test_thousands_of_columns_give_small_scenes_and_any_k():
    table = pd.DataFrame(np.random.default_rng(0).integers(99, size=(260, 2000))).add_prefix("g")
    visit = mine(table)
    for view in VIEWS:
        assert visit.go("pca", data="mine", view=view).player.size < 1_000_000
    shown = visit.go("pca", data="mine", view="scree", k=257).player
    assert notes(shown)["Variance kept"] == "by 257 of 259 components"


def test_a_map_in_3d_takes_the_chosen_components_and_colours():
    shown = Visit("pca", data="iris", view="scores", axes=3, across=3).player
    assert notes(shown)["Variance shown"] == "PC4 + PC1 + PC2"
    assert [t["name"] for t in shown.traces()] == ["setosa", "versicolor", "virginica"]
    spread = np.vstack([places(trace) for trace in shown.traces()]).var(axis=0, ddof=1)
    assert spread == pytest.approx([0.0207, 2.918, 0.914], abs=0.002)
