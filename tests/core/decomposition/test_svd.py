import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from sklearn.decomposition import PCA, TruncatedSVD

from core.data.dataset import Dataset, Kind
from core.data.samples import load_sample
from core.decomposition import svd_ratings, svd_table
from core.decomposition.svd import decompose, denoise
from core.decomposition.svd_plane import eigen_moves, singular_moves
from core.decomposition.svd_ratings import SHRINKAGE, fill_ratings, fit_rounds, ratings_from
from core.errors import InputError

sides, seeds = st.integers(2, 15), st.integers(0, 999)
squares = st.lists(st.integers(-20, 20), min_size=4, max_size=4).filter(any)


@given(sides, sides, seeds)
def test_copies_errors_and_counts_equal_those_of_scikit_learns_truncation(rows, columns, seed):
    A = np.random.default_rng(seed).normal(size=(rows, columns))
    svd, k = decompose(A), 1 + seed % (min(A.shape) - 1)
    theirs = TruncatedSVD(k, algorithm="arpack", random_state=0)
    scores = theirs.fit_transform(A)
    copy = theirs.inverse_transform(scores)
    assert_allclose(svd.rebuilt(k), copy, atol=1e-8)
    assert svd.errors[k] == pytest.approx(np.linalg.norm(A - copy) / np.linalg.norm(A))
    assert svd.stored[k] == scores.size + k + theirs.components_.size


@given(sides, sides, seeds)
def test_denoising_errors_equal_the_distance_of_each_copy(rows, columns, seed):
    clean = np.random.default_rng(seed).normal(size=(rows, columns))
    result = denoise(clean, noise=0.5, seed=seed + 1)
    misses = [np.linalg.norm(result.noisy.rebuilt(k) - clean) for k in range(min(clean.shape) + 1)]
    assert_allclose(result.errors * np.linalg.norm(clean), misses)


def test_the_best_rank_is_the_true_one_and_without_noise_none_helps():
    rng = np.random.default_rng(1)
    clean = rng.normal(size=(80, 4)) @ rng.normal(size=(4, 60))
    noisy, quiet = (denoise(clean, noise=noise, seed=0) for noise in (0.5, 0))
    assert (decompose(clean).rank, noisy.best, noisy.helps, quiet.helps) == (4, 4, True, False)


@pytest.mark.parametrize("cell", [0, np.nan, np.inf, 1e300])
def test_a_matrix_without_usable_numbers_is_refused(cell):
    with pytest.raises(InputError):
        decompose(np.full((2, 2), cell))


def test_squared_singular_values_are_pcas_eigenvalues_only_after_centring():
    wine = load_sample("wine")
    matrix = svd_table.table_matrix(wine, wine.names(Kind.NUMBER))
    centred, raw = (svd_table.beside_pca(matrix, centred=on) for on in (True, False))
    X = wine.frame[list(matrix.names)]
    assert_allclose(centred.squared, PCA().fit(X / X.std()).explained_variance_)
    assert all(map(centred.agrees, range(13)))
    assert_allclose(raw.singular, np.linalg.svdvals(X / X.std()))
    assert not raw.agrees(0)


def test_a_large_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(svd_table, "MOST_CELLS", 100)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(51, 2)), columns=["a", "b"])
    matrix = svd_table.table_matrix(Dataset(frame, dict.fromkeys(frame, Kind.NUMBER)), ["a", "b"])
    assert len(matrix.values) == 50
    assert "50 of the 51" in str(matrix.notices[0])


@given(squares)
def test_two_true_rotations_and_a_stretch_make_any_matrix(cells):
    A = np.reshape(cells, (2, 2)) / 4
    moves = singular_moves(A)
    assert_allclose([moves.at(0), moves.at(3)], [np.eye(2), A], atol=1e-12)
    assert_allclose(moves.stretch**2, np.linalg.eigvalsh(A.T @ A)[::-1], atol=1e-12)
    for turn in (moves.at(0.4), moves.first, moves.last):
        assert_allclose(turn.T @ turn, np.eye(2), atol=1e-12)
        assert np.linalg.det(turn) > 0


@given(squares)
def test_eigenvectors_exist_as_the_exact_discriminant_says_and_make_the_matrix(cells):
    (a, b, c, d), A = cells, np.reshape(cells, (2, 2)) / 10
    assume(b or c or a != d)
    moves, discriminant = eigen_moves(A), (a - d) ** 2 + 4 * b * c
    if discriminant <= 0:
        assert moves == ("none kept" if discriminant else "one kept")
        return
    assert_allclose(moves.at(3), A, atol=1e-10)
    assert_allclose(A @ moves.directions, moves.directions * moves.stretch, atol=1e-10)
    assert (moves.between == pytest.approx(90)) == (b == c)
    assert np.linalg.det(moves.at(0.5)) > 0.99


def test_a_repeated_eigenvalue_is_enough_only_for_a_plain_scaling():
    assert eigen_moves(np.array([[0.7, 0.1], [-0.1, 0.9]])) == "one kept"
    assert eigen_moves(-2 * np.eye(2)).stretch.tolist() == [-2, -2]


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_the_rounds_end_at_the_penalised_factorisation_of_the_known_ratings(rank):
    ratings = ratings_from(None)
    mean = np.nanmean(ratings)

    def table(flat):
        viewers, films = np.split(flat.reshape(-1, rank), [len(ratings)])
        return mean + viewers @ films.T

    def loss(flat):
        return np.nansum((table(flat) - ratings) ** 2) + SHRINKAGE * flat @ flat

    best = minimize(loss, np.random.default_rng(0).normal(size=13 * rank) / 10)
    *_, fit = fit_rounds(ratings, rank)
    assert_allclose(fit, table(best.x), atol=0.01)


def test_the_hidden_error_equals_refitting_without_each_rating():
    ratings, misses = ratings_from(None), []
    for place in map(tuple, np.argwhere(~np.isnan(ratings))):
        rest = ratings.copy()
        rest[place] = np.nan
        *_, fit = fit_rounds(rest, 1)
        misses.append(np.array([fit[place].clip(1, 5), np.nanmean(rest)]) - ratings[place])
    filling = fill_ratings(ratings, rank=1)
    expected = np.sqrt(np.mean(np.square(misses), axis=0))
    assert_allclose([filling.hidden_error, filling.mean_error], expected, atol=1e-3)


def test_a_viewer_without_ratings_gets_no_guess_and_an_empty_table_is_refused():
    ratings = ratings_from(None)
    ratings[2] = np.nan
    assert np.isnan(fill_ratings(ratings, rank=1).fits).sum(axis=2)[-1].tolist() == [
        0,
        0,
        6,
        0,
        0,
        0,
        0,
    ]
    with pytest.raises(InputError, match="at least 3"):
        fill_ratings(ratings_from([5, 4] + [0] * 40), rank=1)


def test_cells_that_do_not_fit_the_table_give_the_example():
    assert_allclose(np.nan_to_num(ratings_from([1, 2])), svd_ratings.EXAMPLE)
