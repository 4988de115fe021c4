"""The Gaussian kernel: an SVM by its width, and as the limit of ever more features.

Points are standardised on the training rows, so a width is in standard deviations.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from ..arrays import FloatArray, IntArray
from ..classification.maps import Grid
from ..classification.plane import Plane
from .lifting import Decisions, judge, scaler_of

MOST_ROWS = 1000  # an SVM's cost is at least quadratic in them
WIDTHS = np.append(np.outer([0.01, 0.1, 1], [1, 1.5, 2, 3, 4, 5, 7]), 10).round(3)
DEGREES = range(1, 21)
_C = 10

Finding = Literal["good", "narrow", "wide", "no pattern"]


def gaussian(squared_distances: FloatArray, width: float) -> FloatArray:
    return np.exp(-squared_distances / (2 * width**2))


def _fit(gram: FloatArray, plane: Plane) -> tuple[FloatArray, float]:
    """Each training row's signed weight, which is 0 unless it is a support vector, and the bias."""
    svm = SVC(C=_C, kernel="precomputed").fit(gram, plane.train[1])
    weights = np.zeros(len(gram))
    weights[svm.support_] = svm.dual_coef_[0]
    return weights, float(svm.intercept_[0])


@dataclass(frozen=True, eq=False)
class WidthSweep:
    decided: Decisions
    supports: IntArray  # (n_widths,): the number of support vectors
    findings: list[Finding]


def sweep_widths(plane: Plane, grid: Grid, widths: FloatArray = WIDTHS) -> WidthSweep:
    """One table of distances serves every width."""
    scaler, train = scaler_of(plane), ~plane.is_test
    points = scaler.transform(plane.points)
    squared = cdist(points, points[train], "sqeuclidean")
    lines = scaler.transform(np.column_stack([grid.x, grid.y]))
    across, up = ((lines[:, [axis]] - points[train, axis]) ** 2 for axis in (0, 1))
    at_points, at_cells, supports = [], [], []
    for width in widths:
        kernel = gaussian(squared, width)
        weights, bias = _fit(kernel[train], plane)
        at_points.append(kernel @ weights + bias)
        # A Gaussian is a product of one across and one up, so a whole map is one matrix product.
        at_cells.append(
            ((gaussian(up, width) * weights) @ gaussian(across, width).T).ravel() + bias
        )
        supports.append(np.count_nonzero(weights))
    decided = judge(plane, np.array(at_points), np.array(at_cells))
    return WidthSweep(decided, np.array(supports), diagnose(decided, int(plane.is_test.sum())))


def diagnose(decided: Decisions, tests: int) -> list[Finding]:
    """Accuracies within two standard errors of the best count as its equals."""
    best = int(decided.test.argmax())
    top = (decided.test[best] * tests + 2) / (tests + 4)  # so that 100% has an error too
    enough = decided.test[best] - 2 * np.sqrt(top * (1 - top) / tests)
    if decided.guess >= enough:
        return ["no pattern"] * len(decided.test)
    return [
        "good" if test >= enough else "narrow" if stop < best else "wide"
        for stop, test in enumerate(decided.test)
    ]


def feature_count(degree: int) -> int:
    """
    >>> [feature_count(degree) for degree in (1, 2, 20)]
    [3, 6, 231]
    """
    return (degree + 1) * (degree + 2) // 2


def series_features(points: FloatArray, width: float, degree: int) -> FloatArray:
    """(n_points, feature_count(degree)), lowest degree first: dot products near the kernel.

    With u = x / width, feature (a, b) is exp(−|u|² / 2) u₁ᵃ u₂ᵇ / √(a! b!), for a + b ≤ degree.
    """
    steps = [points / width / np.sqrt(power) for power in range(1, degree + 1)]
    powers = np.cumprod([gaussian(points**2, width), *steps], axis=0)
    total, a = np.tril_indices(degree + 1)
    return (powers[a, :, 0] * powers[total - a, :, 1]).T


@dataclass(frozen=True, eq=False)
class DegreeSweep:
    decided: Decisions  # at each of `DEGREES`
    limit: Decisions  # of the Gaussian kernel itself, as one stop
    gaps: FloatArray  # the largest |dot product − kernel| among the training points
    agreement: FloatArray  # the share of the map that gets the class that the kernel gives it


def sweep_degrees(plane: Plane, grid: Grid, width: float) -> DegreeSweep:
    """Linear SVMs on the features of each of `DEGREES`, beside the kernel that they approach."""
    points = scaler_of(plane).transform(np.vstack([plane.points, grid.centres]))
    features, train = series_features(points, width, DEGREES[-1]), np.flatnonzero(~plane.is_test)
    kernel = gaussian(cdist(points[train], points[train], "sqeuclidean"), width)
    decisions, gaps = [], []
    for degree in DEGREES:
        some = features[:, : feature_count(degree)]
        gram = some[train] @ some[train].T
        weights, bias = _fit(gram, plane)
        decisions.append(some @ (weights @ some[train]) + bias)
        gaps.append(np.abs(gram - kernel).max())
    decided = judge(plane, *np.hsplit(np.array(decisions), [len(plane.points)]))
    limit = sweep_widths(plane, grid, np.array([width])).decided
    agreement = ((decided.shares[..., 1] > 0.5) == (limit.shares[..., 1] > 0.5)).mean(axis=1)
    return DegreeSweep(decided, limit, np.array(gaps), agreement)
