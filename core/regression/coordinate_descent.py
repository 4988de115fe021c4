"""Coordinate descent, one coefficient at a time, with every step kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, IntArray
from ..errors import Notice
from .regularization import TOLERANCE, Problem, penalty, solve, useful_features

MOST_STEPS = 240
SETTLED = 1e-3  # of the largest coefficient of the exact answer


def shrink(wish: ArrayLike, threshold: ArrayLike, damping: ArrayLike) -> FloatArray:
    """Move `wish` towards zero by `threshold`, stopping there, then divide it by `damping`.

    >>> shrink([-3, 0.5, 2], 1, 2)
    array([-1. ,  0. ,  0.5])
    """
    return np.sign(wish) * np.maximum(np.abs(wish) - threshold, 0) / damping + 0.0


def descend(
    problem: Problem, thresholds: FloatArray, dampings: FloatArray
) -> Iterator[tuple[int, float, FloatArray]]:
    """Without end: a feature, the weight it would take with no penalty, and all the new weights."""
    gram, weights = problem.gram, np.zeros(len(problem.pull))
    for j in cycle(range(len(weights))):
        wish = weights[j] + (problem.pull[j] - gram[j] @ weights) / gram[j, j]
        weights[j] = shrink(wish, thresholds[j], dampings[j])
        yield j, wish, weights.copy()


@dataclass(frozen=True, eq=False)
class Descent:
    """The state after each step. Weights and thresholds are on the standardised scale."""

    features: IntArray  # (feature,): the places, in the whole problem, of those that take part
    turns: IntArray  # (step,): which of them moved
    wishes: FloatArray  # (step,): its best value with no penalty, the others held still
    weights: FloatArray  # (step, feature)
    costs: FloatArray  # (step,): J
    thresholds: FloatArray  # (feature,): a smaller wish becomes 0
    dampings: FloatArray  # (feature,)
    exact: FloatArray  # (feature,): where the steps lead
    excess: FloatArray  # (step + 1,): J above its minimum, from before the first step; never 0
    settled: bool
    notices: tuple[Notice, ...]

    @property
    def results(self) -> FloatArray:
        """The value that each step gave to its feature."""
        return self.weights[np.arange(len(self.turns)), self.turns]

    @property
    def passes(self) -> IntArray:
        """For each step, its pass through the features, from 1."""
        return np.arange(len(self.turns)) // len(self.features) + 1

    def rule(self, reach: float) -> tuple[FloatArray, FloatArray]:
        """(step, 4): the wishes from −`reach` to `reach` where the rule bends, and its results."""
        thresholds, dampings = self.thresholds[self.turns, None], self.dampings[self.turns, None]
        wishes = np.minimum(thresholds, reach) * [0, -1, 1, 0] + [-reach, 0, 0, reach]
        return wishes, shrink(wishes, thresholds, dampings)


def record_descent(whole: Problem, features: IntArray, *, l1_share: float, value: float) -> Descent:
    """Descend from zero at λ = `value` on these features, in whole passes until it settles."""
    features = np.intersect1d(features, useful_features(whole, l1_share))
    problem, count = whole.only(features), len(features)
    squares, units = np.diag(problem.gram), problem.spread / problem.scale
    thresholds, dampings = value * l1_share / squares, 1 + 2 * value * (1 - l1_share) / squares
    steps = islice(descend(problem, thresholds, dampings), MOST_STEPS // count * count)
    turns, wishes, weights = (np.array(part) for part in zip(*steps, strict=True))
    answer = solve(problem, l1_share, [value])
    exact = answer.weights[0]
    distances = np.abs((weights[count - 1 :: count] - exact) * units).max(axis=1)
    close = distances <= SETTLED * np.abs(exact * units).max()
    end = count * (int(np.argmax(close)) + 1) if close.any() else len(turns)

    def cost(at: FloatArray) -> FloatArray:
        return problem.squared_error(at) / 2 + value * penalty(at, l1_share)

    costs = cost(np.vstack([np.zeros(count), weights[:end]]))
    return Descent(
        features,
        turns[:end],
        (wishes * units[turns])[:end],
        weights[:end] * units,
        costs[1:],
        thresholds * units,
        dampings,
        exact * units,
        np.maximum(costs - cost(exact), TOLERANCE * costs[0]),
        bool(close.any()),
        answer.notices,
    )
