"""What a comparison shows, once the luck of the folds is allowed for."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

from .compare import Comparison
from .models import BASELINE
from .scoring import SCORES

LEVEL = 0.05
_TOO_GOOD = 1e-4  # of the baseline's squared error


@dataclass(frozen=True)
class Verdict:
    best: str  # a model's id; the baseline's if no other has a score
    strength: Literal["clear", "unsure", "guessing"]
    simpler: str | None = None  # the simplest model within a standard error of the best
    too_good: bool = False
    gains: bool = True  # the best beats the baseline by the score that was asked for


def lead(comparison: Comparison, first: str, second: str, score: str) -> float:
    """Nadeau and Bengio's t for `first` beating `second`: it allows for shared training rows."""
    results, folds = comparison.results, comparison.problem.folds
    one, other = (results[name].validation[score] for name in (first, second))
    # An error's size follows its fold's spread, so errors are compared as ratios.
    gaps = one - other if SCORES[score].higher_is_better else (other - one) / (other + one)
    gaps = gaps.dropna().to_numpy()
    if len(gaps) < 2 or not gaps.any():
        return 0.0
    gaps = gaps / np.abs(gaps).max()
    overlap = np.mean([len(held) / len(train) for train, held in folds])
    return float(gaps.mean() / max(gaps.std(ddof=1) * np.sqrt(1 / len(gaps) + overlap), 1e-12))


def judge(comparison: Comparison, score: str) -> Verdict:
    """The best model by `score`. Whether any beats guessing is tested on AUC or RMSE, which a
    rare class cannot blind.
    """
    results, problem = comparison.results, comparison.problem
    rivals = [name for name in comparison.ranked(score) if name != BASELINE]
    if not rivals or BASELINE not in results:
        return Verdict(next(iter(rivals), BASELINE), "unsure")
    best, means, tested = (
        rivals[0],
        comparison.scores,
        "roc_auc" if problem.target.levels else "rmse",
    )
    t = max(lead(comparison, name, BASELINE, tested) for name in rivals)
    p = stats.t.sf(t, results[best].validation[tested].count() - 1)
    if not p * len(rivals) < LEVEL:  # Bonferroni: the best of several is the luckiest too
        found, guess = means.loc[rivals, tested], means.loc[BASELINE, tested]
        large = found.max() >= 0.7 if problem.target.levels else found.min() <= 0.85 * guess
        return Verdict(best, "unsure" if p < LEVEL / 2 or large else "guessing")
    gap = means.loc[best, score] - means.loc[BASELINE, score]
    if not (gap > 1e-3 if SCORES[score].higher_is_better else gap < 0):
        return Verdict(best, "clear", gains=False)
    in_order = [name for name in problem.models if name in rivals]
    simplest = next(name for name in in_order if lead(comparison, best, name, score) < 1)
    left = results[best].curve.mean(axis=0).min() / results[BASELINE].curve.mean()
    return Verdict(best, "clear", None if simplest == best else simplest, bool(left < _TOO_GOOD))
