import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.stats import multivariate_normal, zscore
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import FactorAnalysis

from core.decomposition import factor_em, factors
from core.decomposition.factor_count import parallel_analysis
from core.decomposition.factor_rotation import simplicity, turning, varimax
from core.decomposition.factors import LEAST_UNIQUENESS, Factors, fit_factors, most_factors
from core.decomposition.pca import fit_pca
from core.errors import InputError

seeds = st.integers(0, 999)


def table(count, seed, rows=400, columns=12):
    rng = np.random.default_rng(seed)
    loadings = np.eye(count)[np.arange(columns) % count] + rng.uniform(-0.3, 0.3, (columns, count))
    noise = rng.normal(size=(rows, columns)) * rng.uniform(0.6, 1.5, columns)
    return rng.normal(size=(rows, count)) @ loadings.T + noise


def converged(X, count):
    return FactorAnalysis(count, tol=1e-9, max_iter=20_000, svd_method="lapack").fit(zscore(X))


@settings(max_examples=12)
@given(st.integers(1, 3), seeds)
def test_the_search_and_em_both_reach_the_converged_fit_of_scikit_learn(count, seed):
    X = table(count, seed)
    ours, theirs = fit_factors(X, n_factors=count), converged(X, count)
    climb = factor_em.climb(ours, seed=seed)
    assert (climb.settled, climb.shortfall) == (True, 0)
    for model in (ours, climb.models[-1]):
        assert model.log_likelihood == pytest.approx(theirs.score(zscore(X)), abs=1e-6)
        assert_allclose(model.uniquenesses, theirs.noise_variance_, atol=2e-3)
    signs = np.sign(ours.loadings.T @ theirs.components_.T).round()
    order = np.argsort(-(theirs.components_**2).sum(axis=1))
    scores = theirs.transform(zscore(X))[:, order] * signs[np.arange(count), order]
    assert_allclose(zscore(X) @ ours.weights, scores, atol=5e-3)


@given(st.integers(1, 3), seeds)
def test_no_em_step_lowers_the_likelihood_even_with_twin_columns(count, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(15, 6))
    X[:, 1] = X[:, 0]
    models = [Factors(np.corrcoef(X.T), rng.normal(size=(6, count)), np.ones(6))]
    for _ in range(80):
        models.append(factor_em.em_step(models[-1]))
    assert np.diff([model.log_likelihood for model in models]).min() > -1e-10


@given(seeds)
def test_the_likelihood_and_an_em_step_equal_the_sums_over_rows(seed):
    rng, Z = np.random.default_rng(seed), zscore(table(2, seed, rows=30))
    loadings, noise = rng.normal(size=(12, 2)), rng.uniform(0.2, 1, 12)
    model, covariance = (
        Factors(Z.T @ Z / 30, loadings, noise),
        loadings @ loadings.T + np.diag(noise),
    )
    assert model.log_likelihood == pytest.approx(
        multivariate_normal(cov=covariance).logpdf(Z).mean()
    )
    gain = loadings.T @ np.linalg.inv(covariance)
    z, doubt = Z @ gain.T, np.eye(2) - gain @ loadings
    new = Z.T @ z @ np.linalg.inv(z.T @ z + 30 * doubt)
    left = ((Z - z @ new.T) ** 2).mean(axis=0) + np.diag(new @ doubt @ new.T)
    assert_allclose(factor_em.em_step(model).loadings, new, atol=1e-10)
    assert_allclose(factor_em.em_step(model).uniquenesses, left)


def test_em_admits_to_running_out_of_steps(monkeypatch):
    monkeypatch.setattr(factor_em, "MOST_STEPS", 2)
    climb = factor_em.climb(fit_factors(table(1, 0), n_factors=1), seed=0)
    assert (len(climb.models), climb.settled, climb.shortfall > 0) == (3, False, True)


@given(st.integers(1, 6), seeds)
def test_the_gradient_equals_finite_differences(count, seed):
    correlation = np.corrcoef(table(2, seed).T)
    logs = np.random.default_rng(seed).uniform(-2, 0, 12)
    slopes = approx_fprime(logs, lambda at: factors._misfit(at, correlation, count)[0], 1e-7)
    assert_allclose(factors._misfit(logs, correlation, count)[1], slopes, atol=1e-4)


def test_units_do_not_matter_where_the_library_stalls_on_them():
    X = load_wine().data
    ours = fit_factors(X * np.logspace(-20, 20, 13), n_factors=3).uniquenesses
    assert_allclose(ours, converged(X, 3).noise_variance_, atol=1e-3)
    assert np.abs(FactorAnalysis(3).fit(X).noise_variance_ / X.var(axis=0) - ours).max() > 0.05


def test_several_starts_find_a_higher_peak_than_the_usual_one():
    correlation = np.corrcoef(load_breast_cancer().data.T)
    one, usual, many = (
        factors.fit_correlations(correlation, 5, **starts).log_likelihood
        for starts in ({"starts": 1}, {}, {"starts": 30})
    )
    assert one + 0.05 < usual == pytest.approx(many)


def test_three_columns_are_fitted_exactly_by_spearmans_formula():
    fit = fit_factors(table(1, 3, columns=3), n_factors=1)
    r = fit.correlation
    assert fit.loadings[0, 0] ** 2 == pytest.approx(r[0, 1] * r[0, 2] / r[1, 2], abs=1e-6)
    assert fit.typical_leftover < 1e-6


def test_twin_columns_stop_at_the_least_uniqueness():
    X = table(1, 0)
    fit = fit_factors(np.c_[X, X[:, 0]], n_factors=1)
    assert_allclose(fit.uniquenesses[[0, -1]], LEAST_UNIQUENESS)


@pytest.mark.parametrize("columns", range(3, 40))
def test_the_most_factors_leave_no_more_unknowns_than_covariances(columns):
    def spare(k):
        return columns * (columns + 1) / 2 - (columns * k + columns - k * (k - 1) / 2)

    assert spare(most_factors(columns)) >= 0 > spare(most_factors(columns) + 1)


@pytest.mark.parametrize(
    ("X", "count", "message"),
    [
        (table(1, 0, columns=4), 2, "identify 1 to 1"),
        (table(1, 0), 0, "and not 0"),
        (table(1, 0, columns=2), 1, "3 to 100 columns"),
        (table(1, 0, columns=101), 1, "3 to 100 columns"),
        (table(1, 0, rows=12), 1, "at least 13 complete rows"),
        (np.c_[table(1, 0), np.ones(400)], 1, "never varies"),
    ],
)
def test_what_cannot_be_fitted_is_refused(X, count, message):
    with pytest.raises(InputError, match=message):
        fit_factors(X, n_factors=count)


def test_incomplete_rows_are_left_out_and_counted():
    X = table(1, 0)
    X[0, 0] = np.nan
    fit = fit_factors(X, n_factors=1)
    assert "1 of 400" in str(fit.notices[0])
    assert_allclose(fit.loadings, fit_factors(X[1:], n_factors=1).loadings)


def classic_varimax(loadings):
    """The usual algorithm, by repeated SVD."""
    turn = np.eye(loadings.shape[1])
    for _ in range(2000):
        now = loadings @ turn
        u, _, vt = np.linalg.svd(loadings.T @ (now**3 - now * (now**2).mean(axis=0)))
        turn = u @ vt
    return loadings @ turn


def test_varimax_is_kaiser_normalised_which_the_librarys_is_not():
    fit = fit_factors(load_wine().data, n_factors=3)
    lengths = np.linalg.norm(fit.loadings, axis=1, keepdims=True)
    ours = np.sort(np.abs(varimax(fit).loadings))
    assert_allclose(
        ours, np.sort(np.abs(classic_varimax(fit.loadings / lengths) * lengths)), atol=1e-6
    )
    assert np.abs(ours - np.sort(np.abs(classic_varimax(fit.loadings)))).max() > 0.02


def test_varimax_leaves_a_start_that_is_balanced_on_the_worst_angle():
    loadings = np.array([[0.6, 0.6], [0.6, -0.6]] * 3)
    assert simplicity(varimax(Factors(np.eye(6), loadings, np.ones(6))).loadings) == pytest.approx(
        1
    )


@settings(max_examples=15)
@given(st.integers(2, 4), seeds)
def test_turning_runs_from_unrotated_to_varimax_and_changes_no_prediction(count, seed):
    start = fit_factors(table(count, seed), n_factors=count)
    end = varimax(start)
    models = turning(start, end, np.linspace(0, 1, 6))
    assert_allclose(np.abs(models[0].loadings), np.abs(start.loadings), atol=1e-9)
    assert_allclose(models[-1].loadings, end.loadings, atol=1e-9)
    for model in models:
        assert_allclose(model.leftover, start.leftover, atol=1e-9)
        assert simplicity(model.loadings) <= simplicity(end.loadings) + 1e-9


def test_chance_equals_that_of_random_tables_drawn_row_by_row():
    tables = np.random.default_rng(1).normal(size=(600, 40, 12))
    eigenvalues = [np.linalg.eigvalsh(np.corrcoef(rows.T))[::-1] for rows in tables]
    chance = parallel_analysis(fit_pca(tables[0], standardize=True), seed=0).chance
    assert_allclose(chance, np.percentile(eigenvalues, 95, axis=0), rtol=0.06)


@given(st.integers(1, 3), seeds)
def test_parallel_analysis_finds_the_true_count(count, seed):
    pca = fit_pca(table(count, seed, rows=1000), standardize=True)
    assert parallel_analysis(pca, seed=0).suggested == count
