"""Softmax regression: a score for each class, turned into probabilities that add up to 1."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from ..arrays import FloatArray, IntArray
from ..errors import Notice
from . import glm
from .logistic_models import Marks
from .plane import Plane

_MOST_STEPS = 500
_MOST_STOPS = 30
_LARGEST_SCORE = 100.0


def softmax_objective(
    weights: FloatArray, design: FloatArray, classes: IntArray, penalty: float
) -> tuple[float, FloatArray]:
    """J = Σ log loss + λ Σθ² and its gradient, for weights (class, n_weights)."""
    logs = log_softmax(weights @ design.T, axis=0)
    is_own = classes == np.arange(len(weights))[:, None]
    slopes = weights * (np.arange(weights.shape[1]) > 0)
    value = penalty * np.sum(slopes**2) - np.sum(logs * is_own)
    return float(value), (np.exp(logs) - is_own) @ design + 2 * penalty * slopes


@dataclass(frozen=True)
class Stages:
    """One point's way to its probabilities. Each array is (stop, class)."""

    scores: FloatArray
    exponentials: FloatArray
    totals: FloatArray  # (stop,): the sum of the exponentials
    probabilities: FloatArray
    lowered: bool  # huge scores were all lowered by one amount, which changes no probability


@dataclass(frozen=True, eq=False)
class SoftmaxTraining:
    steps: IntArray  # (stop,): from 0 to the last
    scaling: glm.Scaling
    weights: FloatArray  # (stop, class, 3)
    train: Marks
    test: Marks
    example: FloatArray  # (2,): a training point that leaves the model in some doubt
    notices: tuple[Notice, ...]

    def predict(self, points: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Scores and probabilities, each (stop, point, class)."""
        scores = self.weights @ self.scaling.design(points).T
        return scores.swapaxes(1, 2), softmax(scores, axis=1).swapaxes(1, 2)

    def stages(self, point: FloatArray) -> Stages:
        scores = self.weights @ self.scaling.design(point[None])[0]
        excess = np.maximum(scores.max(axis=1, keepdims=True) - _LARGEST_SCORE, 0)
        scores = np.minimum(scores - excess, _LARGEST_SCORE)
        exponentials = np.exp(scores)
        totals = exponentials.sum(axis=1)
        shares = exponentials / totals[:, None]
        return Stages(scores, exponentials, totals, shares, bool(excess.any()))


def train_softmax(plane: Plane, *, penalty: float) -> SoftmaxTraining:
    """The steps of L-BFGS from zero weights, on the standardised training points."""
    points, classes = plane.train
    scaling = glm.fit_scaling(points)
    design, shape = scaling.design(points), (len(plane.levels), 3)

    def mean_objective(flat: FloatArray) -> tuple[float, FloatArray]:
        value, slope = softmax_objective(flat.reshape(shape), design, classes, penalty)
        return value / len(classes), slope.ravel() / len(classes)

    path = [np.zeros(shape).ravel()]
    result = minimize(
        mean_objective,
        path[0],
        jac=True,
        method="L-BFGS-B",
        callback=lambda flat: path.append(flat.copy()),
        options={"maxiter": _MOST_STEPS, "maxcor": 30, "ftol": 0, "gtol": 1e-7},
    )
    steps = np.arange(len(path))
    if len(path) > _MOST_STOPS:
        steps = np.unique(np.geomspace(1, len(path), _MOST_STOPS).round().astype(np.intp)) - 1
    weights = np.array(path)[steps].reshape(-1, *shape)

    def marks(points: FloatArray, classes: IntArray) -> Marks:
        logs = log_softmax(weights @ scaling.design(points).T, axis=1)
        own = logs[:, classes, np.arange(len(classes))]
        return Marks(-own.mean(axis=1), (logs.argmax(axis=1) == classes).mean(axis=1))

    sureness = softmax(weights[-1] @ design.T, axis=0).max(axis=0)
    example = points[np.argmin(np.abs(sureness - 0.7))]
    notices: tuple[Notice, ...] = ()
    if np.abs(result.jac).max() > 1e-5:
        notices = (Notice("Training stopped short of the best weights. Raise the penalty."),)
    return SoftmaxTraining(
        steps, scaling, weights, marks(points, classes), marks(*plane.test), example, notices
    )
