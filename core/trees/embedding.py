"""Totally random trees as new columns, and a linear classifier on them."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from sklearn.ensemble import RandomTreesEmbedding
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from ..arrays import FloatArray, IntArray
from ..classification.maps import Grid
from ..classification.plane import Plane
from .scaling import fit_scaling

TREES, DEPTH = 20, 4
PENALTY = 1.0  # on the sum of squared coefficients, beside the sum of squared errors


@dataclass(frozen=True, eq=False)
class Embedding:
    """An entry for 0 trees, where the classifier sees the two original columns, then 1, 2, …"""

    columns: IntArray
    cells: FloatArray  # (trees, cell of the grid, class): the classifier's scores
    commonest: int  # class
    lead: FloatArray  # (trees, training row): that class's score over the best other
    train_error: FloatArray
    test_error: FloatArray
    leaves: IntArray  # (tree, cell of the grid): each tree's leaves, numbered from 0


def embed(plane: Plane, grid: Grid, *, seed: int) -> Embedding:
    """A point becomes a 1 for its leaf in each tree, and a 0 for every other leaf.

    The classifier is least squares on a 0-or-1 column for each class, and the highest score wins.
    """
    train, classes = np.flatnonzero(~plane.is_test), plane.train[1]
    asked, targets = np.vstack([plane.points, grid.centres]), np.eye(len(plane.levels))[classes]
    scaled = fit_scaling(asked[train])(asked)
    trees = RandomTreesEmbedding(TREES, max_depth=DEPTH, random_state=seed).fit(scaled[train])
    codes, ends = trees.transform(scaled), np.cumsum([t.get_n_leaves() for t in trees.estimators_])
    known = codes[train]

    means, target_means = np.asarray(known.mean(axis=0)).ravel(), targets.mean(axis=0)
    gram = (known.T @ known).toarray() - len(train) * np.outer(means, means)
    slopes = _nested_ridge(gram, known.T @ (targets - target_means), ends)
    plain = StandardScaler().fit(scaled[train].astype(float)).transform(scaled.astype(float))
    scores = np.array(
        [
            LinearRegression().fit(plain[train], targets).predict(plain),
            *(codes @ slope + (target_means - means @ slope) for slope in slopes),
        ]
    )
    rows, cells = np.split(scores, [len(plane.points)], axis=1)
    misses, commonest = rows.argmax(axis=2) != plane.classes, int(target_means.argmax())
    return Embedding(
        columns=np.r_[2, ends],
        cells=cells,
        commonest=commonest,
        lead=(rows[..., commonest] - np.delete(rows, commonest, axis=2).max(axis=2))[:, train],
        train_error=misses[:, train].mean(axis=1),
        test_error=misses[:, plane.is_test].mean(axis=1),
        leaves=codes.sorted_indices().indices.reshape(-1, TREES)[len(plane.points) :].T
        - np.r_[0, ends[:-1]][:, None],
    )


def _nested_ridge(gram: FloatArray, moments: FloatArray, ends: IntArray) -> FloatArray:
    """(end, column, class): ridge on the columns before each end, and 0 for the rest.

    The Cholesky factor of a leading block is the leading block of the whole factor.
    """
    factor = cholesky(gram + PENALTY * np.eye(len(gram)))
    halfway = solve_triangular(factor, moments, trans="T")
    cut_off = halfway[:, None] * (np.arange(len(gram))[:, None] < ends)[..., None]
    slopes = solve_triangular(factor, cut_off.reshape(len(gram), -1))
    return slopes.reshape(cut_off.shape).swapaxes(0, 1)
