import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evaluation.contest import compare_classifiers, equal_accuracy_line
from core.evaluation.prevalence import mosaic, study_prevalence

counts = st.integers(0, 5) | st.integers(0, 10**9)
matrices = st.tuples(*[counts] * 4).filter(lambda cells: any(cells[:2]) and any(cells[2:]))


@given(matrices)
def test_the_observed_matrix_is_an_exact_stop(cells):
    study = study_prevalence(cells)
    assert tuple(study.counts.cells[study.own]) == cells
    assert study.percents[study.own] == pytest.approx(100 * sum(cells[:2]) / sum(cells))
    assert (np.diff(study.percents) > 0).all()


@given(matrices, st.floats(0.001, 99.999))
def test_reweighting_keeps_the_rates_and_follows_bayes_rule(cells, exact):
    study = study_prevalence(cells, exact=exact)
    tp, fn, fp, tn = cells
    share, tpr, fpr = study.percents / 100, tp / (tp + fn), fp / (fp + tn)
    assert exact in study.percents
    assert study.counts.prevalence == pytest.approx(share)
    assert study.counts.total == pytest.approx(sum(cells))
    assert study.counts.recall == pytest.approx(tpr)
    assert study.counts.fpr == pytest.approx(fpr)
    if tp + fp:
        bayes = share * tpr / (share * tpr + (1 - share) * fpr)
        assert study.counts.precision == pytest.approx(bayes)


@given(matrices)
def test_each_area_is_its_cells_share(cells):
    found = study_prevalence(cells).counts
    x0, y0, x1, y1 = mosaic(found).transpose(1, 2, 0)
    assert (x1 - x0) * (y1 - y0) == pytest.approx(found.cells / sum(cells), abs=1e-12)


@pytest.mark.parametrize(
    ("cells", "diagnosis"),
    [
        ((75, 5, 15, 5), "no gain"),
        ((700, 700, 300, 300), "guessing"),
        ((90, 0, 10, 0), "guessing"),
        ((0, 10, 0, 90), "guessing"),
        ((90, 10, 495, 9405), "false alarms"),
        ((5, 45, 40, 10), "backwards"),
        ((45, 5, 10, 40), "gain"),
        ((7, 3, 0, 0), "one class"),
        ((0, 0, 3, 7), "one class"),
    ],
)
def test_diagnosis_of_the_observed_matrix(cells, diagnosis):
    study = study_prevalence(cells)
    assert study.diagnoses[study.own] == diagnosis


def test_without_negatives_nothing_is_invented_about_them():
    study = study_prevalence((7, 3, 0, 0), exact=50)
    assert study.percents.tolist() == [100]
    assert np.isnan(study.fpr)


def test_c1_and_c2_are_equally_accurate_at_the_crossing():
    c1, c2 = (90, 0, 10, 0), (70, 20, 5, 5)
    crossing = compare_classifiers(c1, c2).crossing
    contest = compare_classifiers(c1, c2, exact=crossing)
    gap = np.round(contest.counts[0].accuracy - contest.counts[1].accuracy, 12)
    assert (np.sign(gap) == np.sign(contest.studies[0].percents - crossing)).all()


def test_a_classifier_that_is_better_on_both_classes_is_never_overtaken():
    assert compare_classifiers((9, 1, 1, 9), (8, 2, 2, 8)).crossing is None
    assert compare_classifiers((9, 1, 1, 9), (9, 1, 1, 9)).crossing is None


def test_classifiers_tested_on_different_prevalences_keep_their_counts():
    contest = compare_classifiers((9, 1, 1, 9), (8, 2, 20, 80))
    assert not contest.same_prevalence
    assert contest.counts[1].cells.tolist() == [[8, 2, 20, 80]]


@given(matrices)
def test_the_equal_accuracy_line_is_equally_accurate_and_inside_roc_space(cells):
    study = study_prevalence(cells)
    (fpr, tpr), share = equal_accuracy_line(study), study.percents[:, None] / 100
    for end in (share * tpr + (1 - share) * (1 - fpr)).T:
        assert end == pytest.approx(study.counts.accuracy, abs=1e-9)
    assert (np.abs(np.array([fpr, tpr]) - 0.5) < 0.5 + 1e-6).all()
