import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn.decomposition import PCA, FastICA
from sklearn.preprocessing import scale

from core.decomposition import ica
from core.decomposition.ica import separate
from core.decomposition.ica_scores import amari_index
from core.decomposition.ica_shape import lagged_correlation
from core.decomposition.ica_solvers import SOLVERS, TURN_TOLERANCE
from core.decomposition.whitening import whiten
from core.errors import InputError
from core.sound import signals

MIXING = np.array([[1, 0.6, 0.3], [0.5, 1, 0.4], [0.2, 0.7, 1]])
every_solver = pytest.mark.parametrize("method", SOLVERS)


def peaked(rows=4000, seed=0):
    return np.random.default_rng(seed).laplace(size=(rows, 3))


def amari(sources, method, seed=0):
    found = separate(scale(sources) @ MIXING.T, method=method, seed=seed)
    return amari_index(found.unmixing @ MIXING)


def test_whitening_is_pca_of_the_standardised_channels():
    mixed = peaked() @ MIXING.T * [1, 1e4, 1e-3] + 50
    whitening, white = whiten(mixed)
    expected = PCA(whiten=True, svd_solver="full").fit_transform(scale(mixed))
    assert pytest.approx(expected, abs=1e-8) == white.T
    assert (whitening.colouring @ white).T + whitening.mean == pytest.approx(mixed)


def test_whitening_leaves_signals_uncorrelated_but_not_separated():
    whitening, white = whiten(peaked() @ MIXING.T)
    assert np.cov(white) == pytest.approx(np.eye(3), abs=1e-12)
    assert amari_index(whitening.matrix @ MIXING) > 0.4


def test_fastica_takes_the_same_steps_as_scikit_learn():
    mixed = peaked() @ MIXING.T
    found = separate(mixed, method="fastica", seed=3)
    whitening, white = whiten(mixed)
    start = found.steps[0] @ whitening.colouring
    usual = FastICA(whiten=False, w_init=start, tol=TURN_TOLERANCE).fit(white.T)
    assert found.iterations == usual.n_iter_
    assert np.abs(found.sources) == pytest.approx(np.abs(usual.transform(white.T)), abs=1e-9)


@pytest.mark.parametrize(
    ("method", "log_density"),
    [("sigmoid", stats.logistic.logpdf), ("extended", lambda y: -(y**2) / 2 - np.log(np.cosh(y)))],
)
def test_the_likelihood_solvers_reach_the_maximum_that_scipy_finds(method, log_density):
    mixed = scale(peaked(1500) @ MIXING.T)

    def cost(flat):
        w = flat.reshape(3, 3)
        return -log_density(mixed @ w.T).sum(axis=1).mean() - np.log(abs(np.linalg.det(w)))

    best = optimize.minimize(cost, np.linalg.inv(MIXING).ravel()).x.reshape(3, 3)
    found = separate(mixed, method=method, seed=0)
    assert amari_index(found.unmixing @ np.linalg.inv(best)) < 1e-3


@given(st.integers(0, 10_000), st.sampled_from(list(SOLVERS)), st.integers(2, 5))
def test_peaked_sources_come_back_through_any_mix_units_and_offset(seed, method, count):
    rng = np.random.default_rng(seed)
    sources = rng.laplace(size=(3000, count))
    mixed = (sources @ rng.normal(size=(count, count)) + 1e3) * 10.0 ** rng.integers(-8, 8, count)
    found = separate(mixed, method=method, seed=seed)
    assert np.abs(np.corrcoef(sources.T, found.sources.T)[:count, count:]).max(axis=1).min() > 0.98
    assert (mixed - mixed.mean(axis=0)) @ found.unmixing.T == pytest.approx(found.sources, abs=1e-6)
    assert found.sources.std(axis=0, ddof=1) == pytest.approx(1, abs=1e-6)
    assert found.notices == ()


@every_solver
def test_the_voices_come_back_with_correlation_above_0_999(method):
    voices = signals.voices()
    found = separate(voices @ MIXING.T, method=method, seed=0).sources
    assert np.abs(np.corrcoef(voices.T, found.T)[:3, 3:]).max(axis=1).min() > 0.999


def test_the_sigmoid_rule_fails_on_sine_square_and_sawtooth_and_the_others_do_not():
    waves = signals.waves()
    assert amari(waves, "sigmoid") == pytest.approx(0.69, abs=0.02)
    assert max(amari(waves, "extended"), amari(waves, "fastica")) < 0.01
    assert separate(waves @ MIXING.T, method="sigmoid", seed=0).doubts[0] == "flat"


@pytest.mark.parametrize("method", ["extended", "fastica"])
def test_peaked_flat_and_one_gaussian_source_can_share_a_mix(method):
    rng = np.random.default_rng(1)
    sources = np.c_[rng.laplace(size=8000), rng.uniform(size=8000), rng.normal(size=8000)]
    assert amari(sources, method) < 0.04
    assert separate(sources @ MIXING.T, method=method, seed=0).doubts == ()


@every_solver
@pytest.mark.parametrize("seed", range(4))
def test_gaussian_sources_are_called_inseparable(method, seed):
    mixed = np.random.default_rng(seed).normal(size=(2000, 3)) @ MIXING.T
    found = separate(mixed, method=method, seed=0)
    assert ica.DOUBTS["gaussian"] in found.notices


def test_sources_that_swell_together_are_called_dependent():
    rng = np.random.default_rng(0)
    together = rng.normal(size=(20_000, 3)) * rng.exponential(size=(20_000, 1))
    assert "dependent" in separate(together, method="extended", seed=0).doubts


def test_running_out_of_iterations_is_reported(monkeypatch):
    monkeypatch.setattr(ica, "MOST_ITERATIONS", 1)
    found = separate(peaked() @ MIXING.T, method="fastica", seed=0)
    assert (found.converged, found.iterations, found.doubts[0]) == (False, 1, "unsettled")


def test_without_a_seed_the_first_guess_is_the_channels():
    found = separate(peaked() @ MIXING.T, method="fastica", seed=None)
    assert found.steps[0] * found.whitening.spread == pytest.approx(np.eye(3))


def test_a_channel_that_adds_nothing_costs_an_output_and_is_reported():
    two = peaked()[:, :2]
    found = separate(np.c_[two[:, 0], two[:, 0], two.sum(axis=1)], method="sigmoid", seed=None)
    assert np.abs(np.corrcoef(two.T, found.sources.T)[:2, 2:]).max(axis=1).min() > 0.99
    assert "3 channels give 2 outputs" in str(found.notices[0])


@pytest.mark.parametrize(
    ("mixed", "message"),
    [
        (peaked()[:, [0, 0]] * [1, -3], "copies of one signal"),
        (peaked() * [1, 0, 1] + 0.1, "Channel 2 never changes"),
        (peaked()[:, :1], "two channels or more"),
        (peaked()[:, 0], "two channels or more"),
        (peaked(29), "at least 30 complete rows"),
        (np.r_[peaked(), [[0, np.nan, 0]]], "missing or infinite"),
        (peaked() * 1e200, "too large or too small"),
        ([["a", "b"]], "not numbers"),
    ],
)
def test_input_that_cannot_be_separated_is_refused(mixed, message):
    with pytest.raises(InputError, match=message):
        separate(mixed, method="fastica", seed=0)


def test_an_unknown_solver_is_told_the_known_ones():
    with pytest.raises(InputError, match="fastica, extended, sigmoid"):
        separate(peaked(), method="jade", seed=0)


@given(st.integers(0, 10_000))
def test_the_shape_of_any_blend_equals_that_measured_on_its_samples(seed):
    mixed = peaked(300, seed) @ MIXING.T
    weights = np.random.default_rng(seed).normal(size=(2, 3))
    shape = separate(mixed, method="extended", seed=0).describe(weights)
    outputs = scale(mixed @ weights.T).T
    assert shape.kurtosis == pytest.approx(stats.kurtosis(outputs, axis=1))
    assert shape.correlation == pytest.approx(abs(np.corrcoef(outputs)[0, 1]))
    assert shape.dependence == pytest.approx(abs(np.corrcoef(outputs**2)[0, 1]))


@pytest.mark.parametrize("shift", [-9, 9])
def test_lagged_correlation_finds_a_shifted_copy_within_its_reach_only(shift):
    one = peaked()[:, 0]
    pair = np.c_[one, np.roll(one, shift)]
    assert lagged_correlation(pair, lags=9) > 0.99
    assert lagged_correlation(pair, lags=8) < 0.06
