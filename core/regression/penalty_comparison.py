"""Different penalties side by side, each given the same total size of coefficients to spend.

At one λ they would not compare: what λ does to a lasso depends on the units of y, and what it
does to ridge does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .penalty_study import PenaltyStudy

TWINS = 0.95  # features at least this correlated stand in for each other


@dataclass(frozen=True)
class Twins:
    features: tuple[int, int]
    correlation: float


@dataclass(frozen=True, eq=False)
class Comparison:
    studies: tuple[PenaltyStudy, ...]
    budgets: FloatArray  # (budget,): percentages of the first study's largest Σ|θ|
    stops: IntArray  # (study, budget): the stop whose Σ|θ| is nearest to the budget
    chosen: int  # the budget nearest to the first study's one-standard-error choice
    features: IntArray  # the leading ones, in their own order
    twins: Twins | None  # the most correlated two of them, if they are that close

    def twins_kept(self, twins: Twins) -> IntArray:
        """(study, budget): how many of the two have a coefficient."""
        return np.array(
            [
                np.count_nonzero(study.path.weights[np.ix_(stops, twins.features)], axis=1)
                for study, stops in zip(self.studies, self.stops, strict=True)
            ]
        )


def compare_penalties(studies: Sequence[PenaltyStudy], *, most_features: int) -> Comparison:
    """Match the stops of studies of one split by the size of their standardised coefficients."""
    first, budgets = studies[0], np.arange(2.0, 101, 2)
    sizes = [np.abs(study.path.standardised).sum(axis=1) for study in studies]
    wanted = budgets / 100 * sizes[0].max()
    stops = np.array([np.abs(size - wanted[:, None]).argmin(axis=1) for size in sizes])
    chosen = int(np.abs(wanted - sizes[0][first.stop(first.simplest)]).argmin())
    features = np.sort(first.leading(most_features))
    correlations = np.triu(first.split.whole.only(features).correlations(), 1)
    a, b = np.unravel_index(np.abs(correlations).argmax(), correlations.shape)
    twins = Twins((int(features[a]), int(features[b])), float(correlations[a, b]))
    close = abs(twins.correlation) >= TWINS
    return Comparison(tuple(studies), budgets, stops, chosen, features, twins if close else None)
