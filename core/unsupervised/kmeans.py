"""k-means: its two half-steps, the best of several starts, and the elbow."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from ..arrays import FloatArray, IntArray
from ..errors import InputError

MOST_CLUSTERS = 8  # as many as have a colour
MOST_ROUNDS = 60
STARTS = 10
_SHARP = 3  # times what the next cluster gains; a single Gaussian cloud stays under 2
_NOTHING = 1e-12  # of the total inertia


def nearest(points: FloatArray, centres: FloatArray) -> IntArray:
    """The place of each point's nearest centre. A tie goes to the first."""
    return cdist(points, centres, "sqeuclidean").argmin(axis=1)


def inertia(points: FloatArray, centres: FloatArray, clusters: IntArray) -> float:
    """The sum of squared distances from each point to its cluster's centre."""
    return float(((points - centres[clusters]) ** 2).sum())


@dataclass(frozen=True, eq=False)
class Steps:
    """The state after each half-step. Even places assign the points; odd ones move the centres."""

    centres: FloatArray  # (n_steps, k, n_columns)
    clusters: IntArray  # (n_steps, n_rows)
    inertias: FloatArray  # (n_steps,)
    converged: bool

    @property
    def switched(self) -> IntArray:
        """How many points each half-step gives a new centre."""
        return np.count_nonzero(np.diff(self.clusters, axis=0, prepend=-1), axis=1)

    @property
    def empty(self) -> list[int]:
        """How many centres have no point after each half-step."""
        return [self.centres.shape[1] - len(np.unique(row)) for row in self.clusters]

    def is_stuck(self, best: float) -> bool:
        """Whether it has converged to an inertia over 2% above the `best` that is known."""
        return self.converged and self.inertias[-1] > 1.02 * best + _NOTHING * self.inertias[0]


def run_kmeans(points: FloatArray, start: FloatArray, *, most_rounds: int = MOST_ROUNDS) -> Steps:
    """Lloyd's algorithm, until no point changes cluster. A centre without points stays put.

    >>> run_kmeans(np.array([[0.0], [2], [9]]), np.array([[0.0], [1]])).inertias.tolist()
    [65.0, 24.5, 16.25, 2.0, 2.0]
    """
    centres, clusters = start, nearest(points, start)
    states, converged = [(centres, clusters)], False
    for _ in range(most_rounds):
        centres = centres.copy()
        for cluster in np.unique(clusters):
            centres[cluster] = points[clusters == cluster].mean(axis=0)
        before, clusters = clusters, nearest(points, centres)
        states += [(centres, before), (centres, clusters)]
        if converged := np.array_equal(before, clusters):
            break
    inertias = np.array([inertia(points, *state) for state in states])
    all_centres, all_clusters = map(np.array, zip(*states, strict=True))
    return Steps(all_centres, all_clusters, inertias, converged)


def most_clusters(points: FloatArray) -> int:
    """Each cluster needs a point of its own."""
    return min(MOST_CLUSTERS, len(np.unique(points, axis=0)))


def random_start(points: FloatArray, k: int, *, seed: int) -> FloatArray:
    """k of the points, all different."""
    different = np.unique(points, axis=0)
    if len(different) < k:
        raise InputError(
            "{k} clusters need {k} different points, and there are {found}.",
            k=k,
            found=len(different),
        )
    return np.random.default_rng(seed).choice(different, k, replace=False)


@dataclass(frozen=True, eq=False)
class Clustering:
    centres: FloatArray  # (k, n_columns)
    clusters: IntArray  # (n_rows,)
    inertia: float

    @property
    def sizes(self) -> IntArray:
        return np.bincount(self.clusters, minlength=len(self.centres))


def best_clustering(points: FloatArray, k: int, *, like: FloatArray | None = None) -> Clustering:
    """The best of `STARTS` k-means++ starts. Clusters near the centres `like` take their places."""
    centres = KMeans(k, n_init=STARTS, random_state=0).fit(points).cluster_centers_
    if like is not None:
        heirs = linear_sum_assignment(cdist(like, centres, "sqeuclidean"))[1]
        centres = centres[[*heirs, *np.setdiff1d(range(k), heirs)]]
    clusters = nearest(points, centres)
    return Clustering(centres, clusters, inertia(points, centres, clusters))


@dataclass(frozen=True, eq=False)
class Elbow:
    fits: tuple[Clustering, ...]  # for k = 1, 2, …
    left: FloatArray  # each fit's inertia as a share of the first's
    cuts: FloatArray  # (n_fits - 1,): the share of a fit's inertia that the next one removes
    k: int  # where the curve bends most
    sharp: bool


def find_elbow(points: FloatArray) -> Elbow:
    """The bend is the k whose fall in log inertia is the largest multiple of the next fall.

    The points must not all be equal.
    """
    fits = [best_clustering(points, 1)]
    for k in range(2, most_clusters(points) + 1):
        fits.append(best_clustering(points, k, like=fits[-1].centres))
    left = np.array([fit.inertia for fit in fits]) / fits[0].inertia
    padded = np.maximum(np.pad(left, (0, MOST_CLUSTERS - len(left))), _NOTHING)
    falls = -np.diff(np.log(padded))
    bends = falls[:-1] / np.maximum(falls[1:], 0.01)
    cuts = -np.expm1(-falls[: len(fits) - 1])
    return Elbow(tuple(fits), left, cuts, int(bends.argmax()) + 2, bool(bends.max() >= _SHARP))
