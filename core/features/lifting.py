"""Two classes in a plane, lifted by a third feature until a flat plane can part them."""

import itertools
from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from ..arrays import FloatArray
from ..classification.maps import Grid, Range
from ..classification.plane import Plane

LIFTS = np.arange(21) / 10
# The height is a x₁² + b x₂², with (a, b) by stop: a trough, and then a bowl. Were both to grow
# together, the slightest lift would part whatever the full one parts.
BENDS = np.clip(LIFTS[:, None] - [0, 1], 0, 1)
_C = 100  # large, so that the plane parts the classes if it can


def scaler_of(plane: Plane) -> StandardScaler:
    """Turns points into standard deviations from the mean, both those of the training rows."""
    return StandardScaler().fit(plane.train[0])


@dataclass(frozen=True, eq=False)
class Decisions:
    """A classifier of two classes at each stop of a sweep."""

    train: FloatArray  # (n_stops,): accuracy
    test: FloatArray
    guess: float  # the test accuracy of always naming the commoner training class
    shares: FloatArray  # (n_stops, n_cells, 2): the map's lean to each class, whole at the margin


def judge(plane: Plane, at_points: FloatArray, at_cells: FloatArray) -> Decisions:
    """From decision values (stop, point) and (stop, cell), which are positive for class 1."""
    right = (at_points > 0) == plane.classes
    lean = np.clip((1 + at_cells) / 2, 0, 1)
    return Decisions(
        train=right[:, ~plane.is_test].mean(axis=1),
        test=right[:, plane.is_test].mean(axis=1),
        guess=float(np.mean(plane.test[1] == np.bincount(plane.train[1]).argmax())),
        shares=np.stack([1 - lean, lean], axis=-1),
    )


@dataclass(frozen=True, eq=False)
class Lift:
    heights: FloatArray  # (n_stops, n_rows): from the standardised points
    weights: FloatArray  # (n_stops, 4): of x₁, x₂ (in their own units), the height, and 1
    decided: Decisions


def lift_points(plane: Plane, grid: Grid) -> Lift:
    """Fit a linear SVM to (x₁, x₂, height) at each of `LIFTS`."""
    train, scaler = ~plane.is_test, scaler_of(plane)
    flat = scaler.transform(np.vstack([plane.points, grid.centres]))
    heights, rows = BENDS @ flat.T**2, len(train)
    weights, decisions = [], []
    for height in heights:
        lifted = np.column_stack([flat, height])
        svm = LinearSVC(C=_C, dual=False).fit(lifted[:rows][train], plane.classes[train])
        slopes = svm.coef_[0, :2] / scaler.scale_
        weights.append([*slopes, svm.coef_[0, 2], svm.intercept_[0] - slopes @ scaler.mean_])
        decisions.append(svm.decision_function(lifted))
    decided = judge(plane, *np.hsplit(np.array(decisions), [rows]))
    return Lift(heights[:, :rows], np.array(weights), decided)


def cut_box(weights: FloatArray, box: tuple[Range, Range, Range]) -> FloatArray:
    """(6, 3): in order, the corners where the plane `weights` @ (x, y, z, 1) = 0 cuts a box.

    Fewer than six are filled up with the last. A plane that misses the box gives one point.
    """
    low, size = np.array(box)[:, 0], np.ptp(box, axis=1)
    corners = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
    sides = (low + corners * size) @ weights[:3] + weights[3]
    cuts = np.array(
        [
            corners[a] + (corners[b] - corners[a]) * sides[a] / (sides[a] - sides[b])
            for a, b in itertools.combinations(range(8), 2)
            if (a ^ b).bit_count() == 1 and (sides[a] > 0) != (sides[b] > 0)
        ]
        or corners[:1]
    )
    across = np.delete(cuts - cuts.mean(axis=0), np.abs(weights[:3] * size).argmax(), axis=1)
    ring = cuts[np.argsort(np.arctan2(*across.T))]
    return low + ring[np.minimum(np.arange(6), len(ring) - 1)] * size
