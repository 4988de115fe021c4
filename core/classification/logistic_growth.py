"""How the weights grow as Newton's method goes on: without end, if a line parts the classes."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from . import glm
from .logistic_models import Models, mark_models, pose
from .plane import Plane


@dataclass(frozen=True, eq=False)
class Growth:
    models: Models  # after each step
    free: Models  # the same without the penalty
    separable: bool
    penalty: float

    def distances(self, points: FloatArray) -> FloatArray:
        """(stop, point): how far on class 1's side of the boundary, in standardised units.

        NaN where all the weights are 0, so that there is no boundary.
        """
        sizes = self.models.sizes[:, None]
        return self.models.scores(points) / np.where(sizes > 0, sizes, np.nan)

    def chances(self, distances: FloatArray) -> FloatArray:
        """(stop, distance): the probability of class 1 at these distances from the boundary."""
        return glm.LOGISTIC.mean(np.outer(self.models.sizes, distances))


def grow_weights(plane: Plane, *, penalty: float) -> Growth:
    terms, design, y = pose(plane)
    free, held = (glm.newton(glm.LOGISTIC, design, y, penalty=value) for value in (0.0, penalty))
    return Growth(
        mark_models(plane, terms, held.weights),
        mark_models(plane, terms, free.weights),
        free.endless,
        penalty,
    )
