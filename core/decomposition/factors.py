"""Factor analysis by maximum likelihood: x = μ + Λz + ε, with a noise of its own for each column.

Everything is on the correlation scale, so the rows are read once, whatever is fitted afterwards.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from ..arrays import BoolArray, FloatArray, require_rows
from ..errors import InputError, Notice
from .pca import PCA, fit_pca, oriented

# The likelihood can rise all the way to a uniqueness of 0, where it cannot be computed.
LEAST_UNIQUENESS = 0.005
LEAST_COLUMNS, MOST_COLUMNS = 3, 100


@dataclass(frozen=True, eq=False)
class Factors:
    """A model of columns that have this `correlation`. It need not be the best one."""

    correlation: FloatArray  # (n_columns, n_columns)
    loadings: FloatArray  # (n_columns, n_factors): Λ
    uniquenesses: FloatArray  # (n_columns,): the diagonal of Ψ, the variances of ε
    notices: tuple[Notice, ...] = ()

    @cached_property
    def doubt(self) -> FloatArray:
        """(n_factors, n_factors): the covariance of a row's z once its x is known."""
        certainty = np.eye(self.loadings.shape[1]) + self.loadings.T @ self._trusted
        return np.linalg.inv(certainty).astype(float)

    @cached_property
    def weights(self) -> FloatArray:
        """(n_columns, n_factors): a standardised row times this is its expected z, its score."""
        return self._trusted @ self.doubt

    @cached_property
    def log_likelihood(self) -> float:
        """The mean over the standardised rows. No matrix larger than `doubt` is inverted."""
        spread = np.log(2 * np.pi * self.uniquenesses).sum() - np.linalg.slogdet(self.doubt)[1]
        explained = (self._trusted * (self.correlation @ self.weights)).sum()
        return float(-(spread + (1 / self.uniquenesses).sum() - explained) / 2)

    @property
    def shares(self) -> FloatArray:
        """(n_factors,): each factor's share of all the columns' variance."""
        return (self.loadings**2).mean(axis=0)

    @property
    def leftover(self) -> FloatArray:
        """The correlations between different columns that the factors do not explain."""
        return (self.correlation - self.loadings @ self.loadings.T) * ~self._diagonal

    @property
    def typical_leftover(self) -> float:
        """The root mean square of `leftover` over the pairs of columns."""
        return float(np.sqrt(np.mean(self.leftover[~self._diagonal] ** 2)))

    @property
    def _trusted(self) -> FloatArray:
        return self.loadings / self.uniquenesses[:, None]

    @property
    def _diagonal(self) -> BoolArray:
        return np.eye(len(self.correlation), dtype=bool)


def most_factors(columns: int) -> int:
    """The most that leave the model with no more unknowns than there are correlations to fit.

    >>> [most_factors(columns) for columns in range(2, 10)]
    [0, 1, 1, 2, 3, 3, 4, 5]
    """
    return max(k for k in range(columns) if (columns - k) ** 2 >= columns + k)


def require_shape(rows: int, columns: int) -> None:
    if not LEAST_COLUMNS <= columns <= MOST_COLUMNS:
        raise InputError(
            "Factor analysis here takes {least} to {most} columns of numbers, and there are "
            "{columns:,}.",
            least=LEAST_COLUMNS,
            most=MOST_COLUMNS,
            columns=columns,
        )
    require_rows(rows, least=columns + 1)


def correlations(pca: PCA) -> FloatArray:
    """The matrix that a PCA of standardised columns took apart."""
    return pca.components.T * pca.eigenvalues @ pca.components


def fit_factors(X: ArrayLike, *, n_factors: int) -> Factors:
    """The most likely unrotated factors of X (n_rows, n_columns). Incomplete rows are left out."""
    pca = fit_pca(X, standardize=True)
    require_shape(pca.rows, len(pca.mean))
    if not pca.deviation.all():
        raise InputError("A column that never varies has no correlations. Leave it out.")
    fit = fit_correlations(correlations(pca), n_factors)
    return Factors(fit.correlation, fit.loadings, fit.uniquenesses, pca.notices + fit.notices)


def fit_correlations(correlation: FloatArray, n_factors: int, *, starts: int = 8) -> Factors:
    """Climb the likelihood over the uniquenesses, from several starts, and keep the highest peak.

    This takes tens of steps where EM can take thousands.
    """
    columns = len(correlation)
    if not 1 <= n_factors <= most_factors(columns):
        raise InputError(
            "{columns} columns can identify 1 to {most} factors, and not {factors}.",
            columns=columns,
            most=most_factors(columns),
            factors=n_factors,
        )
    # What the other columns cannot predict of a column is the most that its noise can truly be.
    unpredicted = 1 / np.linalg.inv(correlation + 1e-9 * np.eye(columns)).diagonal()
    first = np.maximum((1 - n_factors / columns / 2) * unpredicted, LEAST_UNIQUENESS)
    guesses = [first, *first ** np.random.default_rng(0).uniform(size=(starts - 1, columns))]
    climbs = [
        minimize(
            _misfit,
            np.log(guess),
            args=(correlation, n_factors),
            jac=True,
            method="L-BFGS-B",
            bounds=[(np.log(LEAST_UNIQUENESS), 0)] * columns,
            options={"ftol": 1e-13, "gtol": 1e-7, "maxiter": 500},
        )
        for guess in guesses
    ]
    best = min(climbs, key=lambda climb: climb.fun)
    uniquenesses, notices = np.exp(best.x), []
    if best.status == 1:
        notices.append(
            Notice("The search for the factors stopped before it settled.", level="warning")
        )
    loadings, _ = _best_loadings(correlation, uniquenesses, n_factors)
    loadings = loadings[:, np.argsort(-(loadings**2).sum(axis=0), kind="stable")]
    return Factors(correlation, oriented(loadings.T).T, uniquenesses, tuple(notices))


def _best_loadings(
    correlation: FloatArray, uniquenesses: FloatArray, n_factors: int
) -> tuple[FloatArray, FloatArray]:
    """Given Ψ, they are the principal components of the columns in units of their own noise."""
    noise = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlation / np.outer(noise, noise))
    values = np.maximum(values[-n_factors:], 1)
    return noise[:, None] * vectors[:, -n_factors:] * np.sqrt(values - 1), values


def _misfit(logs: FloatArray, correlation: FloatArray, n_factors: int) -> tuple[float, FloatArray]:
    """−2 × the log-likelihood at these log uniquenesses, less a constant; and its gradient."""
    uniquenesses = np.exp(logs)
    loadings, values = _best_loadings(correlation, uniquenesses, n_factors)
    misfit = (logs + 1 / uniquenesses).sum() + (np.log(values) - values + 1).sum()
    return float(misfit), ((loadings**2).sum(axis=1) + uniquenesses - 1) / uniquenesses
