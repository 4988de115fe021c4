import numpy as np
import pytest
from scipy.stats import norm

from core.errors import InputError
from core.evaluation.scores import TWENTY, Listed, analyse_listed, listed_or_twenty, simulate_scores


def test_a_dragged_sample_snaps_stays_in_range_and_can_change_class():
    listed = Listed((0.9, 0.5, 0.1), (True, True, False))
    assert listed.moved(1, score=0.337, is_positive=False) == Listed((0.9, 0.34, 0.1), (1, 0, 0))
    assert listed.moved(2, score=1.04, is_positive=True) == Listed((0.9, 0.5, 1), (1, 1, 0))
    assert listed.moved(3, score=0.5, is_positive=True) == listed


def test_lists_that_do_not_fit_together_give_the_twenty():
    assert listed_or_twenty([0.1, 0.2], None) == listed_or_twenty([0.1, 0.2], [1, 2]) == TWENTY
    assert listed_or_twenty([0.1, 0.2], [0, 1]) == Listed((0.1, 0.2), (False, True))


def test_rounding_changes_the_auc_and_squaring_does_not():
    given, rounded, squared = analyse_listed(TWENTY)
    assert given.auc == squared.auc != rounded.auc
    assert rounded.scores[[3, 4, 17]].tolist() == [0.6, 0.5, 0.4]  # from 0.55, 0.54 and 0.35


def test_a_list_that_is_too_long_is_refused():
    with pytest.raises(InputError, match="up to 100 samples, not 102"):
        analyse_listed(Listed((0.5,) * 102, (True, False) * 51))


def test_simulated_aucs_are_those_of_two_bell_curves():
    found = simulate_scores([0, 1, 2], share=0.2, size=50_000, seed=0)
    expected = norm.cdf(np.array([0, 1, 2]) / np.sqrt(2))
    assert [model.auc for model in found] == pytest.approx(expected, abs=0.01)
    assert found[1].share == 0.2


def test_a_rival_leaves_the_first_model_alone_and_a_rare_class_keeps_one_sample():
    alone, paired = (simulate_scores(g, share=0.01, size=20, seed=3)[0] for g in ([1], [1, 2]))
    np.testing.assert_array_equal(alone.scores, paired.scores)
    assert alone.positives == 1
