import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from core.errors import InputError
from core.neighbours.query import MOST_K, column_units, find_neighbours, k_stops

WEIGHTS = {False: "uniform", True: "distance"}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("weighted", WEIGHTS)
def test_one_query_gives_what_scikit_learn_gives_at_each_k(seed, weighted):
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(12, 90), 1 + seed % 3
    points, y = rng.normal(size=(rows, width)), rng.normal(size=rows)
    classes = rng.permutation(rows) % 3
    queries = np.vstack([rng.normal(size=(20, width)), points[:5]])
    ks = np.unique(rng.integers(1, rows // (1 + 3 * (seed % 2)) + 1, 4))
    found = find_neighbours(points, queries, ks[-1])
    shares = found.shares(classes, ks, weighted=weighted)
    means = found.averages(y[:, None], ks, weighted=weighted)[..., 0]
    for at, k in enumerate(ks):
        options = {"n_neighbors": k, "weights": WEIGHTS[weighted], "algorithm": "ball_tree"}
        voter = KNeighborsClassifier(**options).fit(points, classes)
        assert shares[at] == pytest.approx(voter.predict_proba(queries))
        averager = KNeighborsRegressor(**options).fit(points, y)
        assert means[at] == pytest.approx(averager.predict(queries))


def test_a_worked_vote_that_weights_overturn():
    found = find_neighbours(np.array([[1.0], [4], [-4]]), np.zeros((1, 1)), 3)
    classes, ks = np.array([0, 1, 1]), np.array([3])
    assert found.shares(classes, ks, weighted=False)[0, 0] == pytest.approx([1 / 3, 2 / 3])
    assert found.shares(classes, ks, weighted=True)[0, 0] == pytest.approx([2 / 3, 1 / 3])


def test_points_on_the_query_share_all_the_weight():
    found = find_neighbours(np.array([[0.0], [0], [1e-9]]), np.zeros((1, 1)), 3)
    assert found.weights(weighted=True).tolist() == [[1, 1, 0]]


@pytest.mark.parametrize(("count", "width"), [(100, 1), (100, 2), (400, 2)])
def test_a_sorted_table_does_not_decide_between_equal_distances(count, width):
    classes = np.arange(1000) // 500
    found = find_neighbours(np.zeros((1000, width)), np.ones((1, width)), count)
    assert classes[found.rows].mean() == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(("size", "offset"), [(1e90, 0), (1e-90, 0), (1, 1e9)])
def test_standardised_neighbours_ignore_unit_and_origin(size, offset):
    points = np.random.default_rng(0).normal(size=(60, 2))
    moved = points * [1, size] + offset
    found = find_neighbours(moved, moved, 5, units=column_units(moved, scaled=True))
    standard = points / points.std(axis=0, ddof=1)
    distances, rows = NearestNeighbors().fit(standard).kneighbors(standard)
    assert found.rows.tolist() == rows.tolist()
    assert found.distances == pytest.approx(distances, abs=1e-6)


def test_a_query_too_far_to_square_still_has_neighbours():
    points = np.arange(20.0)[:, None] * 1e-99
    found = find_neighbours(points, np.array([[1e99]]), 2, units=1e-99)
    assert np.isfinite(found.weights(weighted=True)).all()


def test_a_constant_column_keeps_its_unit():
    points = np.column_stack([np.full(3, 0.1), [1, 3, 5]])
    assert column_units(points, scaled=True).tolist() == [1, 2]
    assert column_units(points, scaled=False).tolist() == [1, 1]


def test_stops_run_from_one_to_all_rows_or_the_limit():
    assert k_stops(3).tolist() == [1, 2, 3]
    assert k_stops(10**6)[[0, -1]].tolist() == [1, MOST_K]


@pytest.mark.parametrize("k", [0, 4])
def test_an_impossible_k_is_refused(k):
    with pytest.raises(InputError, match="between 1 and the 3 training points"):
        find_neighbours(np.eye(3), np.eye(3), k)
