import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as oracle

from core.errors import InputError
from core.evaluation.class_matrix import square_counts, typed_matrix
from core.evaluation.metrics import METRICS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

grids = st.integers(2, 4).flatmap(
    lambda size: st.lists(st.integers(0, 9), min_size=size**2, max_size=size**2).filter(any)
)


def matrix_of(counts):
    return typed_matrix("ABCD"[: round(len(counts) ** 0.5)], counts)


def rows_of(matrix):
    return np.divmod(np.repeat(range(matrix.counts.size), matrix.counts.flat), len(matrix.levels))


@given(grids)
@settings(max_examples=25)
def test_scores_by_class_and_their_means_equal_scikit_learns(counts):
    matrix = matrix_of(counts)
    options = {"labels": range(len(matrix.levels)), "zero_division": np.nan}
    for mean in (None, "macro", "weighted", "micro"):
        expected = oracle.precision_recall_fscore_support(*rows_of(matrix), average=mean, **options)
        for key, value in zip(("precision", "recall", "f1"), expected, strict=False):
            metric = METRICS[key]
            found = getattr(matrix.means(metric), mean) if mean else metric.value(matrix.by_class)
            if mean == "weighted" and np.isnan(found):  # scikit-learn drops weights that are all 0
                assert not matrix.counts.sum(axis=0) @ matrix.counts.sum(axis=1)
            else:
                assert found == pytest.approx(value, nan_ok=True)


@given(grids)
def test_accuracy_kappa_and_mcc_equal_scikit_learns(counts):
    matrix = matrix_of(counts)
    actual, predicted = rows_of(matrix)
    assert matrix.accuracy == pytest.approx(np.mean(actual == predicted))
    assert matrix.majority.accuracy == np.bincount(actual).max() / len(actual)
    if len({*actual, *predicted}) > 1:
        assert matrix.kappa == pytest.approx(oracle.cohen_kappa_score(actual, predicted))
    if len(set(actual)) > 1 and len(set(predicted)) > 1:
        assert matrix.mcc == pytest.approx(oracle.matthews_corrcoef(actual, predicted))
    else:
        assert np.isnan(matrix.mcc)


def test_shares_add_up_along_their_axis_and_an_empty_column_has_none():
    matrix = matrix_of([3, 1, 0, 1, 1, 0, 0, 2, 0])
    assert matrix.shares(axis=1)[0].tolist() == [0.75, 0.25, 0]
    assert matrix.shares(axis=0)[:, 1].tolist() == [0.25, 0.25, 0.5]
    assert np.isnan(matrix.shares(axis=0)[:, 2]).all()
    assert matrix.means(METRICS["precision"]).defined == 2


def test_one_class_against_the_rest():
    matrix = matrix_of([3, 1, 0, 1, 1, 0, 0, 2, 0])
    assert matrix.against_rest(1) == (1, 1, 3, 3)
    assert matrix.majority_against_rest(1) == (0, 2, 0, 6)
    assert matrix.commonest_mistake == (2, 1)
    assert matrix.weakest(METRICS["recall"]) == 2
    assert matrix_of([3, 0, 0, 1]).commonest_mistake is None


def test_an_empty_matrix_is_refused():
    with pytest.raises(InputError, match="Every count is 0"):
        matrix_of([0, 0, 0, 0])


def test_a_grid_is_cut_from_its_corner_and_a_bad_one_falls_back():
    assert square_counts(range(1, 10), 2, [7]) == [1, 2, 4, 5]
    assert square_counts([1, 2, 3], 2, [4, 3, 2, 1]) == [4, 3, 2, 1]
    assert square_counts(None, 2, [4, 3, 2, 1]) == [4, 3, 2, 1]
