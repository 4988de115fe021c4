from itertools import pairwise

import numpy as np
import pytest
from sklearn.neighbors import KDTree

from core.neighbours.kd_tree import MOST_LEAVES, build_tree, search_tree


def case(seed):
    """Every third case is full of duplicates."""
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(1, 400), rng.integers(1, 5)
    points = rng.normal(size=(rows, width)).round(0 if seed % 3 == 0 else 12)
    query, units = 2 * rng.normal(size=width), rng.uniform(0.2, 5, width)
    k = rng.integers(1, min(rows, 10) + 1)
    root = build_tree(points, units=units)
    steps = search_tree(root, points, query, k, units=units)
    return points / units, query / units, k, root, steps


@pytest.mark.parametrize("seed", range(40))
def test_the_search_ends_at_scikit_learns_answer(seed):
    points, query, k, _, steps = case(seed)
    (distances,), (rows,) = KDTree(points).query(query[None], k)
    last = steps[-1]
    assert np.linalg.norm(points[last.nearest] - query, axis=1) == pytest.approx(distances)
    assert last.radius == pytest.approx(distances[-1])
    assert seed % 3 == 0 or last.nearest.tolist() == rows.tolist()


@pytest.mark.parametrize("seed", range(20))
def test_each_point_is_measured_or_rightly_skipped_and_the_circle_only_shrinks(seed):
    points, query, _, _, steps = case(seed)
    for before, step in pairwise(steps):
        assert step.radius <= before.radius
        count = len(step.cell.rows)
        assert step.measured - before.measured == count * (step.action == "measure")
        if step.action == "skip":
            distances = np.linalg.norm(points[step.cell.rows] - query, axis=1)
            assert distances.min() >= step.radius - 1e-12
    met = [row for step in steps if step.action in ("measure", "skip") for row in step.cell.rows]
    assert sorted(met) == list(range(len(points)))
    assert steps[-1].measured + steps[-1].skipped == len(points)


def test_a_worked_search_backs_up_across_a_cut():
    points, units = np.r_[0:10, 10.5:20][:, None], np.ones(1)  # cuts at 4.5, 9.75 and 15
    steps = search_tree(build_tree(points, units=units), points, np.array([9.6]), 2, units=units)
    actions = "start descend descend measure skip reopen measure skip finish"
    assert [step.action for step in steps] == actions.split()
    assert [steps[at].radius for at in (2, 3, 6)] == pytest.approx([np.inf, 1.6, 0.9])


def test_boxes_hold_their_points_and_a_large_tree_keeps_few_leaves():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    root = build_tree(points, units=np.array([1, 0.1]))
    assert np.isinf(root.halves[0].high).tolist() == [True, False]
    for cell in root:
        assert ((cell.low <= points[cell.rows]) & (points[cell.rows] <= cell.high)).all()
    leaves = [cell for cell in root if not cell.halves]
    assert len(leaves) == MOST_LEAVES
    assert all(b.first == a.first + len(a.rows) for a, b in pairwise(leaves))
