import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.regression.points import simulate_points
from core.trees import depths, routes
from core.trees.instability import regrow
from core.trees.tree import grow_tree, midway

PLANE = simulate_plane("three", size=500, noise=0.5, seed=1)
LIMITS = [(-3, 3), (-3, 3)]


def answers(tree, points):
    return tree.answer[tree.walk(points)]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_each_depth_equals_a_tree_refitted_to_that_depth(criterion):
    study = depths.study_classes(PLANE, criterion=criterion, least_leaf=20)
    assert study.train_error[0] == pytest.approx(1 - 167 / 500)
    for depth in range(1, study.tree.deepest + 1):
        model = DecisionTreeClassifier(criterion=criterion, max_depth=depth, min_samples_leaf=20)
        model.set_params(random_state=0).fit(*PLANE.train)
        assert study.train_error[depth] == pytest.approx(1 - model.score(*PLANE.train))
        assert study.test_error[depth] == pytest.approx(1 - model.score(*PLANE.test))
        assert study.leaves[depth] == model.get_n_leaves()


def test_each_staircase_equals_a_regression_tree_refitted_to_that_depth():
    points = simulate_points("wave", size=80, noise=0.3, seed=0)
    (x, y), (tests, truth), study = points.train, points.test, depths.study_curve(points)
    for depth in range(1, study.tree.deepest + 1):
        predicted = (
            DecisionTreeRegressor(max_depth=depth).fit(x[:, None], y).predict(tests[:, None])
        )
        corners = depths.staircase(study.tree, 0, 1, depth)
        np.testing.assert_allclose(np.interp(tests, *corners.T), predicted)
        assert study.test_error[depth] == pytest.approx(np.mean((predicted - truth) ** 2))
    assert study.train_error[-1] == 0


@pytest.mark.parametrize(("unit", "offset"), [(1e-12, 0), (1, 1e9), (1e90, 0)])
def test_units_and_offsets_that_float32_loses_change_nothing(unit, offset):
    (points, classes), tests = PLANE.train, PLANE.test[0]
    plain = grow_tree(points, classes, criterion="gini")
    moved = grow_tree(points * unit + offset, classes, criterion="gini")
    np.testing.assert_array_equal(answers(moved, tests * unit + offset), answers(plain, tests))
    x, y = points[:, :1], points[:, 1]
    plain, moved = (
        grow_tree(x, target, criterion="squared_error", max_depth=3)
        for target in (y, y * unit + offset)
    )
    np.testing.assert_allclose((moved.answer - offset) / unit, plain.answer, atol=1e-5)


def test_a_value_halfway_goes_left_and_neighbouring_floats_are_parted():
    tenths = np.arange(1, 200)
    assert (tenths / 10 <= midway((tenths - 1) / 10, (tenths + 1) / 10)).all()
    low = np.array([1 + 2.0**-52])
    assert low <= midway(low, np.nextafter(low, 2)) < np.nextafter(low, 2)


@pytest.mark.parametrize("seed", range(5))
def test_the_boxes_of_each_depth_tile_the_plane_and_hold_their_rows(seed):
    rng = np.random.default_rng(seed)
    points, classes = rng.integers(-8, 9, (60, 2)) / 3, rng.integers(0, 3, 60)
    tree = grow_tree(points, classes, criterion="gini")
    boxes = tree.boxes(LIMITS)
    for depth, nodes in enumerate(tree.walk(points)):
        ends = tree.ends(depth)
        assert np.ptp(boxes[ends], axis=2).prod(axis=1).sum() == pytest.approx(36)
        assert ((boxes[nodes, :, 0] < points) & (points <= boxes[nodes, :, 1])).all()
        np.testing.assert_array_equal(np.bincount(nodes)[np.flatnonzero(ends)], tree.rows[ends])
        assert len(tree.cuts(LIMITS, depth)) == ends.sum() - 1
        assert tree.levels_within(2 * ends.sum() - 1) == depth


def test_a_class_that_is_absent_does_not_shift_the_others():
    tree = grow_tree(np.array([[0.0], [1.0]]), np.array([0, 2]), criterion="gini")
    assert answers(tree, np.array([[5.0]]))[-1].tolist() == [2]


def test_a_route_equals_the_decision_path():
    tree = grow_tree(*PLANE.train, criterion="gini", max_depth=3)
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(*PLANE.train)
    for point in PLANE.test[0][:20]:
        path = model.decision_path([point]).indices
        assert routes.route(tree, point, 9).tolist() == path.tolist()
        assert routes.route(tree, point, 1).tolist() == path[:2].tolist()
    row = routes.find_row(PLANE, routes.telling_row(PLANE, tree, 9))
    assert PLANE.is_test[row]
    assert len(routes.route(tree, PLANE.points[row], 9)) == 4


def test_the_nearest_point_is_the_one_that_looks_nearest():
    assert routes.nearest(np.array([[0.5, 0], [0, 20]]), [0, 0], [(0, 1), (0, 1000)]) == 1


def test_a_depth_is_blamed_only_for_a_gap_that_is_material_and_beyond_luck():
    def findings(*wrong):
        return depths.judge((np.arange(200) < np.array(wrong)[:, None]).astype(float))

    assert findings(100, 20, 21, 23, 40) == ("underfits", "fits", "fits", "unclear", "overfits")
    assert findings(100, 99, 130) == ("no pattern", "no pattern", "overfits")
    assert findings(100, 94) == ("no pattern", "no pattern")
    assert findings(0, 0) == ("no pattern", "no pattern")


def test_a_long_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(depths, "MOST_ROWS", 150)
    study = depths.study_curve(simulate_points("wave", size=200, noise=0.3, seed=0))
    assert "150 of the 300 rows" in str(study.notices[0])
    assert study.tree.rows[0] < 150


def test_each_regrown_tree_equals_one_fitted_without_its_dropped_rows():
    grid = Grid(*LIMITS, side=20)
    regrown = regrow(PLANE, grid, percent=5, depth=2, seed=0)
    assert [len(set(rows)) for rows in regrown.dropped] == [0] + [25] * 20
    models = [
        DecisionTreeClassifier(max_depth=2, random_state=0).fit(
            *(np.delete(part, rows, axis=0) for part in PLANE.train)
        )
        for rows in regrown.dropped
    ]
    for at, model in enumerate(models):
        cells, tests = (
            model.predict(points) != models[0].predict(points)
            for points in (grid.centres, PLANE.test[0])
        )
        assert (regrown.map_changed[at], regrown.tests_changed[at]) == (cells.mean(), tests.sum())
        assert regrown.test_error[at] == pytest.approx(1 - model.score(*PLANE.test))
