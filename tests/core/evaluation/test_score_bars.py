import numpy as np
import pytest

from core.evaluation.roc import analyse_scores
from core.evaluation.score_bars import score_bars
from tests.scored import bells


def test_bars_equal_numpy_s_histogram():
    found = bells(5000, 1000)
    bars = score_bars(found)
    for counts, rows in [(bars.positives, found.is_positive), (bars.negatives, ~found.is_positive)]:
        expected, _ = np.histogram(found.scores[rows], bins=40, range=found.extent)
        np.testing.assert_array_equal(counts[::-1], expected)
    assert not bars.gathered


def test_a_few_different_scores_get_a_bar_each_that_starts_at_the_score():
    bars = score_bars(analyse_scores([1, 1, 0, 0, 0], [5, 3, 3, 1, 1], positive=1))
    assert bars.low.tolist() == [5, 3, 1]
    assert bars.lengths.tolist() == [[1, 1, 0], [0, 0.5, 1]]


def test_one_far_score_is_counted_but_does_not_squash_the_rest():
    found = bells(5000, 1000)
    bars = score_bars(analyse_scores(found.is_positive, [1e9, *found.scores[1:]], positive=True))
    assert bars.gathered
    assert bars.extent[1] < 5
    assert (bars.positives.sum(), bars.negatives.sum()) == (1000, 4000)


def test_rare_positives_far_from_the_negatives_stay_in_view():
    assert score_bars(bells(5000, 5, gap=100)).extent[1] == pytest.approx(100, abs=3)
