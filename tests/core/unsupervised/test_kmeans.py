import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from core.data.dataset import Dataset, Kind
from core.data.samples import load_sample
from core.errors import InputError
from core.unsupervised import cluster_table, kmeans

CORNERS = np.array([[-5.0, -5], [-5, 5], [5, -5], [5, 5]])


def numbers(**columns):
    return Dataset(pd.DataFrame(columns), dict.fromkeys(columns, Kind.NUMBER))


@given(st.integers(0, 999), st.integers(1, 8), st.integers(1, 4))
def test_half_steps_never_raise_the_inertia_and_end_at_the_librarys_answer(seed, k, width):
    points = np.random.default_rng(seed).normal(size=(80, width))
    start = kmeans.random_start(points, k, seed=seed)
    steps = kmeans.run_kmeans(points, start)
    assert (np.diff(steps.inertias) <= 1e-9).all()
    assert steps.converged
    assert steps.switched[[0, -1]].tolist() == [80, 0]
    assert not steps.switched[1::2].any()
    np.testing.assert_array_equal(steps.centres[1::2], steps.centres[2::2])
    assume(not any(steps.empty))  # the library moves a centre that has no points
    theirs = KMeans(k, init=start, n_init=1, tol=0).fit(points)
    np.testing.assert_allclose(steps.centres[-1], theirs.cluster_centers_, atol=1e-9)
    np.testing.assert_array_equal(steps.clusters[-1], theirs.labels_)
    assert steps.inertias[-1] == pytest.approx(theirs.inertia_)


def test_a_centre_without_points_stays_where_it_is():
    steps = kmeans.run_kmeans(CORNERS, np.array([[1.0, 1], [99, 99]]))
    assert steps.centres[-1].tolist() == [[0, 0], [99, 99]]
    assert steps.empty == [1, 1, 1]
    assert steps.is_stuck(kmeans.best_clustering(CORNERS, 2).inertia)


def test_a_run_that_is_cut_short_says_so():
    points = np.arange(100.0)[:, None]
    steps = kmeans.run_kmeans(points, points[:3], most_rounds=2)
    assert (len(steps.inertias), steps.converged, steps.is_stuck(0)) == (5, False, False)


def test_a_random_start_takes_different_points_or_is_refused():
    points = np.repeat(CORNERS, 50, axis=0)
    assert sorted(kmeans.random_start(points, 4, seed=0).tolist()) == CORNERS.tolist()
    with pytest.raises(InputError, match="5 different points, and there are 4"):
        kmeans.random_start(points, 5, seed=0)


@pytest.mark.parametrize("k", [2, 3, 4])
def test_the_elbow_is_at_the_number_of_blobs(k):
    elbow = kmeans.find_elbow(make_blobs(200, centers=CORNERS[:k], random_state=0)[0])
    assert (elbow.k, elbow.sharp) == (k, True)
    np.testing.assert_allclose(np.cumprod(1 - elbow.cuts), elbow.left[1:])
    # Past the elbow, a new cluster takes a new number and leaves the others theirs.
    assert np.abs(elbow.fits[k].centres[:k] - elbow.fits[k - 1].centres).max() < 2


@pytest.mark.parametrize("width", [2, 10])
def test_one_cloud_has_no_sharp_elbow(width):
    assert not kmeans.find_elbow(np.random.default_rng(0).normal(size=(300, width))).sharp


def test_few_different_points_limit_k():
    elbow = kmeans.find_elbow(np.repeat(CORNERS, 5, axis=0))
    assert elbow.left == pytest.approx([1, 0.5, 0.25, 0])
    assert elbow.k == 4


def test_the_columns_to_start_with_are_measurements():
    names = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    assert cluster_table.likely_features(load_sample("penguins")) == names


def test_units_and_offsets_do_not_count_once_standardised():
    x, y = make_blobs(100, centers=CORNERS, random_state=0)[0].T
    plain, odd = (
        cluster_table.take_cloud(data, ["x", "y"], standardize=True)
        for data in (numbers(x=x, y=y), numbers(x=x * 1e-50, y=y + 1e9))
    )
    np.testing.assert_allclose(odd.points, plain.points, atol=1e-6)
    np.testing.assert_allclose(plain.flat(plain.points), np.column_stack([x, y]))


def test_every_complete_row_is_labelled_though_the_fit_is_on_a_sample():
    points, blobs = make_blobs(6000, centers=CORNERS[:2] * 3, random_state=0)
    points[7, 0] = np.nan
    data = numbers(x=points[:, 0], Cluster=points[:, 1])
    cloud = cluster_table.take_cloud(data, ["x", "Cluster"], standardize=False)
    assert "5,000 of the 5,999 rows" in str(cloud.notices[-1])
    fit = kmeans.best_clustering(cloud.points, 2)
    clusters = cluster_table.clustered_table(data, cloud, fit.centres, "Cluster")["Cluster (2)"]
    assert np.flatnonzero(clusters.isna()).tolist() == [7]
    assert np.count_nonzero(pd.crosstab(clusters, blobs)) == 2
    centres = cluster_table.centres_table(cloud, fit, ["Cluster", "Size"])
    assert centres["Size"].sum() == 5000
    np.testing.assert_allclose(
        centres[["x", "Cluster"]], data.frame.groupby(clusters).mean(), atol=0.05
    )
