import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from core.decomposition.pca import MOST_COMPONENTS, fit_pca
from core.errors import InputError


def table(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns)) + 5


@given(st.integers(3, 30), st.integers(1, 30), st.integers(0, 99), st.booleans(), st.booleans())
def test_equals_the_svd_of_scikit_learn_tall_or_wide(rows, columns, seed, standardize, uneven):
    X = table(rows, columns, seed)
    X[:, 0] *= 1000 if uneven else 1
    Z = X / X.std(axis=0, ddof=1) if standardize else X
    ours, theirs = fit_pca(X, standardize=standardize), PCA(svd_solver="full").fit(Z)
    rank = min(rows - 1, columns)
    assert ours.rank == rank
    assert_allclose(ours.eigenvalues[:rank], theirs.explained_variance_[:rank], rtol=1e-5)
    overlap = (ours.components[:rank] * theirs.components_[:rank]).sum(axis=1)
    assert_allclose(np.abs(overlap), 1, atol=1e-6)
    assert_allclose(ours.components.max(axis=1), np.abs(ours.components).max(axis=1))


@given(st.integers(4, 20), st.integers(2, 12), st.integers(0, 99), st.booleans())
def test_shares_and_errors_are_those_of_the_rebuilt_table(rows, columns, seed, standardize):
    X = table(rows, columns, seed)
    pca = fit_pca(X, standardize=standardize)
    Z = pca.prepare(X)
    for k in range(1, pca.rank + 1):
        missed = Z - pca.prepare(pca.rebuild(X, k))
        assert_allclose(pca.scores(X, k).var(axis=0, ddof=1), pca.eigenvalues[:k], rtol=1e-6)
        assert pca.errors[k] == pytest.approx(np.sqrt(np.mean(missed**2)), abs=1e-7)
        assert pca.kept[k] == pytest.approx(1 - (missed**2).sum() / (Z**2).sum())
        rebuilt = 1 - missed.var(axis=0) / Z.var(axis=0)
        assert_allclose(pca.column_shares(slice(None))[k - 1], rebuilt, atol=1e-7)


def test_wine_is_all_proline_until_it_is_standardised():
    X = load_wine().data
    assert fit_pca(X, standardize=False).shares[0] == pytest.approx(0.998, abs=5e-4)
    assert fit_pca(X, standardize=True).shares[0] == pytest.approx(0.362, abs=5e-4)


def test_standardised_eigenvalues_sum_to_the_columns_without_the_scalers_inflation():
    X = table(10, 4)
    pca = fit_pca(X, standardize=True)
    assert pca.total == pytest.approx(4)
    inflated = PCA().fit(StandardScaler().fit_transform(X)).explained_variance_
    assert_allclose(inflated, pca.eigenvalues * 10 / 9)


@pytest.mark.parametrize("shape", [(70_000, 3), (6, 9)])
def test_a_large_offset_changes_nothing(shape):
    X = table(*shape)
    near, far = (fit_pca(X + shift, standardize=False) for shift in (0, 1e8))
    assert_allclose(far.eigenvalues, near.eigenvalues, rtol=1e-6)
    assert near.total == pytest.approx(X.var(axis=0, ddof=1).sum())
    assert_allclose(near.mean, X.mean(axis=0))


def test_a_small_column_is_not_lost_beside_a_huge_one():
    X = table(200, 3) * [0.01, 1e7, 1]
    singular = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    assert_allclose(fit_pca(X, standardize=False).eigenvalues, singular**2 / 199, rtol=1e-6)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("rows", [3, 50])
def test_a_constant_column_has_no_weight_and_is_reported(rows, standardize):
    X = table(rows, 3)
    pca = fit_pca(np.column_stack([X, np.full(rows, 0.1)]), standardize=standardize)
    without = fit_pca(X, standardize=standardize)
    assert_allclose(pca.eigenvalues[: pca.rank], without.eigenvalues[: without.rank])
    assert_allclose(pca.components[: pca.rank, 3], 0, atol=1e-12)
    assert np.isnan(pca.column_shares(slice(None))[:, 3]).all()
    assert "one value" in str(pca.notices[0])


@pytest.mark.parametrize("factor", [1, 1e6])
def test_a_copied_column_adds_no_component(factor):
    X = table(40, 2)
    pca = fit_pca(np.column_stack([X, factor * X[:, 0]]), standardize=False)
    assert (pca.rank, pca.eigenvalues[2], pca.needed(1)) == (2, 0, 2)


def test_the_first_of_two_equal_loadings_is_the_positive_one():
    for seed in range(10):
        assert (fit_pca(table(20, 2, seed), standardize=True).components[:, 0] > 0).all()


def test_a_target_that_is_met_exactly_is_met():
    pca = fit_pca([[3, 0], [-3, 0], [0, 1], [0, -1]], standardize=False)
    assert [pca.needed(target) for target in (0, 0.9, 0.91, 1)] == [1, 1, 2, 2]


def test_incomplete_rows_are_left_out_and_reported():
    X = table(30, 3)
    X[4, 0], X[7, 2] = np.nan, np.inf
    pca = fit_pca(X, standardize=True)
    clean = fit_pca(np.delete(X, [4, 7], axis=0), standardize=True)
    assert_allclose(pca.eigenvalues, clean.eigenvalues)
    assert "2 of 30" in str(pca.notices[0])


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([1, 2, 3], "table of numbers"),
        ([["a", "b"], ["c", "d"]], "not numbers"),
        ([[1, 2]], "at least 2 complete rows"),
        ([[1, np.nan], [np.nan, 2], [3, 4]], "there are 1"),
        (np.full((5, 2), 0.1), "None of these columns varies"),
        (table(9, 2) * 1e300, "too large or too small"),
        (table(9, 2) * 1e-300, "too large or too small"),
        (np.broadcast_to(0.0, (MOST_COMPONENTS + 1,) * 2), "Choose fewer"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, cause):
    with pytest.raises(InputError, match=cause):
        fit_pca(X, standardize=True)
