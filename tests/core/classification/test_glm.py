import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor

from core.classification import glm
from core.classification.glm_study import (
    FAMILIES,
    Outcomes,
    count_columns,
    simulate_outcomes,
    study_links,
    take_outcomes,
)
from core.data.tables import read_table
from core.errors import InputError
from tests import tables

LIBRARY = {
    "linear": LinearRegression(),
    "logistic": LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky"),
    "poisson": PoissonRegressor(alpha=0, tol=1e-12, solver="newton-cholesky"),
}
LOG_DENSITIES = {
    "linear": stats.norm.logpdf,
    "logistic": stats.bernoulli.logpmf,
    "poisson": stats.poisson.logpmf,
}


def posed(name, seed):
    outcomes = simulate_outcomes(slope=0.7, seed=seed)
    X = np.column_stack([outcomes.x, np.random.default_rng(seed + 99).normal(5, 3, 150)])
    return X, glm.fit_scaling(X).design(X), outcomes.ys[name]


def table(**columns):
    return read_table(tables.csv(pd.DataFrame(columns)), "a.csv")


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("penalty", [0, 2.5])
def test_the_gradient_equals_finite_differences(name, penalty):
    for seed in range(5):
        _, design, y = posed(name, seed)
        weights = np.random.default_rng(seed).normal(size=3)
        slope = approx_fprime(
            weights, lambda w, d=design, y=y: glm.objective(FAMILIES[name], d, y, w, penalty)
        )
        assert glm.gradient(FAMILIES[name], design, y, weights, penalty) == pytest.approx(
            slope, rel=1e-5, abs=1e-4
        )


@pytest.mark.parametrize("name", FAMILIES)
def test_the_loss_is_minus_the_log_likelihood_but_for_a_constant(name):
    family, y = FAMILIES[name], posed(name, 0)[2]
    sums = [family.loss(z, y) + LOG_DENSITIES[name](y, family.mean(z)) for z in (-1.0, 2.0)]
    assert sums[0] == pytest.approx(sums[1])


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("seed", range(4))
def test_newton_ends_at_scikit_learns_answer(name, seed):
    X, design, y = posed(name, seed)
    run, model = glm.newton(FAMILIES[name], design, y), LIBRARY[name].fit(X, y)
    expected = np.append(model.intercept_, model.coef_)
    assert glm.fit_scaling(X).in_units(run.weights[-1]) == pytest.approx(expected, abs=1e-7)
    assert not run.endless


def test_newton_recovers_from_a_start_that_would_overflow():
    _, design, y = posed("poisson", 0)
    far = glm.newton(glm.POISSON, design, y, start=np.array([-12.0, 0, 0]))
    assert far.weights[-1] == pytest.approx(glm.newton(glm.POISSON, design, y).weights[-1])


def test_each_link_recovers_the_true_slope_as_a_sum_or_a_factor():
    study = study_links(simulate_outcomes(slope=0.5, seed=0, size=50_000))
    effects = [fit.effect for fit in study.fits.values()]
    assert effects == pytest.approx([0.5, np.exp(0.5), np.exp(0.5)], rel=0.02)
    assert (study.unit, study.notices) == (1, ())


def test_an_effect_is_for_a_round_step_in_the_units_of_x():
    plain = simulate_outcomes(slope=0.5, seed=0)
    ours, far = study_links(plain), study_links(Outcomes(1e9 + 1000 * plain.x, plain.ys))
    assert far.unit == 1000
    for name, fit in far.fits.items():
        assert fit.effect == pytest.approx(ours.fits[name].effect)
        assert fit.means == pytest.approx(ours.fits[name].means)


@pytest.mark.parametrize("name", FAMILIES)
def test_each_spread_is_centred_on_the_prediction(name):
    fit = study_links(simulate_outcomes(slope=1, seed=0)).fits[name]
    centres = np.average(fit.values, weights=fit.chances, axis=1)
    assert centres == pytest.approx(fit.means, rel=0.01)


def test_an_endless_slope_has_no_effect_and_wide_counts_are_reported():
    x = np.repeat([0.0, 1.0], 10)
    study = study_links(Outcomes(x, {"logistic": x, "poisson": x * np.arange(20) ** 2}))
    assert [fit.effect for fit in study.fits.values()] == [None, None]
    assert "times the variance" in str(study.notices[0])


def test_counts_are_whole_not_negative_and_neither_flags_nor_years():
    data = table(
        year=[2001, 2002, 2003] * 40,
        flag=[0, 1] * 60,
        signed=[-1, 0, 1] * 40,
        late=[1, 2] * 59 + [3, 0.5],
        visits=[0, 1, 4, None] * 30,
        calls=[90, 100, 110] * 40,
    )
    assert count_columns(data, list(data.frame)) == ["visits", "calls"]


def test_outcomes_keep_the_complete_rows_and_name_a_column_that_is_then_constant():
    x = [None, *np.linspace(0.5, 9, 11)]
    data = table(x=x, kind=["a", "b", "c", None] * 3, y=[9] + [1] * 11)
    outcomes = take_outcomes(data, "x", {"logistic": "kind"}, positive="b")
    assert outcomes.ys["logistic"].tolist() == [1, 0, 0, 1, 0, 0, 1, 0]
    assert "4 of 12" in str(outcomes.notices[0])
    with pytest.raises(InputError, match="y never changes"):
        take_outcomes(data, "x", {"linear": "y"}, positive="b")
