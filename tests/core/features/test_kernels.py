import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.features import kernels, lifting
from core.features.lifting import Decisions

GRID = Grid((-3, 3), (-2, 2.5), side=12)


def separable(points, classes):
    signs = 1 - 2 * classes[:, None]
    rows = signs * np.column_stack([points, np.ones(len(points))])
    return linprog(np.zeros(4), rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(3))
def test_the_rings_part_when_a_linear_programme_says_they_can(seed):
    plane = simulate_plane("rings", size=150, noise=0.1, seed=seed)
    lift, train = lifting.lift_points(plane, GRID), ~plane.is_test
    possible = [
        separable(np.column_stack([plane.points, height])[train], plane.classes[train])
        for height in lift.heights
    ]
    first = possible.index(True)
    assert lifting.LIFTS[first] > 1
    assert (lift.decided.train[:first] < 1).all()
    assert (lift.decided.train[first + 1 :] == 1).all()


def test_the_drawn_plane_is_the_one_that_is_scored():
    plane = simulate_plane("moons", size=80, noise=0.3, seed=1)
    lift = lifting.lift_points(plane, GRID)
    for height, weights, score in zip(lift.heights, lift.weights, lift.decided.test, strict=True):
        sides = np.column_stack([plane.points, height]) @ weights[:3] + weights[3]
        assert np.mean(((sides > 0) == plane.classes)[plane.is_test]) == score


@given(st.integers(0, 999))
def test_a_cut_lies_in_its_plane_and_goes_once_round_its_hull(seed):
    normal, box = np.random.default_rng(seed).normal(size=3), ((0, 1), (-2, 2), (0, 9))
    weights = np.append(normal, -normal @ [0.4, 0.5, 3])
    corners = lifting.cut_box(weights, box)
    np.testing.assert_allclose(corners @ normal + weights[3], 0, atol=1e-12)
    x, y = corners[:, :2].T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert area == pytest.approx(ConvexHull(corners[:, :2]).volume)
    assert not np.ptp(lifting.cut_box(np.append(normal, 1e3), box), axis=0).any()


@pytest.mark.parametrize("shape", ["moons", "spirals"])
def test_each_width_equals_a_scaled_rbf_pipeline_fitted_on_the_training_rows(shape):
    plane = simulate_plane(shape, size=100, noise=0.25, seed=2)
    study = kernels.sweep_widths(plane, GRID)
    for stop, width in enumerate(kernels.WIDTHS):
        svm = make_pipeline(StandardScaler(), SVC(C=10, gamma=0.5 / width**2)).fit(*plane.train)
        assert study.decided.test[stop] == svm.score(*plane.test)
        assert study.supports[stop] == svm[-1].n_support_.sum()
        lean = 2 * study.decided.shares[stop, :, 1] - 1
        np.testing.assert_allclose(lean, svm.decision_function(GRID.centres).clip(-1, 1), atol=5e-3)


@given(st.integers(0, 999), st.sampled_from([0.7, 1, 3]))
def test_the_features_dot_products_tend_to_the_gaussian_kernel(seed, width):
    points = np.random.default_rng(seed).uniform(-1, 1, (6, 2))
    features = kernels.series_features(points, width, 30)
    kernel = rbf_kernel(points, gamma=0.5 / width**2)
    np.testing.assert_allclose(features @ features.T, kernel, atol=1e-12)
    np.testing.assert_array_equal(features[:, :6], kernels.series_features(points, width, 2))


def test_the_boundary_tends_to_the_kernels():
    study = kernels.sweep_degrees(simulate_plane("spirals", size=100, noise=0.1, seed=0), GRID, 1)
    assert (np.diff(study.gaps) < 0).all()
    assert study.gaps[-1] < 1e-6
    assert study.agreement[0] < 0.8
    assert study.agreement[-1] == 1


def test_a_width_is_blamed_only_beyond_chance():
    test = np.array([0.6, 0.88, 0.9, 0.7])
    scores = Decisions(test, test, 0.5, np.empty(0))
    assert kernels.diagnose(scores, 200) == ["narrow", "good", "good", "wide"]
    assert set(kernels.diagnose(scores, 2)) == {"no pattern"}
