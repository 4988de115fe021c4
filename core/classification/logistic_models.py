"""A series of logistic models of two classes in a plane, and how well each does."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import PolynomialFeatures

from ..arrays import FloatArray, IntArray
from ..data import columns
from . import glm
from .plane import Plane

MOST_ROWS = 20_000  # of a table: every step of training reads them all
_FARTHEST = 1e12  # deviations from the training points: powers of more could overflow


def likely_positive(plane: Plane) -> str:
    return plane.levels[columns.likely_positive(columns.Classes(plane.levels, plane.classes))]


@dataclass(frozen=True)
class Terms:
    """Every product of up to `degree` standardised coordinates, itself standardised."""

    degree: int
    inputs: glm.Scaling
    products: glm.Scaling

    def design(self, points: FloatArray) -> FloatArray:
        return self.products.design(_products(self.inputs, points, self.degree))


def _products(inputs: glm.Scaling, points: FloatArray, degree: int) -> FloatArray:
    scaled = np.clip(inputs.apply(points), -_FARTHEST, _FARTHEST)
    return PolynomialFeatures(degree, include_bias=False, order="F").fit_transform(scaled)


def pose(plane: Plane, degree: int = 1) -> tuple[Terms, FloatArray, FloatArray]:
    """The terms, scaled on the training points alone, and those points' design and y."""
    points, classes = plane.train
    inputs = glm.fit_scaling(points)
    terms = Terms(degree, inputs, glm.fit_scaling(_products(inputs, points, degree)))
    return terms, terms.design(points), classes.astype(float)


@dataclass(frozen=True)
class Marks:
    log_loss: FloatArray  # (stop,): the mean over the points
    accuracy: FloatArray

    @property
    def log_likelihood(self) -> FloatArray:
        return -self.log_loss


@dataclass(frozen=True, eq=False)
class Models:
    terms: Terms
    weights: FloatArray  # (stop, n_weights)
    train: Marks
    test: Marks
    guess_loss: float  # the test log loss of giving every point the training share of class 1

    @property
    def sizes(self) -> FloatArray:
        """(stop,): the length of the weights, without the intercept."""
        return np.linalg.norm(self.weights[:, 1:], axis=1)

    def scores(self, points: FloatArray) -> FloatArray:
        """(stop, point): the log odds of class 1."""
        return self.weights @ self.terms.design(points).T

    def beats_guessing(self, stop: int) -> bool:
        return bool(self.test.log_loss[stop] < 0.97 * self.guess_loss)


def mark_models(plane: Plane, terms: Terms, weights: FloatArray) -> Models:
    def marks(points: FloatArray, classes: IntArray) -> Marks:
        scores = weights @ terms.design(points).T
        losses = glm.LOGISTIC.loss(scores, classes.astype(float))
        return Marks(losses.mean(axis=1), ((scores >= 0) == classes).mean(axis=1))

    guess = glm.LOGISTIC.loss(glm.LOGISTIC.link(plane.train[1].mean()), plane.test[1].astype(float))
    return Models(terms, weights, marks(*plane.train), marks(*plane.test), float(guess.mean()))


def both_classes(scores: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The log odds of class 1 as a score for each class, and a probability: each (…, class)."""
    chance = glm.LOGISTIC.mean(scores)
    return np.stack([np.zeros_like(scores), scores], -1), np.stack([1 - chance, chance], -1)
