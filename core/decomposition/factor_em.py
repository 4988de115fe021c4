"""Factor analysis by expectation–maximisation, with every step kept."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .factors import LEAST_UNIQUENESS, Factors

MOST_STEPS = 5000
_LEAST_GAIN = 1e-9  # in the log-likelihood of a row
_SAME_PEAK = 1e-4


def em_step(model: Factors) -> Factors:
    """Guess each row's z, then regress the columns on the guesses, allowing for their doubt.

    Both halves need only means over the rows, and those follow from the correlations.
    """
    # E: the expected means of x zᵀ and of z zᵀ.
    xz = model.correlation @ model.weights
    zz = model.weights.T @ xz + model.doubt
    # M: least squares, and the variance that it leaves in each column.
    loadings = xz @ np.linalg.inv(zz)
    uniquenesses = np.maximum(1 - (loadings * xz).sum(axis=1), LEAST_UNIQUENESS)
    return Factors(model.correlation, loadings, uniquenesses)


@dataclass(frozen=True, eq=False)
class Climb:
    models: list[Factors]  # the first guess, then one for each step
    settled: bool  # False if it ran out of steps
    shortfall: float  # how far it ends under the best known log-likelihood; 0 if it gets there

    def gain(self, step: int) -> float:
        return self.models[step].log_likelihood - self.models[step - 1].log_likelihood


def climb(best: Factors, *, seed: int) -> Climb:
    """EM from small random loadings, for the columns and the number of factors of `best`."""
    guess = 0.2 * np.random.default_rng(seed).normal(size=best.loadings.shape)
    models, settled = [Factors(best.correlation, guess, np.ones(len(guess)))], False
    while not settled and len(models) <= MOST_STEPS:
        models.append(em_step(models[-1]))
        settled = models[-1].log_likelihood - models[-2].log_likelihood < _LEAST_GAIN
    shortfall = best.log_likelihood - models[-1].log_likelihood
    # A mirrored guess gives a mirrored climb. Show the one that ends facing the same way as `best`.
    signs = np.copysign(1, (models[-1].loadings * best.loadings).sum(axis=0))
    models = [Factors(m.correlation, m.loadings * signs, m.uniquenesses) for m in models]
    return Climb(models, settled, shortfall if shortfall > _SAME_PEAK else 0.0)


def agreement(scores: FloatArray, truth: FloatArray) -> float:
    """The correlation of two sets of scores."""
    return float(np.corrcoef(scores, truth)[0, 1])
