import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics as oracle

from core.evaluation.confusion_samples import PRESETS
from core.evaluation.counts import CELL_IDS, Counts, wilson
from core.evaluation.metrics import METRICS

matrices = st.tuples(*[st.integers(1, 500)] * 4)
sparse_matrices = st.tuples(*[st.integers(0, 2)] * 4).filter(any)


def scores(cells, beta=1):
    return {key: metric.value(Counts.of(cells), beta)[0] for key, metric in METRICS.items()}


@pytest.mark.parametrize(
    ("preset", "cells", "expected"),
    [
        ("eighty", (75, 5, 15, 5), [0.80, 0.8333, 0.9375, 0.8824]),
        ("pond", (700, 700, 300, 300), [0.50, 0.70, 0.50, 0.5833]),
        ("whole-pond", (1400, 0, 600, 0), [0.70, 0.70, 1, 0.8235]),
        ("c1", (90, 0, 10, 0), [0.90, 0.90, 1, 0.9474]),
        ("c2", (70, 20, 5, 5), [0.75, 0.9333, 0.7778, 0.8485]),
    ],
)
def test_worked_examples(preset, cells, expected):
    assert PRESETS[preset].classifier.cells == cells
    found = [scores(cells)[key] for key in ("accuracy", "precision", "recall", "f1")]
    assert found == pytest.approx(expected, abs=5e-5)


def test_roc_points_of_the_worked_examples():
    points = Counts.of(*(PRESETS[name].classifier.cells for name in ("pond", "c1", "c2")))
    assert points.fpr == pytest.approx([0.5, 1, 0.5])
    assert points.recall == pytest.approx([0.5, 1, 0.778], abs=5e-4)


def test_always_positive_ties_on_accuracy_and_wins_on_f1():
    counts = Counts.of((75, 5, 15, 5))
    assert METRICS["accuracy"].lead(counts, counts.majority) == 0
    assert METRICS["f1"].lead(counts, counts.majority) == -1
    assert METRICS["fpr"].lead(counts, counts.majority) == 1  # its lower rate is the better one


def test_the_majority_answers_with_the_commoner_class_and_positive_at_a_tie():
    found = Counts.of((3, 1, 1, 1), (1, 1, 1, 3), (1, 1, 1, 1)).majority.cells
    assert found.tolist() == [[4, 0, 2, 0], [0, 2, 0, 4], [2, 0, 2, 0]]


@given(matrices, st.floats(0.1, 10))
def test_scores_equal_scikit_learns(cells, beta):
    rows, weights = ([1, 1, 0, 0], [1, 0, 1, 0]), {"sample_weight": cells}
    with warnings.catch_warnings(action="ignore"):
        expected = {
            "accuracy": oracle.accuracy_score(*rows, **weights),
            "precision": oracle.precision_score(*rows, **weights),
            "recall": oracle.recall_score(*rows, **weights),
            "specificity": oracle.recall_score(*rows, pos_label=0, **weights),
            "fpr": 1 - oracle.recall_score(*rows, pos_label=0, **weights),
            "npv": oracle.precision_score(*rows, pos_label=0, **weights),
            "f1": oracle.f1_score(*rows, **weights),
            "f-beta": oracle.fbeta_score(*rows, beta=beta, **weights),
            "balanced": oracle.balanced_accuracy_score(*rows, **weights),
            "mcc": oracle.matthews_corrcoef(*rows, **weights),
            "kappa": oracle.cohen_kappa_score(*rows, **weights),
        }
    assert scores(cells, beta) == pytest.approx(expected, abs=1e-9)


@given(matrices | sparse_matrices)
def test_each_printed_formula_gives_its_score_and_is_undefined_when_it_divides_by_zero(cells):
    python = str.maketrans({"×": "*", "−": "-", "²": "**2", "√": "sqrt"})
    for key, value in scores(cells, beta=3).items():
        text = METRICS[key].formula.format(beta=3, **dict(zip(CELL_IDS, cells, strict=True)))
        try:
            expected = eval(text.translate(python), {"sqrt": math.sqrt})
        except ZeroDivisionError:
            expected = math.nan
        assert value == pytest.approx(expected, nan_ok=True, abs=1e-11), key


def test_the_lit_cells_are_those_of_the_formula():
    for metric in METRICS.values():
        assert {cell for cell in CELL_IDS if cell in metric.formula} == set(metric.below)
        if metric.formula.count("/") == 1:
            above = metric.formula.partition("/")[0]
            assert {cell for cell in CELL_IDS if cell in above} == set(metric.above)


def test_billions_do_not_overflow():
    assert scores((10**9, 10**8, 10**8, 10**9))["mcc"] == pytest.approx(9 / 11)


@given(st.integers(0, 300), st.integers(0, 300))
def test_wilson_equals_scipys(hits, misses):
    if hits + misses:
        expected = binomtest(hits, hits + misses).proportion_ci(method="wilson")
        assert wilson(hits, hits + misses) == pytest.approx(tuple(expected), abs=1e-12)


def test_an_interval_rests_on_its_own_denominator_and_only_rates_have_one():
    counts = Counts.of((75, 5, 15, 5), (0, 5, 0, 5))
    assert METRICS["specificity"].interval(counts)[0] == pytest.approx(wilson(5, 20))
    assert METRICS["accuracy"].interval(counts)[0] == pytest.approx(wilson(80, 100))
    assert np.isnan(METRICS["precision"].interval(counts)[1]).all()
    assert np.isnan(METRICS["f1"].interval(counts)).all()
