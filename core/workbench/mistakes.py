"""A model's out-of-fold predictions beside the truth."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray
from ..data.dataset import Dataset, Kind, distinct_names
from ..evaluation.class_matrix import ClassMatrix
from .compare import Result
from .problem import Problem

WORST_ROWS = 20


@dataclass(frozen=True, eq=False)
class Mistakes:
    rows: IntArray  # each one's number in the table
    actual: np.ndarray  # numbers, or places among the classes
    predicted: np.ndarray
    chance: FloatArray | None  # the probability given to the actual class
    worst: IntArray  # places in these arrays, the worst first
    matrix: ClassMatrix | None

    @property
    def residuals(self) -> FloatArray:
        return self.actual - self.predicted

    @property
    def typical_errors(self) -> FloatArray:
        """The sizes that half of the errors stay under, and nine in ten."""
        return np.quantile(np.abs(self.residuals), [0.5, 0.9])


def find_mistakes(problem: Problem, result: Result) -> Mistakes:
    held, levels = problem.scored_rows, problem.target.levels
    rows, actual, size = problem.rows[held], problem.truth[held], len(levels)
    if not levels:
        predicted = result.answers[:, 0]
        worst = np.argsort(-np.abs(actual - predicted), kind="stable")[:WORST_ROWS]
        return Mistakes(rows, actual, predicted, None, worst, None)
    predicted, chance = result.answers.argmax(axis=1), result.answers[np.arange(len(rows)), actual]
    counts = np.bincount(actual * size + predicted, minlength=size**2).reshape(size, size)
    worst = np.argsort(chance, kind="stable")[:WORST_ROWS]
    return Mistakes(rows, actual, predicted, chance, worst, ClassMatrix(levels, counts))


def prediction_table(
    problem: Problem, results: Mapping[str, Result], *, actual: str, predicted: str, chance: str
) -> Dataset:
    """For the lessons on classifiers: the truth, then each named model's class, then scores.

    The words are templates with `{model}` and `{level}`. Of two classes, every model scores the
    positive one. Of more, the first model scores each.
    """
    levels, held = problem.target.levels, problem.scored_rows
    classes = {actual: problem.truth[held]}
    classes |= {predicted.format(model=m): r.answers.argmax(axis=1) for m, r in results.items()}
    pairs = [(model, problem.target.positive) for model in results]
    if len(levels) > 2:
        pairs = [(next(iter(results)), at) for at in range(len(levels))]
    names = distinct_names([chance.format(model=m, level=levels[at]) for m, at in pairs], classes)
    scores = {n: results[model].answers[:, at] for n, (model, at) in zip(names, pairs, strict=True)}
    coded = {
        name: pd.Categorical.from_codes(codes, levels).remove_unused_categories()
        for name, codes in classes.items()
    }
    kinds = dict.fromkeys(classes, Kind.CATEGORY) | dict.fromkeys(scores, Kind.NUMBER)
    return Dataset(pd.DataFrame(coded | scores), kinds, target=actual)
