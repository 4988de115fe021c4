"""With two features a fit is a point in a plane: where an error contour touches the budget."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError
from .penalty_study import PenaltyStudy
from .regularization import Path, Problem, penalty, solve

# Beyond this correlation, contours are parallel lines as far as rounding can tell.
_SAME = 1 - 1e-9
_CANDIDATES, _WEAKER_SHARE = 6, 0.28


@dataclass(frozen=True, eq=False)
class Shapes:
    """Points are (…, 2), in the weights that J penalises. Outlines are closed."""

    path: Path  # of the two features alone
    unpenalised: FloatArray  # the least-squares fit, at the centre of every contour
    budgets: FloatArray  # (stop, point, 2): every θ with the same penalty as the fit
    contours: FloatArray  # (stop, point, 2): every θ with the same error as the fit
    rings: FloatArray  # (ring, point, 2): fixed contours, the last one through the origin


def penalty_shapes(study: PenaltyStudy, pair: tuple[int, int]) -> Shapes:
    """Refit the study's λ on two of its features."""
    problem = study.split.whole.only(np.array(pair))
    if not _spans_a_plane(problem):
        raise InputError(
            "One of these two features is constant or repeats the other, so the error has no "
            "single lowest point. Choose another pair."
        )
    path = solve(problem, study.path.l1_share, study.path.lambdas)
    centre = solve(problem, 0, [0]).weights[0]
    inwards = np.linspace(0.8, 0, 5)[:, None] * centre
    return Shapes(
        path,
        centre,
        _budgets(penalty(path.weights, path.l1_share), path.l1_share),
        _contours(problem, centre, path.weights),
        _contours(problem, centre, inwards),
    )


def likely_pair(study: PenaltyStudy) -> tuple[int, int]:
    """The leading feature, and a clearly weaker one: the diamond then has a corner worth seeing."""
    first, *others = map(int, study.leading(len(study.split.features)))
    if not others:
        raise InputError("This picture needs two features. Choose another column to predict from.")

    def misfit(other: int) -> float:
        problem = study.split.whole.only(np.array([first, other]))
        if not _spans_a_plane(problem):
            return np.inf
        strong, weak = np.abs(solve(problem, 0, [0]).weights[0])
        return float(abs(weak / (strong + weak or 1) - _WEAKER_SHARE))

    return first, min(others[:_CANDIDATES], key=misfit)


def telling_lambda(shapes: Shapes) -> float:
    """The smallest λ at a corner. Without one, the λ that halves the distance to the origin."""
    path = shapes.path
    if (path.kept == 1).any() and path.kept[-1] == 2:
        return float(path.lambdas[path.kept == 1][-1])
    lengths = np.hypot(*path.weights.T)
    return float(path.lambdas[np.argmin(np.abs(lengths - np.hypot(*shapes.unpenalised) / 2))])


def _spans_a_plane(problem: Problem) -> bool:
    return bool(problem.spread.all() and abs(problem.correlations()[0, 1]) < _SAME)


def _budgets(amounts: FloatArray, l1_share: float) -> FloatArray:
    angles = np.linspace(0, 2 * np.pi, 5 if l1_share == 1 else 65)  # with the four corners
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    # The radius r solves (1 − p)·r² + slope·r = amount.
    slope, amount = l1_share * np.abs(directions).sum(axis=1), amounts[:, None]
    below = slope + np.sqrt(slope**2 + 4 * (1 - l1_share) * amount)
    return (2 * amount / np.where(below > 0, below, 1))[..., None] * directions


def _contours(problem: Problem, centre: FloatArray, through: FloatArray) -> FloatArray:
    """Each contour is a circle once the plane is stretched by the Gram matrix's root."""
    root = np.linalg.cholesky(problem.gram)
    starts = ((through - centre) @ root) @ [1, 1j]
    circles = starts[:, None] * np.exp(1j * np.linspace(0, 2 * np.pi, 97))
    return centre + np.stack([circles.real, circles.imag], axis=-1) @ np.linalg.inv(root)
