"""Generalised linear models: one score, one gradient and one solver for every link.

A `design` is (n_rows, n_weights), and its first column is the intercept's ones.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from ..arrays import FloatArray

_MOST_STEPS = 100
_MOST_HALVINGS = 40


@dataclass(frozen=True)
class Family:
    mean: Callable[[FloatArray], FloatArray]  # the prediction, from the score
    link: Callable[[FloatArray], FloatArray]  # the score, from the prediction
    variance: Callable[[FloatArray], FloatArray]  # of y, from the prediction
    # From the score and y: minus the log-likelihood, less what does not depend on the score.
    loss: Callable[[FloatArray, FloatArray], FloatArray]


LINEAR = Family(np.positive, np.positive, np.ones_like, lambda z, y: (z - y) ** 2 / 2)
LOGISTIC = Family(expit, logit, lambda h: h * (1 - h), lambda z, y: np.logaddexp(0, z - 2 * y * z))
POISSON = Family(np.exp, np.log, np.positive, lambda z, y: np.exp(z) - y * z)


@dataclass(frozen=True)
class Scaling:
    centre: FloatArray
    deviation: FloatArray  # infinite for a constant column, whose coefficient is then 0

    def apply(self, X: FloatArray) -> FloatArray:
        return (X - self.centre) / self.deviation

    def design(self, X: FloatArray) -> FloatArray:
        return np.vstack([np.ones(len(X)), self.apply(X).T]).T

    def in_units(self, weights: FloatArray) -> FloatArray:
        """Weights (…, n_weights) of the design as the intercept and coefficients of X itself."""
        slopes = weights[..., 1:] / self.deviation
        return np.concatenate([weights[..., :1] - (slopes @ self.centre)[..., None], slopes], -1)


def fit_scaling(X: FloatArray) -> Scaling:
    X = np.asfortranarray(X)
    centre = X.mean(axis=0)
    varies = np.ptp(X, axis=0) > 1e-15 * np.abs(centre)
    return Scaling(centre, np.where(varies, X.std(axis=0, ddof=1), np.inf))


def objective(
    family: Family, design: FloatArray, y: FloatArray, weights: FloatArray, penalty: float = 0.0
) -> float:
    """J = Σ loss + λ Σθ², with the intercept unpenalised."""
    with np.errstate(over="ignore"):
        return float(family.loss(design @ weights, y).sum() + penalty * weights[1:] @ weights[1:])


def gradient(
    family: Family, design: FloatArray, y: FloatArray, weights: FloatArray, penalty: float = 0.0
) -> FloatArray:
    """The gradient of J. In every family it is Σ (h − y) x, and the penalty's part."""
    slope = (family.mean(design @ weights) - y) @ design
    if penalty:
        slope[1:] += 2 * penalty * weights[1:]
    return slope


@dataclass(frozen=True)
class Newton:
    weights: FloatArray  # (step, n_weights): after each step
    # J no longer falls, but the scores still grow: it has no minimum at finite weights.
    endless: bool


def newton(
    family: Family,
    design: FloatArray,
    y: FloatArray,
    *,
    penalty: float = 0.0,
    start: FloatArray | None = None,
) -> Newton:
    """Newton's steps on J until it stops falling, by default from the fit that ignores x."""
    slopes = np.arange(design.shape[1]) > 0
    path = [np.where(slopes, 0.0, family.link(y.mean())) if start is None else start]
    value = objective(family, design, y, path[0], penalty)
    for _ in range(_MOST_STEPS):
        weights = path[-1]
        slope = gradient(family, design, y, weights, penalty)
        weighted = design * np.sqrt(family.variance(family.mean(design @ weights)))[:, None]
        curvature = weighted.T @ weighted + np.diag(2 * penalty * slopes)
        # Least squares gives columns that repeat each other equal shares of the step.
        step = np.linalg.lstsq(curvature, slope)[0]
        promised, rounding, before = slope @ step, 1e-13 * abs(value), value
        for _ in range(_MOST_HALVINGS):
            value = objective(family, design, y, weights - step, penalty)
            if value <= before + rounding:
                break
            step /= 2
        path.append(weights - step)
        if promised <= 1e-10 + rounding:
            break
    growing = np.abs(design @ step) > 0.002 * (1 + np.abs(design @ path[-1]))
    return Newton(np.array(path[1:]), family is not LINEAR and bool(growing.any()))
