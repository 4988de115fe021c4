"""Permutation importance: how much worse a model gets when one column is shuffled."""

import numpy as np
import pandas as pd

from ..arrays import FloatArray, sample_rows
from .compare import Result, Runner
from .final import Fit, plan_fit
from .fitting import answers
from .problem import Problem
from .scoring import squared_error

_SHUFFLED_ROWS = 600  # for each column and fold; a small fold is shuffled several times
_CELLS_AT_ONCE, _CELLS_IN_ALL = 1_000_000, 30_000_000


def importances(
    problem: Problem, name: str, result: Result, baseline: Result, run: Runner
) -> pd.DataFrame:
    """A row a fold, a column an input: the rise in squared error on the validation rows, as a
    share of the baseline's. The most important column comes first.
    """
    count = int(np.clip(_CELLS_IN_ALL / problem.inputs.shape[1] ** 2, 20, _SHUFFLED_ROWS))

    def task(fold: int) -> tuple[object, ...]:
        train, held = problem.folds[fold]
        held = held[sample_rows(len(held), count)]
        fit, classes = plan_fit(problem, name, result.picks[fold], train), problem.target.class_list
        return fit, problem.inputs.iloc[held], problem.truth[held], classes, count // len(held)

    rises = np.array(list(run(shuffle_columns, map(task, range(len(problem.folds))))))
    shares = pd.DataFrame(rises / baseline.curve.mean(), columns=problem.inputs.columns)
    return shares[shares.mean().sort_values(ascending=False, kind="stable").index]


def shuffle_columns(
    fit: Fit, rows: pd.DataFrame, truth: np.ndarray, classes: list[object], repeats: int
) -> FloatArray:
    """Many shuffled copies go through the pipeline at once, which saves most of its overhead."""
    model, rng = fit.run(), np.random.default_rng(0)
    before = squared_error(truth, answers(model, rows, classes))
    straight = np.tile(np.arange(len(rows)), repeats)
    shuffled = np.concatenate([rng.permutation(len(rows)) for _ in range(repeats)])
    names, errors = list(rows.columns), []
    together = max(1, _CELLS_AT_ONCE // (len(straight) * len(names)))
    for start in range(0, len(names), together):
        batch = names[start : start + together]
        copies = rows.iloc[np.tile(straight, len(batch))].reset_index(drop=True)
        for name in batch:
            order = np.concatenate([shuffled if other == name else straight for other in batch])
            copies[name] = rows[name].array[order]
        found = np.split(answers(model, copies, classes), len(batch))
        errors += [squared_error(truth[straight], each) for each in found]
    return np.array(errors) - before
