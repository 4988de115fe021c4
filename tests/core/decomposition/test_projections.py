import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.decomposition import clouds, projections
from core.decomposition.pca import fit_pca


def cloud(shape="pancake", seed=0, columns=3, standardize=False):
    X = clouds.simulate_cloud(shape, seed=seed).frame.to_numpy()[:, :columns]
    pca = fit_pca(X, standardize=standardize)
    return pca, pca.prepare(X)


@given(st.floats(1, 3), st.integers(0, 99), st.booleans())
def test_figures_at_any_stop_are_measured_from_the_moved_points(dimensions, seed, standardize):
    pca, Z = cloud(seed=seed, standardize=standardize)
    flat = projections.flatten(pca, Z, np.array([dimensions]))
    moved = flat.points[0]
    assert flat.kept[0] == pytest.approx(moved.var(axis=0).sum() / Z.var(axis=0).sum())
    assert flat.stick[0] == pytest.approx(np.sqrt(((moved - Z) ** 2).sum(axis=1).mean()), abs=1e-9)


def test_whole_stops_are_flat_and_their_sticks_stand_at_right_angles():
    pca, Z = cloud()
    points = projections.flatten(pca, Z, np.array([3.0, 2.0, 1.0])).points
    assert [np.linalg.matrix_rank(stop, tol=1e-9) for stop in points] == [3, 2, 1]
    assert_allclose(((Z - points) * points).sum(axis=2), 0, atol=1e-9)


@given(st.integers(0, 99))
def test_no_direction_beats_pc1(seed):
    pca, Z = cloud(seed=seed, columns=2)
    best = projections.line_angle(*pca.components[0])
    turning = projections.turn(pca, Z, np.append(np.arange(180.0), best))
    shadows = turning.shadows(np.arange(len(Z)))
    assert_allclose(turning.kept, shadows.var(axis=1).sum(axis=1) / Z.var(axis=0).sum())
    assert turning.score[-1] == pytest.approx(1)
    assert turning.score.max() <= 1 + 1e-12


def test_histograms_equal_numpys():
    along, edges = np.random.default_rng(0).uniform(-1, 1, (4, 50)), np.linspace(-1, 1, 8)
    along[0, :2] = -1, 1
    expected = [np.histogram(row, edges)[0] for row in along]
    assert_allclose(projections.histograms(along, edges), expected)


@pytest.mark.parametrize(
    ("shape", "first", "third"),
    [("pancake", 0.74, 0.05), ("cigar", 0.94, 0.02), ("ball", 0.38, 0.29), ("horseshoe", 0.7, 0)],
)
def test_each_cloud_has_the_shape_of_its_name(shape, first, third):
    pca, Z = cloud(shape)
    assert len(Z) == clouds.POINTS
    assert pca.shares[[0, 2]] == pytest.approx([first, third], abs=0.06)


def test_the_first_view_shows_the_plane_neither_edge_on_nor_face_on():
    pca, _ = cloud()
    assert 0.3 < abs(projections.viewpoint(pca) @ pca.components[2]) < 0.7
