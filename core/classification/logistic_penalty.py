"""Logistic regression on polynomial terms, under every strength of a ridge penalty."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray
from . import glm
from .logistic_models import Models, mark_models, pose
from .plane import Plane

MAX_DEGREE = 8
LAMBDAS = (*(float(f"{step}e{power}") for power in range(-5, 3) for step in (1, 2, 5)), 1000.0)
_LEAST_TESTS = 20

Finding = Literal["fits", "overfits", "underfits", "no use", "unclear"]


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    lambdas: FloatArray  # rising
    models: Models
    lowest: int  # the stop with the lowest test log loss
    findings: tuple[Finding, ...]


def fit_penalties(plane: Plane, *, degree: int, also: float | None = None) -> PenaltyPath:
    """A fit for each of `LAMBDAS`, and `also` for one more. Each starts from its neighbour."""
    terms, design, y = pose(plane, degree)
    lambdas = np.unique([*LAMBDAS, also or LAMBDAS[0]])
    weights, start = [], None
    for penalty in lambdas[::-1]:
        start = glm.newton(glm.LOGISTIC, design, y, penalty=penalty, start=start).weights[-1]
        weights.append(start)
    models = mark_models(plane, terms, np.array(weights[::-1]))
    losses = models.test.log_loss
    lowest = int(np.argmin(losses))
    # A tolerance that a weak pattern would fit inside must not hide the loss of that pattern.
    tolerance = min(0.15 * losses[lowest] + 0.01, (models.guess_loss - losses[lowest]) / 4)

    def finding(stop: int) -> Finding:
        if plane.is_test.sum() < _LEAST_TESTS:
            return "unclear"
        if not models.beats_guessing(lowest):
            return "no use"
        if losses[stop] <= losses[lowest] + tolerance:
            return "fits"
        return "overfits" if stop < lowest else "underfits"

    return PenaltyPath(lambdas, models, lowest, tuple(map(finding, range(len(lambdas)))))
