"""The same points with fewer and fewer labels: supervised, semi-supervised, unsupervised.

Both learners with labels give a new point the class of the nearest point that has one. The
semi-supervised one first spreads the labels to the other points, so with every label they agree.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.linalg import splu
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import StandardScaler

from ..arrays import FloatArray, IntArray
from ..classification.maps import Grid
from ..classification.plane import Plane
from .kmeans import best_clustering, most_clusters, nearest

MOST_ROWS = 2000
LINKS = 7
ALPHA = 0.99  # how much of a point's score comes from its neighbours
_STOPS = 24


def reveal_order(classes: IntArray, *, seed: int) -> IntArray:
    """A random order that starts with one row of each class, and then keeps their proportions."""
    order = np.random.default_rng(seed).permutation(len(classes))
    turn = pd.Series(order).groupby(classes[order]).cumcount().to_numpy()
    return order[np.argsort(turn / np.bincount(classes)[classes[order]], kind="stable")]


def link_neighbours(points: FloatArray, links: int) -> sparse.csr_array:
    """(n, n): 1 where either of two points is among the other's `links` nearest."""
    graph = sparse.csr_array(kneighbors_graph(points, min(links, len(points) - 1)))
    return graph.maximum(graph.T)


def spread_labels(graph: sparse.csr_array, classes: IntArray, counts: IntArray) -> FloatArray:
    """(count, point, class): label spreading's scores when the first `count` points are labelled.

    They are the limit of F ← αSF + (1 − α)Y (Zhou and others 2004), so one factorisation of
    I − αS serves every count. A point that no label reaches scores 0 in every class.
    """
    shrink = sparse.diags_array(graph.sum(axis=1) ** -0.5)
    system = sparse.eye_array(len(classes)) - ALPHA * shrink @ graph @ shrink
    solve = splu(system.tocsc()).solve
    known, place = np.eye(classes.max() + 1)[classes], np.arange(len(classes))[:, None]
    return np.array([solve((1 - ALPHA) * known * (place < count)) for count in counts])


def nearest_labelled(asked: FloatArray, points: FloatArray, counts: IntArray) -> IntArray:
    """(count, asked): the nearest of the first `count` points, for rising `counts`."""
    found, least = np.zeros(len(asked), np.intp), np.full(len(asked), np.inf)
    answers = []
    for start, end in pairwise([0, *counts]):
        distances = cdist(asked, points[start:end], "sqeuclidean")
        best = distances.argmin(axis=1)
        distance = distances[np.arange(len(asked)), best]
        found, least = np.where(distance < least, start + best, found), np.minimum(distance, least)
        answers.append(found)
    return np.array(answers)


@dataclass(frozen=True, eq=False)
class Learner:
    maps: IntArray  # (n_stops, n_cells): the class, or cluster, at each of the grid's centres
    accuracy: FloatArray  # (n_stops,) on the test rows


@dataclass(frozen=True, eq=False)
class LabelStudy:
    points: FloatArray  # the training points. A stop has the labels of the first `count`.
    classes: IntArray
    counts: IntArray  # (n_stops,) falling from every point to one of each class
    supervised: Learner
    spreading: Learner
    lead: IntArray  # (n_stops,): 1 or -1 where spreading does better or worse beyond luck, else 0
    clustering: Learner  # one stop, scored after matching its clusters to the training classes
    centres: FloatArray  # (n_clusters, 2)


def study_labels(plane: Plane, grid: Grid, *, links: int = LINKS, seed: int) -> LabelStudy:
    """Distances are on columns standardised by the training rows. Test rows are only scored."""
    (raw, classes), (tests, truth) = plane.train, plane.test
    order = reveal_order(classes, seed=seed)
    raw, classes, kinds = raw[order], classes[order], len(plane.levels)
    scaler = StandardScaler().fit(raw)
    points, asked = scaler.transform(raw), scaler.transform(np.vstack([raw, tests, grid.centres]))
    test, cells = slice(len(raw), len(raw) + len(tests)), slice(len(raw) + len(tests), None)

    counts = np.unique(np.geomspace(kinds, len(points), _STOPS).round().astype(np.intp))
    closest = nearest_labelled(asked, points, counts)[::-1]
    counts, copied = counts[::-1], classes[closest]
    scores = spread_labels(link_neighbours(points, links), classes, counts)
    # A labelled point keeps its label, and one that no label reaches copies the nearest.
    filled = np.where(scores.any(axis=2), scores.argmax(axis=2), copied[:, : len(points)])
    filled = np.where(np.arange(len(points)) < counts[:, None], classes, filled)
    spread = filled[:, closest[0]]

    right, spread_right = copied[:, test] == truth, spread[:, test] == truth
    gain, disputed = (
        spread_right.sum(axis=1) - right.sum(axis=1),
        (spread_right != right).sum(axis=1),
    )
    lead = np.sign(gain) * (gain**2 > 4 * disputed)  # McNemar's test, at two standard errors

    fit = best_clustering(points, min(kinds, most_clusters(points)))
    clusters = nearest(asked, fit.centres)
    overlap = np.zeros((len(fit.centres), kinds))
    np.add.at(overlap, (fit.clusters, classes), 1)
    named = linear_sum_assignment(overlap, maximize=True)[1][clusters[None, test]]
    return LabelStudy(
        raw,
        classes,
        counts,
        Learner(copied[:, cells], right.mean(axis=1)),
        Learner(spread[:, cells], spread_right.mean(axis=1)),
        lead,
        Learner(clusters[None, cells], (named == truth).mean(axis=1)),
        scaler.inverse_transform(fit.centres),
    )
