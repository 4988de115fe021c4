import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn import metrics

from core.errors import InputError
from core.evaluation.roc import analyse_scores, compare_aucs
from tests.scored import bells, small, twenty, wins


def delong_variance(pairs):
    return sum(pairs.mean(axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (0, 1))


def test_the_twenty_samples():
    found = twenty()
    assert len(found.thresholds) == 21
    assert found.auc == 0.68
    assert found.average_precision == pytest.approx(0.7357, abs=5e-5)
    assert (found.fpr[found.entry(0.6)], found.tpr[found.entry(0.6)]) == (0.1, 0.3)
    assert not found.notices


@given(small())
def test_curves_and_areas_equal_scikit_learn(found):
    labels, scores = found.is_positive, found.scores
    expected = metrics.roc_curve(labels, scores, drop_intermediate=False)
    np.testing.assert_allclose([found.fpr, found.tpr, found.thresholds], expected)
    precision, _, _ = metrics.precision_recall_curve(labels, scores)
    np.testing.assert_allclose(found.precision, [np.nan, *precision[-2::-1]])
    assert found.average_precision == pytest.approx(metrics.average_precision_score(labels, scores))


@given(small())
def test_auc_and_its_interval_equal_those_from_every_pair(found):
    pairs = wins(found.is_positive, found.scores)
    assert found.auc == pytest.approx(pairs.mean())
    ends = pairs.mean() + norm.ppf([0.025, 0.975]) * np.sqrt(delong_variance(pairs))
    assert found.auc_interval == pytest.approx(ends.clip(0, 1), abs=1e-12)


@given(small(), st.integers(-1, 21))
def test_a_row_is_flagged_when_its_score_reaches_the_threshold(found, twentieths):
    threshold = twentieths / 20
    counts = found.counts(found.entry([threshold]))
    expected = metrics.confusion_matrix(found.is_positive, found.scores >= threshold, labels=[1, 0])
    assert np.ravel([counts.tp, counts.fn, counts.fp, counts.tn]).tolist() == [*expected.flat]


def test_a_constant_score_has_average_precision_of_the_steps_not_the_trapezoid():
    found = analyse_scores([1] + [0] * 9, [0.3] * 10, positive=1)
    assert (found.auc, found.average_precision) == (0.5, 0.1)


def test_the_chosen_class_is_positive_and_a_low_auc_gets_a_hint_but_no_flip():
    labels, scores = ["fraud", "fraud", "ok", "ok"], [0.9, 0.4, 0.6, 0.1]
    assert analyse_scores(labels, scores, positive="fraud").auc == 0.75
    backwards = analyse_scores(labels, scores, positive="ok")
    assert backwards.auc == 0.25
    assert [notice.level for notice in backwards.notices] == ["warning"]


def test_every_other_class_is_negative():
    assert analyse_scores(list("abcb"), [1, 4, 3, 2], positive="b").auc == 0.75


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_rows_without_a_label_or_a_finite_score_are_left_out_and_reported(dtype):
    labels = pd.Series(["p", "p", "n", "n", None, "p", "n"], dtype=dtype, index=range(9, 2, -1))
    found = analyse_scores(labels, [0.9, 0.4, 0.6, 0.1, 1, np.nan, np.inf], positive="p")
    assert found.auc == 0.75
    assert "3 of 7" in str(found.notices[0])


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([1, 1], [1, 2], "Every row"),
        ([0, 0], [1, 2], "No row"),
        ([], [], "No row"),
        ([1, 0], [np.nan, 2], "No row"),
        ([1, 0], [1, 2, 3], "differ in length"),
        ([1, 0], ["high", "low"], "not numbers"),
        ([1, 0], [[0.2, 0.8], [0.7, 0.3]], "one score for each row"),
    ],
)
def test_input_without_a_curve_is_refused_with_its_cause(labels, scores, cause):
    with pytest.raises(InputError, match=cause):
        analyse_scores(labels, scores, positive=1)


def test_a_class_of_one_has_no_interval_and_no_test():
    assert analyse_scores([1, 0, 0], [2, 1, 3], positive=1).auc_interval is None
    test = compare_aucs([1, 0, 0], [2, 1, 3], [3, 1, 2], positive=1)
    assert (test.difference, test.z, test.p_value) == (-0.5, None, None)


@pytest.mark.parametrize("seed", range(5))
def test_the_paired_test_equals_delong_from_every_pair(seed):
    first = bells(60, 20, decimals=1, seed=seed)
    labels, a = first.is_positive, first.scores
    b = (a + np.random.default_rng(seed + 9).normal(size=60)).round()
    gaps = wins(labels, a) - wins(labels, b)
    error = np.sqrt(delong_variance(gaps))
    test = compare_aucs(labels, a, b, positive=True)
    assert test.z == pytest.approx(gaps.mean() / error)
    assert test.p_value == pytest.approx(2 * norm.sf(abs(test.z)))
    assert test.interval == pytest.approx(norm.interval(0.95, gaps.mean(), error))


def test_both_columns_are_judged_on_the_rows_that_have_both():
    labels, a = [1, 1, 0, 0, 1, 0], [0.9, 0.4, 0.6, 0.1, 0.0, 0.5]
    assert compare_aucs(labels, a, [9, 4, 6, 1, np.nan, 5], positive=1).difference == 0


def test_the_same_order_gives_p_1_and_a_gap_without_spread_gives_none():
    labels, scores = [1, 1, 0, 0], np.array([4, 3, 2, 1])
    assert compare_aucs(labels, scores, scores**2, positive=1).p_value == 1
    assert compare_aucs(labels, scores, -scores, positive=1).p_value is None
