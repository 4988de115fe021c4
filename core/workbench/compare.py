"""Cross-validating each model on the same folds."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray
from ..data.dataset import Dataset
from ..data.preparing.steps import Stage
from ..errors import InputError, listed
from . import scoring
from .fitting import Fold, fit_grid, prepare_fold
from .frames import as_dataset
from .models import BASELINE
from .plan import Plan
from .problem import Problem, left_out, pose, survey_table
from .target import Act

# Calls a module-level function with each tuple of arguments, here or elsewhere, in order.
Runner = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Result:
    """Each fold is scored at the setting that the other folds prefer."""

    validation: pd.DataFrame  # a row a fold, a column a score; NaN is undefined
    train: pd.DataFrame
    curve: FloatArray  # (fold, setting): squared error on the validation rows
    train_curve: FloatArray
    picks: IntArray  # each fold's setting, as a place in the grid
    answers: FloatArray  # (row, class or number) out of fold, fold after fold
    converged: bool

    @property
    def best(self) -> int:
        """The setting that all folds prefer, which the chosen model is fitted with."""
        return int(self.curve.sum(axis=0).argmin())


@dataclass(frozen=True)
class Failure:
    cause: str


@dataclass(frozen=True, eq=False)
class Comparison:
    problem: Problem
    outcomes: Mapping[str, Result | Failure]  # by model id
    acts: tuple[Act, ...] = ()

    @property
    def results(self) -> dict[str, Result]:
        return {name: found for name, found in self.outcomes.items() if isinstance(found, Result)}

    @property
    def scores(self) -> pd.DataFrame:
        """A row a model, with each score's mean over the folds."""
        return pd.DataFrame({name: r.validation.mean() for name, r in self.results.items()}).T

    def ranked(self, score: str) -> list[str]:
        """The best first, and the simpler of equals."""
        rising = not scoring.SCORES[score].higher_is_better
        return list(self.scores[score].sort_values(ascending=rising, kind="stable").index)


def compare_models(
    frame: pd.DataFrame | Dataset,
    *,
    target: str,
    seed: int = 0,
    models: Sequence[str] | None = None,
    stages: Sequence[Stage] = (),
    **options: Any,
) -> Comparison:
    """Compare `models`, or all, with the baseline. `options` are the other fields of `Plan`."""
    plan = Plan(str(target), seed=seed, **options)
    survey = survey_table(frame if isinstance(frame, Dataset) else as_dataset(frame), stages, plan)
    problem = pose(survey, plan)
    if unknown := [name for name in models or () if name not in problem.models]:
        raise InputError(
            "There is no model {names} for this task. These are on offer: {known}.",
            names=listed(unknown),
            known=", ".join(problem.models),
        )
    names = dict.fromkeys([BASELINE, *(models or problem.models)])
    acts = (*left_out(survey, plan), *problem.acts)
    return Comparison(problem, dict(cross_validate(problem, names)), acts)


def cross_validate(
    problem: Problem, names: Iterable[str], run: Runner = itertools.starmap
) -> Iterator[tuple[str, Result | Failure]]:
    """Each model's outcome as soon as it is known. One that fails leaves the others be."""

    @cache
    def prepared(degree: int) -> list[Fold]:
        shared = problem.steps, problem.columns, degree
        return list(
            run(
                prepare_fold,
                (
                    (problem.inputs.iloc[np.append(train, held)], problem.truth[train], *shared)
                    for train, held in problem.folds
                ),
            )
        )

    for name in names:
        model = problem.models[name]
        folds, width = prepared(problem.degree(model)), problem.target.width
        try:
            fits = list(run(fit_grid, ((model, fold, width) for fold in folds)))
        except Exception as error:
            yield name, Failure(f"{type(error).__name__}: {str(error).strip()[:200]}")
        else:
            yield name, _scored(problem, fits)


def scores_of(problem: Problem, rows: IntArray, answers: FloatArray) -> dict[str, float]:
    if problem.target.levels:
        return scoring.class_scores(problem.truth[rows], answers, problem.target.positive)
    return scoring.number_scores(problem.truth[rows], answers)


def _scored(problem: Problem, fits: Sequence[tuple[FloatArray, BoolArray]]) -> Result:
    held, taught = [], []
    for (train, rows), (grid, _) in zip(problem.folds, fits, strict=True):
        held.append((rows, grid[:, : len(rows)]))
        taught.append((scoring.some_of(train), grid[:, len(rows) :]))

    def curve(folds: list[tuple[IntArray, FloatArray]]) -> FloatArray:
        return np.array(
            [[scoring.squared_error(problem.truth[rows], a) for a in grid] for rows, grid in folds]
        )

    errors = curve(held)
    picks = scoring.fair_picks(errors)

    def table(folds: list[tuple[IntArray, FloatArray]]) -> pd.DataFrame:
        pairs = zip(folds, picks, strict=True)
        return pd.DataFrame([scores_of(problem, rows, grid[pick]) for (rows, grid), pick in pairs])

    answers = np.vstack([grid[pick] for (_, grid), pick in zip(held, picks, strict=True)])
    converged = all(flags[pick] for (_, flags), pick in zip(fits, picks, strict=True))
    return Result(table(held), table(taught), errors, curve(taught), picks, answers, converged)
