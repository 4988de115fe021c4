"""Ridge, lasso and elastic net along a path of λ.

They minimise J = ½ Σ(h − y)² + λ (p Σ|θ| + (1 − p) Σθ²), with p = `l1_share` and the intercept
unpenalised. Standardising divides by the deviation over m rows, as `StandardScaler` does.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path

from ..arrays import FloatArray, IntArray, as_floats
from ..errors import InputError, Notice
from .design import array_design
from .row_sums import RowSums, column_means, scatter_about, sum_rows

STOPS = 100

# Duality gaps, as shares of Σ(y − ȳ)². `enet_path`'s own 1e-4 is inexact near the largest λ.
TOLERANCE, _UNSETTLED = 1e-9, 1e-5
_ROUNDING = 1e-14
_WIDEST_RATIO = 1e-60  # of two spreads: past it, squared coefficients and their λ can overflow


@dataclass(frozen=True, eq=False)
class Problem:
    """Some training rows, as sums over Z = (X − `centre`) / `scale`: the features as penalised."""

    rows: int
    centre: FloatArray  # (n_features,)
    spread: FloatArray  # each feature's standard deviation; exactly 0 if it is constant
    scale: FloatArray
    y_mean: float
    gram: FloatArray  # ZᵀZ
    pull: FloatArray  # Zᵀ(y − ȳ)
    total: float  # Σ(y − ȳ)²

    def only(self, features: IntArray) -> "Problem":
        """The same rows without the other features."""
        centre, spread, scale = (v[features] for v in (self.centre, self.spread, self.scale))
        gram, pull = self.gram[np.ix_(features, features)], self.pull[features]
        return Problem(self.rows, centre, spread, scale, self.y_mean, gram, pull, self.total)

    def squared_error(self, weights: FloatArray) -> FloatArray:
        """Σ(h − y)² for each row of `weights`."""
        change = ((weights @ self.gram - 2 * self.pull) * weights).sum(axis=-1)
        return np.maximum(self.total + change, 0)

    def correlations(self) -> FloatArray:
        """Between the features; 0 for a constant one."""
        lengths = np.sqrt(np.where(self.spread > 0, np.diag(self.gram), 1))
        return self.gram / np.outer(lengths, lengths)


def pose(pieces: Sequence[RowSums], *, standardize: bool) -> Problem:
    """Fill, centre and scale the rows of `pieces`, by their own means and deviations."""
    rows, centre = sum(piece.rows for piece in pieces), column_means(pieces)
    scatter = scatter_about(pieces, centre)
    spread = np.sqrt(np.maximum(np.diag(scatter), 0) / rows)
    varies = spread > _ROUNDING * np.abs(centre)
    spread, scatter = spread * varies, scatter * np.outer(varies, varies)
    if not standardize and (spread[varies] < _WIDEST_RATIO * spread.max()).any():
        raise InputError("The columns' units are too far apart to fit without standardising.")
    scale = np.where(varies & standardize, spread, 1.0)[:-1]
    gram, pull = scatter[:-1, :-1] / np.outer(scale, scale), scatter[:-1, -1] / scale
    return Problem(rows, centre[:-1], spread[:-1], scale, centre[-1], gram, pull, scatter[-1, -1])


@dataclass(frozen=True, eq=False)
class Path:
    problem: Problem
    l1_share: float
    lambdas: FloatArray  # (stop,), falling
    weights: FloatArray  # (stop, feature): the θ that J penalises
    notices: tuple[Notice, ...] = ()

    @property
    def coefficients(self) -> FloatArray:
        """(stop, feature), in the units of X."""
        return self.weights / self.problem.scale

    @property
    def standardised(self) -> FloatArray:
        """(stop, feature): the change in the prediction for one standard deviation."""
        return self.coefficients * self.problem.spread

    @property
    def intercepts(self) -> FloatArray:
        return self.problem.y_mean - self.coefficients @ self.problem.centre

    @property
    def kept(self) -> IntArray:
        """How many coefficients are not exactly zero. No cut-off could suit every unit."""
        return np.count_nonzero(self.weights, axis=1)

    @property
    def train_mse(self) -> FloatArray:
        return self.problem.squared_error(self.weights) / self.problem.rows

    def largest(self, most: int) -> list[IntArray]:
        """For each stop, up to `most` kept features, by falling standardised size."""
        order = np.argsort(-np.abs(self.standardised), axis=1, kind="stable")
        return [row[: min(kept, most)] for row, kept in zip(order, self.kept, strict=True)]


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l1_share: float,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
) -> Path:
    """Fit every λ: by default about 100, from every coefficient at or near zero to little penalty.

    A missing cell of `X` is filled with its column's mean. A row without `y` is left out.

    >>> fit_path([[-1], [-1], [1], [1]], [7, 7, 11, 11], l1_share=1, lambdas=[1, 8]).coefficients
    array([[0.  ],
           [1.75]])
    """
    design = array_design(X, y)
    problem = pose(sum_rows(design, np.arange(len(design.y))), standardize=standardize)
    path = solve(problem, l1_share, lambdas)
    return Path(problem, l1_share, path.lambdas, path.weights, design.notices + path.notices)


def solve(
    problem: Problem,
    l1_share: float,
    lambdas: ArrayLike | None = None,
    *,
    tolerance: float = TOLERANCE,
) -> Path:
    """The minimum of J at each λ."""
    if not 0 <= l1_share <= 1:
        raise InputError("The lasso's share must lie from 0 to 1, not at {share}.", share=l1_share)
    chosen = _usual_lambdas(problem, l1_share) if lambdas is None else as_floats(lambdas)
    falling = -np.sort(-chosen, axis=None)
    if len(falling) == 0 or not (np.isfinite(falling) & (falling >= 0)).all():
        raise InputError("Each λ must be a finite number, 0 or more, and at least one is needed.")
    weights, notices = np.zeros((len(falling), len(problem.pull))), []
    varying, sparse = np.flatnonzero(problem.spread), falling * l1_share > 0
    if len(varying) and not sparse.all():
        weights[np.ix_(~sparse, varying)] = _ridge(problem.only(varying), 2 * falling[~sparse])
    if len(varying) and sparse.any():
        used = useful_features(problem, l1_share)
        found, gaps = _descend(problem.only(used), l1_share, falling[sparse], tolerance)
        weights[np.ix_(sparse, used)] = found
        if (gaps > _UNSETTLED * problem.total).any():
            notices.append(
                Notice(
                    "The solver did not settle at some small values of λ, so the results there "
                    "are approximate. The usual cause is features that nearly repeat each other.",
                    level="warning",
                )
            )
    return Path(problem, l1_share, falling, weights + 0.0, tuple(notices))


def useful_features(problem: Problem, l1_share: float) -> IntArray:
    """Those that vary. For the lasso, not the multiples of a longer or an earlier feature either.

    It gains nothing from those, but its solver would leave crumbs on them that count as kept.
    """
    varying = np.flatnonzero(problem.spread)
    if l1_share < 1:
        return varying
    order = varying[np.argsort(-np.log(np.diag(problem.gram)[varying]).round(9), kind="stable")]
    same = np.abs(problem.only(order).correlations()) > 1 - 100 * _ROUNDING
    return np.sort(order[~np.triu(same, 1).any(axis=0)])


def penalty(weights: FloatArray, l1_share: float) -> FloatArray:
    """What λ multiplies in J, for each row of `weights`."""
    return (l1_share * np.abs(weights) + (1 - l1_share) * weights**2).sum(axis=-1)


def _ridge(problem: Problem, additions: FloatArray) -> FloatArray:
    """Solve (ZᵀZ + a·I) θ = Zᵀy for each a. At a = 0, repeated features share their weight."""
    squares, negligible = np.diag(problem.gram), _ROUNDING * len(problem.pull)
    if squares.min() < 1e-6 * squares.max():
        # Eigenvalues would lose the features in small units. Solve at unit length instead.
        unit, lengths = problem.correlations(), np.sqrt(squares)
        systems = (unit + np.diag(np.maximum(a / squares, negligible)) for a in additions)
        return np.array([np.linalg.solve(s, problem.pull / lengths) for s in systems]) / lengths
    values, vectors = np.linalg.eigh(problem.gram)
    real = values > negligible * squares.max()
    values, vectors = values[real], vectors[:, real]
    return (problem.pull @ vectors / (values + additions[:, None])) @ vectors.T


def _descend(
    problem: Problem, l1_share: float, lambdas: FloatArray, tolerance: float
) -> tuple[FloatArray, FloatArray]:
    """scikit-learn's coordinate descent: the weights, and the duality gap at each λ."""
    features = len(problem.pull)
    # A gap must be small beside the residual, which can be a tiny share of the total. That is no
    # less than the least-squares residual, nor than the one that balances the penalty's pull.
    least_squares = problem.total - _ridge(problem, np.zeros(1))[0] @ problem.pull
    balanced = (l1_share * lambdas[-1]) ** 2 / np.diag(problem.gram).max()
    if problem.total > 0:
        needed = max(1e-5 * least_squares, 1e-3 * balanced) / problem.total
        tolerance = float(np.clip(needed, _ROUNDING, tolerance))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # Given a Gram matrix, it reads only the shape of X and the length of y.
        _, weights, gaps = enet_path(
            np.zeros((1, features)),
            np.sqrt([problem.total]),
            l1_ratio=l1_share / (2 - l1_share),
            alphas=lambdas * (2 - l1_share),
            precompute=np.ascontiguousarray(problem.gram),
            Xy=problem.pull,
            check_input=False,
            tol=tolerance,
            max_iter=min(20_000, 200_000_000 // features**2),
        )
    return weights.T, gaps


def _usual_lambdas(problem: Problem, l1_share: float) -> FloatArray:
    """Evenly spaced in log λ, then rounded to two digits so that each is short to read."""
    if problem.total == 0:
        raise InputError("The column to predict has the same value in every row.")
    if not problem.spread.any():
        raise InputError("No feature varies over the rows that have a value to predict.")
    squares = np.diag(problem.gram)[problem.spread > 0]
    if l1_share == 0:
        values = np.linalg.eigvalsh(problem.gram)
        smallest = values[values > 1e-6 * squares.min() + 1e-12 * values[-1]][0]
        high, low = 50 * values[-1], smallest / 200
    else:
        # From `entry` up, every coefficient is zero. Its floor serves a y unrelated to any feature.
        floor = 1e-9 * np.sqrt(problem.total) * np.sqrt(squares.max())
        entry = max(np.abs(problem.pull).max(), floor) / l1_share
        # Close to as many features as rows, a tiny λ only copies the noise, and slowly.
        depth = 1e-2 if len(squares) >= problem.rows else 1e-3 if problem.rows < 1000 else 1e-4
        high, low = 1.06 * entry, depth * entry  # rounding takes off less than 6%
        if l1_share < 1:  # the squared part must fade too, whatever the units of y
            low = min(low, depth * 10 * squares.min() / (1 - l1_share))
    return np.unique([float(f"{value:.1e}") for value in np.geomspace(low, high, STOPS)])
