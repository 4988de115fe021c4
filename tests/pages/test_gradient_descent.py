import numpy as np
import pytest

from tests import tables
from tests.pages.driver import Visit

PATH = "gradient-descent"
EXACT, AFTER = "Exact answer: cost J", "Cost J after 20 steps"


def costs(shown):
    return [
        shown.number(f"{name} descent: cost J") for name in ("Batch", "Mini-batch", "Stochastic")
    ]


def notes(shown):
    return [shown.now(readout["note"]) for readout in shown.scene["readouts"]]


def test_after_one_pass_stochastic_descent_is_far_ahead():
    shown = Visit(PATH).experiment("sprint").player
    batch, mini, stochastic = costs(shown)
    assert stochastic < mini < batch
    assert batch > 10 * stochastic
    assert "Stochastic descent is ahead" in shown.verdict
    assert "batch 1, mini-batch 6, stochastic 30" in shown.verdict


def test_after_forty_passes_batch_descent_is_first_and_stochastic_last():
    shown = Visit(PATH).experiment("marathon").player
    batch, mini, stochastic = costs(shown)
    assert shown.number(EXACT) == batch < mini < stochastic


def test_shrinking_steps_end_the_jitter():
    shown = Visit(PATH).experiment("shrink").player
    assert costs(shown)[2] < 1.0001 * shown.number(EXACT)


def test_half_the_limit_arrives_in_one_step():
    shown = Visit(PATH).experiment("one-step").player
    assert shown.traces(1)[0]["y"][1] < 1e-20
    assert "in one step" in shown.verdict


def test_just_over_the_limit_descent_diverges_and_is_told_why():
    shown = Visit(PATH).experiment("too-far").player
    assert shown.number(AFTER) > 40 * (shown.traces(1)[0]["y"][0] + shown.number(EXACT))
    assert "lands 1.10 times as far" in shown.verdict


def test_unscaled_descent_needs_over_a_million_steps_to_the_same_line():
    shown = Visit(PATH).experiment("unscaled").player
    raw, scaled = (int(shown.scene["readouts"][at]["text"].replace(",", "")) for at in (1, 3))
    assert raw > 1_000_000
    assert scaled == pytest.approx(25, abs=2)
    end = notes(Visit(PATH, view="scaling", steps=shown.sweep["values"][-1]).player)
    assert end[0] == end[2] == notes(Visit(PATH).player)[3]


def test_a_start_is_the_same_line_with_and_without_scaling():
    on, off = (Visit(PATH, start=[1, 0.5], read=0, scale=scale).player for scale in (True, False))
    assert notes(on)[:4] == notes(off)[:4]
    assert notes(on)[0] != notes(Visit(PATH, read=0).player)[0]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"rate": 120}, "120% of its limit"),
        ({"rate": 70}, "Stochastic descent has diverged"),
        ({"scale": False}, "narrow valley"),
        ({"scale": False, "view": "rate"}, "hardly moves"),
    ],
)
def test_each_failure_is_explained(query, words):
    assert words in Visit(PATH, read=1200, **query).player.verdict


@pytest.mark.parametrize("table", ["far from zero", "twin columns", "three rows"])
def test_awkward_numbers_give_a_scene_without_scaling_from_any_start(table):
    visit = Visit(PATH, file=tables.csv(tables.AWKWARD[table][["area", "price"]]), data="mine")
    for view, start in (("race", [1e15, -1e15]), ("rate", [0, 0]), ("scaling", [0, 0])):
        shown = visit.go(PATH, data="mine", view=view, start=start, scale=False, rate=120).player
        assert "undefined" not in str(shown.scene["readouts"])


def test_a_large_upload_races_on_a_stated_sample_and_sweeps_the_rate_on_every_row():
    table = tables.everyday(3000)[["area", "price"]]
    visit = Visit(PATH, file=tables.csv(table), data="mine")
    assert "500 of the 3,000 rows" in str(visit.notices)
    rss = np.polyfit(table["area"], table["price"], 1, full=True)[1][0]
    shown = visit.open_tab("The rate and its limit").player
    assert shown.number(EXACT) == pytest.approx(rss / 2, abs=1)
