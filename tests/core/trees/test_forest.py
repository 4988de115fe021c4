from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from core.classification.plane import simulate_plane, take_plane
from core.data.samples import load_sample
from core.trees.forest import SIZES, count_votes, grow_forest, mean_correlation

WINE = load_sample("wine")
WIDE = take_plane(WINE, list(WINE.frame.columns[:-1]), "cultivar", seed=0)
PLANE = simulate_plane("three", size=40, noise=0.5, seed=0)
LIBRARY = {
    "bagging": RandomForestClassifier(max_features=None),
    "random": RandomForestClassifier(),
    "extra": ExtraTreesClassifier(bootstrap=True),
}


@pytest.mark.parametrize("method", LIBRARY)
@pytest.mark.parametrize("size", [25, 100])
def test_each_size_equals_the_library_forest_of_that_size(method, size):
    forest, at = grow_forest(WIDE, method=method, max_depth=3, seed=4), SIZES.index(size)
    vote, (points, classes), (tests, truth) = count_votes(WIDE, forest), WIDE.train, WIDE.test
    model = LIBRARY[method].set_params(n_estimators=size, max_depth=3, random_state=4)
    model.set_params(oob_score=True).fit(forest.scaling(points), classes)
    scaled, (shares, newest) = forest.scaling(tests), vote.maps(tests)
    np.testing.assert_allclose(shares[at], model.predict_proba(scaled))
    np.testing.assert_allclose(newest[at], model.estimators_[-1].predict_proba(scaled))
    assert vote.test_error[at] == pytest.approx(1 - model.score(scaled, truth))
    assert vote.oob_error[at] == pytest.approx(1 - model.oob_score_)
    lone = [1 - tree.score(scaled, truth) for tree in model.estimators_]
    assert vote.lone_error[at] == pytest.approx(np.mean(lone))


def test_a_forest_cuts_on_the_best_of_a_random_subset_not_on_a_random_column():
    points = np.random.default_rng(0).normal(size=(len(PLANE.points), 9))
    plane = replace(PLANE, points=points, classes=(points[:, 0] > 0).astype(int), levels=("A", "B"))
    forests = {method: grow_forest(plane, method=method, seed=0) for method in LIBRARY}
    roots = {m: np.mean([t.tree_.feature[0] == 0 for t in f.trees]) for m, f in forests.items()}
    assert roots["bagging"] == 1
    assert roots["random"] == pytest.approx(3 / 9, abs=0.1)  # a random column would give 1/9
    assert forests["random"].columns_tried == 3
    thresholds = {
        method: np.std([t.tree_.threshold[0] for t in forest.trees if t.tree_.feature[0] == 0])
        for method, forest in forests.items()
    }
    assert thresholds["extra"] > 5 * thresholds["random"]


def test_weighted_votes_equal_a_count_row_by_row_that_leaves_the_judged_row_out():
    forest = grow_forest(PLANE, method="random", seed=0)
    vote, (points, classes), (tests, truth) = (
        count_votes(PLANE, forest, weighted=True),
        PLANE.train,
        PLANE.test,
    )
    said, unseen = np.array(list(forest.ballots(points))).argmax(axis=2), forest.unseen

    def weight(tree, without=None):
        rows = [row for row in np.flatnonzero(unseen[tree]) if row != without]
        error = (np.sum(said[tree, rows] != classes[rows]) + 0.5) / (len(rows) + 1)
        return max(np.log((1 - error) / error) + np.log(2), 0.001)

    for size in (2, 7):
        at, wrong = SIZES.index(size), []
        for row in np.flatnonzero(unseen[:size].any(axis=0)):
            trees = np.flatnonzero(unseen[:size, row])
            tally = np.bincount(said[trees, row], [weight(tree, row) for tree in trees])
            wrong.append(tally.argmax() != classes[row])
        assert (vote.oob_rows[at], vote.oob_error[at]) == (len(wrong), np.mean(wrong))
        ballots = list(forest.ballots(tests))[:size]
        shares = np.average(ballots, axis=0, weights=[weight(tree) for tree in range(size)])
        np.testing.assert_allclose(vote.maps(tests)[0][at], shares)
        assert vote.test_error[at] == np.mean(shares.argmax(axis=1) != truth)


def test_the_test_rows_have_no_say_in_the_weights_or_the_out_of_bag_error():
    other = replace(PLANE, classes=np.where(PLANE.is_test, 0, PLANE.classes))
    ours, theirs = (
        count_votes(plane, grow_forest(plane, method="extra", seed=0), weighted=True)
        for plane in (PLANE, other)
    )
    np.testing.assert_array_equal(ours.weights, theirs.weights)
    np.testing.assert_array_equal(ours.oob_error, theirs.oob_error)


@pytest.mark.parametrize("seed", range(3))
def test_correlation_equals_the_mean_of_corrcoef_over_trees_that_vary(seed):
    rng = np.random.default_rng(seed)
    misses = rng.uniform(size=(8, 50)) < rng.uniform(size=50)
    misses[1] = False
    found = mean_correlation(misses)
    assert np.isnan(found[:2]).all()
    for size in range(3, 9):
        pairs = np.corrcoef(np.delete(misses[:size], 1, axis=0))[np.triu_indices(size - 1, 1)]
        assert found[size - 1] == pytest.approx(pairs.mean())


@pytest.mark.parametrize(("unit", "offset"), [(1e-12, 0), (1, 1e9), (1e90, 0)])
def test_units_and_offsets_that_float32_loses_change_nothing(unit, offset):
    plain, moved = (
        count_votes(plane, grow_forest(plane, method="extra", seed=0)).test_error
        for plane in (PLANE, replace(PLANE, points=PLANE.points * unit + offset))
    )
    np.testing.assert_array_equal(plain, moved)
