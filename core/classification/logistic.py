"""Logistic regression by maximum likelihood."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, as_floats, complete_rows, require_rows, require_squarable
from ..errors import InputError, Notice
from . import glm


@dataclass(frozen=True)
class LogisticFit:
    intercept: float
    coefficients: FloatArray  # (n_columns,), in the units of X
    log_likelihood: float  # the mean over the rows
    separable: bool  # no best weights exist, and these are only where the search stopped
    notices: tuple[Notice, ...]


def fit_logistic(X: ArrayLike, y: ArrayLike, *, penalty: float = 0.0) -> LogisticFit:
    """Fit P(y = 1) to X (n_rows, n_columns). Incomplete rows are left out.

    `penalty` is λ in J = Σ log loss + λ Σθ², on the coefficients of the standardised columns.

    >>> fit = fit_logistic([[0], [0], [1], [1], [1]], [0, 1, 0, 1, 1])
    >>> round(float(np.exp(fit.coefficients[0])), 6)  # the odds go from 1:1 to 2:1
    2.0
    """
    X, y = as_floats(X), as_floats(y)
    if X.ndim != 2 or y.ndim != 1:
        raise InputError("Logistic regression needs a table of inputs and one column of classes.")
    if not 0 <= penalty < np.inf:
        raise InputError("The penalty of a logistic regression must be 0 or more, and finite.")
    keep, notices = complete_rows(X, y)
    if notices:
        X, y = X[keep], y[keep]
    require_rows(len(y), least=2)
    if np.unique(y).tolist() != [0, 1]:
        raise InputError("Logistic regression needs classes written as 0 and 1, and rows of both.")
    require_squarable(X)
    scaling = glm.fit_scaling(X)
    design = scaling.design(X)
    run = glm.newton(glm.LOGISTIC, design, y, penalty=penalty)
    if run.endless:
        notices += (
            Notice(
                "A straight boundary can separate the classes, so there are no best weights: "
                "larger ones always fit better. A penalty gives a finite answer.",
                level="warning",
            ),
        )
    if not penalty and np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
        notices += (
            Notice("A column is constant or repeats others, so other weights fit equally well."),
        )
    weights = scaling.in_units(run.weights[-1])
    likelihood = -glm.objective(glm.LOGISTIC, design, y, run.weights[-1]) / len(y)
    return LogisticFit(float(weights[0]), weights[1:], likelihood, run.endless, notices)
