"""The drawn curves, and the stops that they pass through."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from core.evaluation.curves import pr_curve, roc_curve
from core.evaluation.imbalance import multiply_negatives
from core.evaluation.roc import analyse_scores
from core.evaluation.stops import choose_stops, thin_entries, threshold_at
from tests.scored import bells, small, twenty

LARGE = {
    "balanced": bells(30_000, 15_000),
    "rare": bells(100_000, 300, gap=3),
    "very rare": bells(100_000, 3, gap=4),
    "rare negatives": bells(30_000, 29_995),
    "ties": bells(30_000, 3000, decimals=2),
    "backwards": bells(30_000, 3000, gap=-1),
}


def check_curves(found, entries):
    roc, pr = roc_curve(found, entries), pr_curve(found, entries)
    labels, scores = found.is_positive, found.scores
    assert np.trapezoid(roc.y, roc.x) == pytest.approx(roc_auc_score(labels, scores), abs=1e-12)
    average = average_precision_score(labels, scores)
    assert np.trapezoid(pr.y, pr.x) == pytest.approx(average, abs=1e-12)
    assert min(np.diff(roc.x).min(), np.diff(roc.y).min()) > -1e-12
    assert not (np.diff(pr.x) * np.diff(pr.y)).any(), "PR is made of steps"
    reached = [roc.x[roc.ends - 1], roc.y[roc.ends - 1]]
    np.testing.assert_array_equal(reached, [found.fpr[entries], found.tpr[entries]])
    np.testing.assert_array_equal(pr.y[pr.ends[1:] - 1], found.precision[entries[1:]])


@given(small(), st.integers(2, 12))
def test_the_drawn_areas_are_the_reported_ones_however_few_the_corners(found, most):
    entries = thin_entries(found, most=most)
    assert len(entries) <= most
    check_curves(found, entries)


@pytest.mark.parametrize("name", LARGE)
def test_thinned_stops_are_exact_and_keep_the_areas(name):
    found = LARGE[name]
    stops = choose_stops(found, most=250, keep=[77], exact=0.123)
    assert 100 < len(stops.entries) <= 250
    assert stops.entries[stops.place(77)] == 77
    assert 0.123 in stops.thresholds
    assert (np.diff(stops.thresholds) < 0).all()
    for threshold, entry in zip(stops.thresholds, stops.entries, strict=True):
        flagged = found.is_positive[found.scores >= threshold]
        assert (found.tp[entry], found.fp[entry]) == (flagged.sum(), (~flagged).sum())
    check_curves(found, stops.entries)


def test_each_of_a_few_positives_keeps_both_ends_of_its_step():
    found = LARGE["very rare"]
    rises = found.entry(found.scores[found.is_positive])
    assert {*rises, *(rises - 1)} <= set(thin_entries(found, most=250))


def test_a_tie_is_one_diagonal_step():
    found = analyse_scores([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1], positive=1)
    curve = roc_curve(found, np.arange(4))
    step = slice(curve.ends[1] - 1, curve.ends[2])
    assert (curve.y[step] - curve.x[step]).tolist() == [0.5, 0.5, 0.5]


@given(st.floats(-1e300, 1e300), st.lists(st.integers(1, 10**12), min_size=1, max_size=6))
def test_a_written_threshold_flags_its_entry_even_between_neighbouring_floats(start, steps):
    scores = start + abs(np.spacing(start)) * np.cumsum([0, 1, *steps])
    found = analyse_scores(np.arange(len(scores)) % 2, scores, positive=1)
    entries = range(len(found.thresholds))
    assert found.entry([threshold_at(found, k) for k in entries]).tolist() == list(entries)


def test_short_scores_are_their_own_thresholds_and_long_ones_are_shortened():
    found = analyse_scores([1, 0, 1, 0], [0.87654321, 0.505, 0.1234568, 0.1234561], positive=1)
    stops = choose_stops(found, most=250)
    assert stops.thresholds.tolist() == [0.88, 0.876, 0.505, 0.1234568, 0.123]


def test_ten_copies_of_each_negative_among_the_twenty():
    study = multiply_negatives(twenty(), np.arange(21), threshold=0.6)
    ten = study.copies.tolist().index(10)
    assert study.average_precision[ten] == pytest.approx(0.3504, abs=5e-5)
    assert (study.counts.fp[ten], study.shares[ten]) == (10, 1 / 11)
    assert set(study.counts.fpr) == {0.1}


@pytest.mark.parametrize("found", [twenty(), bells(2000, 600, decimals=2)])
def test_copies_equal_really_repeating_the_negatives(found):
    study = multiply_negatives(found, thin_entries(found, most=30), threshold=0.5, exact=37)
    repeats = np.where(found.is_positive, 1, 37)
    labels, scores = found.is_positive.repeat(repeats), found.scores.repeat(repeats)
    stop = study.copies.tolist().index(37)
    assert study.average_precision[stop] == pytest.approx(average_precision_score(labels, scores))
    assert study.counts.precision[stop] == pytest.approx(labels[scores >= 0.5].mean())
    assert found.auc == pytest.approx(roc_auc_score(labels, scores))
