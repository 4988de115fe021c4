"""Logistic regression trained by gradient steps, on all the points or on one at a time."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, IntArray
from . import glm
from .logistic import LogisticFit, fit_logistic
from .logistic_models import Models, mark_models, pose
from .plane import Plane

MOST_STEPS = 10_000
START = np.array([0.5, 1.0, -1.0])  # an arbitrary line: zeros would have no boundary to show
HALVED_AFTER = 100  # stochastic steps
NEAR_THE_TOP = 0.001  # in mean log-likelihood

Finding = Literal["start", "climbing", "overshoots", "jitters", "endless", "arrived", "no use"]


def batch_steps(design: FloatArray, y: FloatArray, *, rate: float) -> Iterator[FloatArray]:
    """The weights after each step down the mean gradient, until it has all but vanished."""
    weights = START
    while True:
        slope = glm.gradient(glm.LOGISTIC, design, y, weights) / len(y)
        weights = weights - rate * slope
        yield weights
        if slope @ slope < 1e-13:
            return


def stochastic_steps(
    design: FloatArray, y: FloatArray, order: IntArray, *, rate: float
) -> Iterator[FloatArray]:
    """The weights after each row of `order`. Steps must shrink, or the jitter would never end."""
    weights = START
    for step, row in enumerate(order.tolist()):
        slope = glm.gradient(glm.LOGISTIC, design[row : row + 1], y[row : row + 1], weights)
        weights = weights - rate / (1 + step / HALVED_AFTER) * slope
        yield weights


@dataclass(frozen=True, eq=False)
class Training:
    steps: IntArray  # (stop,): from 0, ever further apart
    models: Models
    equations: FloatArray  # (stop, 3): the intercept and coefficients in the data's units
    points_read: IntArray  # (stop,): the work so far
    next_points: FloatArray | None  # (stop, 2): what the next stochastic step will learn from
    best: LogisticFit
    findings: tuple[Finding, ...]


def train_logistic(plane: Plane, *, stochastic: bool, rate: float, seed: int) -> Training:
    """Up to `MOST_STEPS` steps on the training points of a plane with two classes."""
    terms, design, y = pose(plane)
    if stochastic:
        rng = np.random.default_rng(seed)
        order = np.concatenate([rng.permutation(len(y)) for _ in range(MOST_STEPS // len(y) + 1)])
        moves = stochastic_steps(design, y, order, rate=rate)
    else:
        moves = batch_steps(design, y, rate=rate)
    path = np.array([START, *itertools.islice(moves, MOST_STEPS)])
    spaced = np.geomspace(1, MOST_STEPS, 49).round().astype(np.intp)
    steps = np.unique(np.minimum([0, *spaced], len(path) - 1))
    models, best = mark_models(plane, terms, path[steps]), fit_logistic(*plane.train)

    def finding(stop: int) -> Finding:
        step, likelihood = steps[stop], models.train.log_likelihood
        if step == 0:
            return "start"
        if best.separable and models.train.accuracy[stop] == 1:
            return "endless"
        if not best.separable and likelihood[stop] > best.log_likelihood - NEAR_THE_TOP:
            return "arrived" if models.beats_guessing(stop) else "no use"
        if stochastic:
            return "jitters" if likelihood[stop] < likelihood[stop - 1] else "climbing"
        before, after = (glm.gradient(glm.LOGISTIC, design, y, path[s]) for s in (step - 1, step))
        fell = likelihood[stop] < likelihood[:stop].max()
        return "overshoots" if fell or before @ after < 0 else "climbing"

    return Training(
        steps,
        models,
        terms.inputs.in_units(terms.products.in_units(models.weights)),
        steps if stochastic else steps * len(y),
        plane.train[0][order[steps]] if stochastic else None,
        best,
        tuple(map(finding, range(len(steps)))),
    )
