import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit

PATH = "least-squares"
RSS, LIKELIHOOD = "RSS: total area of the squares", "Log of the likelihood"


def series(shown, label):
    texts = next(r["text"] for r in shown.scene["readouts"] if r["label"] == label)
    return np.array([float(text.replace(",", "").replace("−", "-")) for text in texts])


def mine(table, **query):
    return Visit(PATH, file=tables.csv(table), data="mine", **query)


def test_the_smallest_squares_are_the_likeliest_line():
    shown = Visit(PATH).experiment("peak").player
    assert shown.number(RSS) == series(shown, RSS).min()
    assert shown.number(LIKELIHOOD) == series(shown, LIKELIHOOD).max()
    assert "both at once" in shown.verdict


def test_rooms_take_over_a_quarter_of_the_slope_of_area():
    both = Visit(PATH).experiment("rooms").player
    alone = Visit(PATH, view="plane", second=0).player
    assert both.number("θ₁: Area, m²") < 0.75 * alone.number("θ₁: Area, m²")
    assert "ignores" in alone.verdict


def test_a_twin_is_singular_and_one_step_of_lambda_repairs_it():
    shown, rank = Visit(PATH).experiment("twin").player, "Rank: independent columns"
    assert shown.readouts[rank] == "3 of 4"
    assert "θ₁ = ?" in str(shown.traces(1))
    assert shown.number("RSS") == Visit(PATH, view="equation").player.number("RSS")
    repaired = Visit(
        PATH, view="equation", twin=True, **{"lambda": shown.sweep["values"][1]}
    ).player
    assert repaired.readouts[rank] == "4 of 4"
    assert repaired.readouts["RSS"][:4] == shown.readouts["RSS"][:4]


def test_a_shift_makes_r2_negative_and_leaves_explained_variance():
    shown = Visit(PATH).experiment("shift").player
    assert shown.sweep["values"][shown.stop] == 130
    assert shown.number("R²") < 0
    assert shown.number("Explained variance") == Visit(PATH, view="scores").player.number("R²")


def test_only_the_losses_for_numbers_mind_a_prediction_that_is_too_right():
    shown = Visit(PATH).experiment("too-right").player
    assert [shown.number(label) for label in shown.readouts] == [0, 1, 0, 0, 0.05, 4, 2]
    assert Visit(PATH, view="losses", f=-1).player.number("Squared loss") == 4


def test_the_squared_fit_follows_the_outlier_and_the_absolute_fit_stays():
    shown = Visit(PATH).experiment("outlier").player
    squared, absolute = (
        float(shown.verdict.split(f"{name} fit by ")[1].split()[0].rstrip("."))
        for name in ("squared", "absolute")
    )
    assert squared > 5 * absolute
    assert np.ptp(series(shown, "Absolute loss: slope")[shown.stop :]) == 0
    assert series(shown, "Squared loss: slope")[-1] < shown.number("Squared loss: slope")


def test_the_drawn_squares_are_square_and_add_up_to_the_rss():
    shown = Visit(PATH, slope=1.234).player
    squares = shown.traces()[0]
    x, y = (np.array(squares[axis], float).reshape(-1, 6)[:, :4] for axis in "xy")
    ratio = shown.panels[0]["layout"]["yaxis"]["scaleratio"]
    np.testing.assert_allclose(np.ptp(x, axis=1), ratio * np.ptp(y, axis=1), atol=0.02)
    assert (np.ptp(y, axis=1) ** 2).sum() == pytest.approx(shown.number(RSS), rel=1e-3)


def test_an_upload_is_fitted_on_every_row():
    table = tables.everyday(3000)
    visit = mine(table[["area", "price"]]).click("Go to the best fit")
    slope = visit.player.sweep["values"][visit.player.stop]
    assert slope == pytest.approx(np.polyfit(table["area"], table["price"], 1)[0])
    assert "The numbers use all 3,000" in visit.player.caption
    assert "50 of the 3,000 rows" in str(visit.open_tab("An outlier").notices)


def test_two_columns_have_a_normal_equation_but_no_plane():
    visit = mine(tables.everyday()[["area", "price"]], view="equation")
    assert visit.player.readouts["Rank: independent columns"] == "2 of 2"
    assert "3 or more" in visit.open_tab("Two features").errors[0]


def test_points_on_a_line_have_no_likelihood_and_are_told_why():
    shown = mine(tables.AWKWARD["twin columns"]).player
    assert shown.readouts[LIKELIHOOD] == "undefined"
    assert "every point" in shown.verdict
