"""The simulator, the two-coefficient picture, the solver's steps and the comparison."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet

from core.errors import InputError
from core.regression.coordinate_descent import MOST_STEPS, record_descent
from core.regression.penalty_comparison import compare_penalties
from core.regression.penalty_shapes import likely_pair, penalty_shapes, telling_lambda
from core.regression.penalty_study import recovery, split_design, study_penalty
from core.regression.sparse_truth import simulate_design


def simulated(**changes):
    usual = {"rows": 50, "features": 6, "relevant": 3, "noise": 1.0, "twins": None, "seed": 0}
    return simulate_design(**usual | changes)


def standard(design):
    X = design.numbers
    return (X - X.mean(0)) / X.std(0), design.y - design.y.mean()


def test_simulated_rows_follow_their_truth():
    design = simulated(rows=20_000, twins=0.9, noise=0.5)
    assert design.truth.tolist() == [1.5, 1.5, -2, 1.5, 0, 0]
    assert np.std(design.y - design.numbers @ design.truth) == pytest.approx(0.5, abs=0.01)
    assert np.corrcoef(design.numbers.T)[0, 1:3] == pytest.approx([0.9, 0], abs=0.02)


def test_more_rows_and_features_keep_the_earlier_ones():
    small, large = simulated(), simulated(rows=60, features=9)
    np.testing.assert_array_equal(large.numbers[:50, :6], small.numbers)
    assert large.y[:50] == pytest.approx(small.y)


def test_recovery_counts_true_and_false_features():
    study = study_penalty(split_design(simulated()), l1_share=1, lambdas=[1e4, 25, 1e-4])
    found, false, real = recovery(study)
    assert (found.tolist(), false.tolist(), real) == ([0, 3, 3], [0, 0, 3], 3)


@given(st.sampled_from([0, 0.4, 1]), st.sampled_from([-0.8, 0, 0.99]), st.integers(0, 99))
def test_the_contour_touches_the_budget_at_the_fit_and_does_not_enter_it(share, twins, seed):
    design = simulated(features=3, twins=twins, seed=seed)
    study = study_penalty(split_design(design, folds=2), l1_share=share, lambdas=[300, 30, 3])
    shapes, (Z, y) = penalty_shapes(study, (1, 0)), standard(design)

    def error(points):
        return ((points @ Z[:, [1, 0]].T - y) ** 2).sum(axis=-1)

    def cost(points):
        return share * abs(points).sum(axis=-1) + (1 - share) * (points**2).sum(axis=-1)

    assert shapes.unpenalised == pytest.approx(np.linalg.lstsq(Z[:, [1, 0]], y)[0])
    for fit, budget, contour in zip(
        shapes.path.weights, shapes.budgets, shapes.contours, strict=True
    ):
        assert error(contour) == pytest.approx(error(fit))
        assert cost(budget) == pytest.approx(cost(fit))
        assert contour[0] == pytest.approx(fit, abs=1e-9)
        assert cost(contour).min() >= cost(fit) - 1e-6
        assert error(budget).min() >= error(fit) - 1e-6


def test_the_picture_opens_on_a_corner_of_a_visible_diamond():
    study = study_penalty(split_design(simulated()), l1_share=1)
    shapes = penalty_shapes(study, likely_pair(study))
    fit = shapes.path.weights[study.stop(telling_lambda(shapes))]
    assert fit[1] == 0
    assert abs(fit[0]) > abs(shapes.unpenalised[0]) / 3


def test_exact_twins_are_refused_as_a_pair_and_never_offered():
    study = study_penalty(split_design(simulated(twins=1, relevant=1)), l1_share=0)
    assert set(likely_pair(study)) != {0, 1}
    with pytest.raises(InputError, match="repeats the other"):
        penalty_shapes(study, (0, 1))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("share", [0.3, 1])
def test_each_pass_equals_a_pass_of_scikit_learn(share, standardize):
    design = simulated(twins=0.8)
    whole = split_design(design, standardize=standardize).whole
    descent = record_descent(whole, np.arange(6), l1_share=share, value=8)
    Z, y = standard(design)
    units = 1 if standardize else design.numbers.std(0)
    for passes in (1, 2, 3):
        model = ElasticNet(8 * (2 - share) / 50, l1_ratio=share / (2 - share), max_iter=passes)
        wanted = model.set_params(tol=0).fit(Z * units, y).coef_ * units
        assert descent.weights[6 * passes - 1] == pytest.approx(wanted)


@given(st.sampled_from([0, 0.4, 1]), st.sampled_from([0.5, 10, 1e4]), st.integers(0, 99))
def test_the_cost_falls_to_the_exact_answer_and_steps_lie_on_the_rule(share, value, seed):
    design = simulated(seed=seed)
    descent = record_descent(split_design(design).whole, np.arange(6), l1_share=share, value=value)
    Z, y = standard(design)
    theta = descent.weights
    sizes = share * abs(theta).sum(1) + (1 - share) * (theta**2).sum(1)
    assert descent.costs == pytest.approx(((theta @ Z.T - y) ** 2).sum(1) / 2 + value * sizes)
    assert (np.diff(descent.excess) <= 1e-9).all()
    assert descent.settled
    assert theta[-1] == pytest.approx(descent.exact, abs=1e-3 * abs(descent.exact).max())
    drawn = [np.interp(w, x, y) for w, x, y in zip(descent.wishes, *descent.rule(9), strict=True)]
    assert drawn == pytest.approx(descent.results)


def test_near_twins_do_not_settle_within_the_steps_shown():
    whole = split_design(simulated(twins=0.999)).whole
    descent = record_descent(whole, np.arange(6), l1_share=0, value=0.01)
    assert (descent.settled, len(descent.turns)) == (False, MOST_STEPS)


def test_compared_penalties_spend_about_the_same_budget():
    split = split_design(simulated(twins=0.999))
    studies = [study_penalty(split, l1_share=share) for share in (1, 0.5, 0)]
    comparison = compare_penalties(studies, most_features=5)
    most = abs(studies[0].path.standardised).sum(1).max()
    for study, stops in zip(studies, comparison.stops, strict=True):
        spent = 100 * abs(study.path.standardised[stops]).sum(1) / most
        assert spent == pytest.approx(comparison.budgets, abs=4)
    assert comparison.twins.features == (0, 1)
    assert comparison.twins_kept(comparison.twins)[:, comparison.chosen].tolist() == [1, 2, 2]
