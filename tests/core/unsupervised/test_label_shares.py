from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading

from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.unsupervised import label_shares
from core.unsupervised.label_shares import reveal_order, study_labels

GRID = Grid((-2, 2), (-2, 2), 10)


@pytest.mark.parametrize("count", [3, 10, 60])
def test_scores_are_where_the_librarys_label_spreading_converges(count):
    points, classes = simulate_plane("three", size=60, noise=0.4, seed=0).train
    order = reveal_order(classes, seed=0)
    points, classes = points[order], classes[order]
    graph = label_shares.link_neighbours(points, 5)
    ours = label_shares.spread_labels(graph, classes, np.array([count]))[0]
    theirs = LabelSpreading(lambda *_: graph.toarray(), alpha=0.99, max_iter=9999, tol=1e-10)
    theirs.fit(points, np.where(np.arange(60) < count, classes, -1))
    np.testing.assert_allclose(
        ours / ours.sum(axis=1)[:, None], theirs.label_distributions_, atol=1e-7
    )


@given(st.lists(st.integers(1, 40), min_size=2, max_size=5), st.integers(0, 99))
def test_labels_come_one_of_each_class_and_then_in_proportion(sizes, seed):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    order = reveal_order(classes, seed=seed)
    assert sorted(order) == list(range(len(classes)))
    assert len(set(classes[order[: len(sizes)]])) == len(sizes)
    seen = np.cumsum(np.eye(len(sizes))[classes[order]], axis=0)
    assert (((seen - 1) / sizes).max(axis=1) <= (seen / sizes).min(axis=1)).all()


def test_the_supervised_learner_is_one_nearest_neighbour_refitted_at_each_stop():
    plane = simulate_plane("spirals", size=100, noise=0.2, seed=1)
    study, scaler = study_labels(plane, GRID, seed=0), StandardScaler().fit(plane.train[0])
    assert study.counts[[0, -1]].tolist() == [100, 2]
    for stop, count in enumerate(study.counts):
        known = scaler.transform(study.points[:count]), study.classes[:count]
        model = make_pipeline(scaler, KNeighborsClassifier(1).fit(*known))
        np.testing.assert_array_equal(study.supervised.maps[stop], model.predict(GRID.centres))
        assert study.supervised.accuracy[stop] == model.score(*plane.test)
    np.testing.assert_array_equal(study.spreading.maps[0], study.supervised.maps[0])


def test_test_rows_change_no_map():
    plane = simulate_plane("moons", size=100, noise=0.2, seed=0)
    moved = replace(
        plane,
        points=np.where(plane.is_test[:, None], plane.points * [50, 1], plane.points),
        classes=np.where(plane.is_test, 0, plane.classes),
    )
    first, second = (study_labels(each, GRID, seed=0) for each in (plane, moved))
    for name in ("supervised", "spreading", "clustering"):
        np.testing.assert_array_equal(getattr(first, name).maps, getattr(second, name).maps)


def test_a_clump_that_no_label_reaches_copies_the_nearest_label():
    study = study_labels(simulate_plane("corners", size=100, noise=0.05, seed=0), GRID, seed=0)
    assert study.spreading.accuracy[-1] == study.supervised.accuracy[-1] < 0.8


def test_clusters_are_scored_under_their_best_names():
    study = study_labels(simulate_plane("three", size=90, noise=0.05, seed=0), GRID, seed=0)
    assert study.clustering.accuracy.tolist() == [1]
    np.testing.assert_allclose(np.hypot(*study.centres.T), 0.6, atol=0.05)
