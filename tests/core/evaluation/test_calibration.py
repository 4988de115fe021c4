import numpy as np
import pytest
from hypothesis import given
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from core.errors import InputError
from core.evaluation.calibration import BOLDNESS, calibrate
from core.evaluation.roc import analyse_scores
from core.evaluation.scores import simulate_scores
from tests.scored import small

AS_GIVEN = BOLDNESS.index(1)


def simulated(size, seed=0, share=0.3):
    return simulate_scores([1.5], share=share, size=size, seed=seed)[0]


def test_with_even_classes_groups_and_gap_equal_scikit_learn():
    found = simulated(1000, share=0.5)
    study = calibrate(found, groups=10)
    observed, claimed = calibration_curve(
        found.is_positive, found.scores, n_bins=10, strategy="quantile"
    )
    np.testing.assert_allclose(study.observed[::-1], observed)
    np.testing.assert_allclose(study.claimed[AS_GIVEN, ::-1], claimed)
    assert study.gap[AS_GIVEN] == pytest.approx(np.abs(observed - claimed).mean())


@given(small())
def test_brier_equals_scikit_learn_with_the_odds_raised_to_the_boldness(found):
    study, scores = calibrate(found, groups=4, exact=2.2), found.scores
    for times in (1, 2.2):
        bold = scores**times / (scores**times + (1 - scores) ** times)
        brier = study.brier[study.boldness.tolist().index(times)]
        assert brier == pytest.approx(brier_score_loss(found.is_positive, bold))
    assert study.sizes.sum() == len(scores)


def test_tied_scores_stay_in_one_group_which_has_wilson_s_interval():
    found = analyse_scores([1] * 8 + [0] * 2, [0.8] * 10, positive=1)
    study = calibrate(found, groups=5)
    assert study.sizes.tolist() == [10]
    assert study.intervals[0] == pytest.approx([0.4902, 0.9433], abs=1e-4)


def test_true_probabilities_are_rarely_called_off_and_bold_ones_always():
    studies = [calibrate(simulated(1000, seed), groups=10) for seed in range(20)]
    assert sum(study.worst[AS_GIVEN] is not None for study in studies) <= 2
    assert all(study.worst[-1] is not None for study in studies)


def test_a_rare_class_is_spread_over_many_groups():
    study = calibrate(simulated(20_000, share=0.01), groups=10)
    assert (study.observed * study.sizes).max() <= 200 / 5
    assert study.sizes.sum() == 20_000


def test_scores_outside_0_to_1_are_refused():
    with pytest.raises(InputError, match="from -1 to 2"):
        calibrate(analyse_scores([1, 0], [2, -1], positive=1), groups=2)
