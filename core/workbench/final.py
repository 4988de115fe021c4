"""The chosen model as a whole pipeline: on the test set, and on every row."""

import math
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from ..arrays import IntArray
from . import pipelines, scoring
from .compare import Runner, scores_of
from .fitting import answers
from .lineage import Steps
from .models import BASELINE
from .pipelines import Columns
from .problem import Problem
from .splits import TEST

_DRAWS, _LEAST_GROUPS = 200, 8
_ROWS_TO_DRAW_FROM = 2000


@dataclass(frozen=True, eq=False)
class Fit:
    """All that one fit needs, and little enough to send to another process."""

    estimator: BaseEstimator
    columns: Columns
    degree: int
    steps: Steps
    inputs: pd.DataFrame
    labels: np.ndarray

    def run(self) -> Pipeline:
        with warnings.catch_warnings(action="ignore"):  # the comparison has reported them
            steps = pipelines.learn_steps(self.steps, self.inputs)
            made = pipelines.pipeline(self.estimator, self.columns, self.degree, steps)
            return made.fit(self.inputs, self.labels)


def plan_fit(problem: Problem, name: str, setting: int, rows: IntArray | slice) -> Fit:
    """`setting` is a place in the model's grid."""
    model, labels = problem.models[name], problem.target.labels(problem.truth[rows])
    estimator, degree = model.at(model.grid[setting]), problem.degree(model)
    return Fit(estimator, problem.columns, degree, problem.steps, problem.inputs.iloc[rows], labels)


def fit_on_all(problem: Problem, name: str, setting: int, run: Runner) -> Pipeline:
    (fitted,) = run(Fit.run, [(plan_fit(problem, name, setting, slice(None)),)])
    return fitted


@dataclass(frozen=True)
class Trial:
    rows: int
    scores: dict[str, float]
    baseline: dict[str, float]
    intervals: dict[str, tuple[float, float]]  # 95%; NaN where too many draws are undefined


def open_test(problem: Problem, name: str, setting: int, run: Runner) -> Trial:
    """Fit on every row outside the test set, and score on the test set."""
    train, test = np.flatnonzero(problem.parts != TEST), np.flatnonzero(problem.parts == TEST)
    asked = problem.inputs.iloc[test], problem.target.class_list
    fits = plan_fit(problem, name, setting, train), plan_fit(problem, BASELINE, 0, train)
    found, guessed = run(_fit_and_answer, [(fit, *asked) for fit in fits])
    scores = scores_of(problem, test, found)
    (spreads,) = run(
        _resample, [(problem.truth[test], found, problem.groups[test], problem.target.positive)]
    )
    intervals = {
        score: (scores[score] + low, scores[score] + high) for score, (low, high) in spreads.items()
    }
    return Trial(len(test), scores, scores_of(problem, test, guessed), intervals)


def _fit_and_answer(fit: Fit, rows: pd.DataFrame, classes: list[object]) -> np.ndarray:
    return answers(fit.run(), rows, classes)


def _resample(
    truth: np.ndarray, found: np.ndarray, groups: IntArray, positive: int
) -> pd.DataFrame:
    """How far each score's 95% bootstrap interval reaches below and above it. Groups go whole."""

    def scored(rows: IntArray | slice) -> dict[str, float]:
        if found.shape[1] == 1:
            return scoring.number_scores(truth[rows], found[rows])
        return scoring.class_scores(truth[rows], found[rows], positive)

    members = list(pd.Series(groups).groupby(groups).indices.values())
    # Smaller draws vary more, by the root of their size.
    size = math.ceil(len(members) * min(1, _ROWS_TO_DRAW_FROM / len(truth)))
    draws = np.random.default_rng(0).integers(len(members), size=(_DRAWS, size))
    drawn = (scored(np.concatenate([members[at] for at in draw])) for draw in draws)
    shifts = pd.DataFrame(drawn) - pd.Series(scored(slice(None)))
    ends = shifts.quantile([0.025, 0.975]) * np.sqrt(size / len(members))
    enough = (shifts.count() > 0.9 * _DRAWS) & (len(members) >= _LEAST_GROUPS)
    return ends.where(np.tile(enough, (2, 1)))
