import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline

from core.validation.leak import cross_validate, simulate_leak


@pytest.mark.parametrize(("seed", "kept"), [(0, 1), (1, 7), (2, 50)])
def test_both_ways_equal_scikit_learns(seed, kept):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(43, 120)) * rng.uniform(0.5, 2, 120)
    heads, fold_of = rng.uniform(size=43) < 0.5, np.arange(43) % 5
    choose, model, folds = SelectKBest(k=kept), NearestCentroid(), PredefinedSplit(fold_of)
    expected = {
        True: cross_val_predict(model, choose.fit_transform(X, heads), heads, cv=folds),
        False: cross_val_predict(make_pipeline(choose, model), X, heads, cv=folds),
    }
    for leak, predicted in expected.items():
        votes = cross_validate(X, heads, fold_of, leak=leak)
        assert np.array_equal(votes.margins[kept - 1] > 0, predicted)
        assert votes.accuracy[kept - 1] == pytest.approx(np.mean(predicted == heads))


def test_over_many_draws_only_the_leak_beats_chance():
    leaks = [simulate_leak(rows=60, columns=1000, seed=seed) for seed in range(30)]
    assert min(leak.before.accuracy[-1] for leak in leaks) > 0.85
    assert np.mean([leak.inside.accuracy for leak in leaks]) == pytest.approx(0.5, abs=0.04)
    assert np.mean([leak.new.accuracy for leak in leaks]) == pytest.approx(0.5, abs=0.01)


def test_the_band_holds_nineteen_of_twenty_blind_guessers():
    low, high = simulate_leak(rows=100, columns=10, seed=0).luck
    guessers = np.random.default_rng(0).binomial(100, 0.5, 20_000) / 100
    assert 0.95 <= np.mean((low <= guessers) & (guessers <= high)) < 0.975
