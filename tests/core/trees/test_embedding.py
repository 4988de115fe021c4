import numpy as np
import pytest
from sklearn.ensemble import RandomTreesEmbedding
from sklearn.linear_model import RidgeClassifier

from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.trees.embedding import DEPTH, PENALTY, TREES, embed
from core.trees.scaling import fit_scaling

GRID = Grid((-2, 2), (-2, 2), side=12)


@pytest.mark.parametrize("count", [0, 1, 7, TREES])
def test_each_count_equals_a_refitted_embedding_and_ridge_classifier(count):
    plane = simulate_plane("three", size=90, noise=0.5, seed=2)
    found, (points, classes), (tests, truth) = embed(plane, GRID, seed=3), plane.train, plane.test
    known, tested, cells = map(fit_scaling(points), (points, tests, GRID.centres))
    if count:
        trees = RandomTreesEmbedding(count, max_depth=DEPTH, sparse_output=False, random_state=3)
        leaves = np.unique(
            trees.fit(known).apply(np.vstack([known, cells]))[:, -1], return_inverse=True
        )
        np.testing.assert_array_equal(found.leaves[count - 1], leaves[1][90:])
        known, tested, cells = map(trees.transform, (known, tested, cells))
    model = RidgeClassifier(alpha=PENALTY if count else 0).fit(known, classes)
    # The library codes the classes as ±1.
    np.testing.assert_allclose(
        2 * found.cells[count] - 1, model.decision_function(cells), atol=1e-5
    )
    assert found.columns[count] == known.shape[1]
    assert found.train_error[count] == pytest.approx(1 - model.score(known, classes))
    assert found.test_error[count] == pytest.approx(1 - model.score(tested, truth))
    np.testing.assert_array_equal(found.lead[count] > 0, model.predict(known) == found.commonest)


@pytest.mark.parametrize("seed", range(4))
def test_rings_become_linearly_separable(seed):
    found = embed(simulate_plane("rings", size=150, noise=0.15, seed=seed), GRID, seed=seed)
    assert found.train_error[0] > 0.3
    assert found.train_error[-1] == 0
    assert found.test_error[-1] < 0.03
