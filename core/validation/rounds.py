"""Cross-validation round by round, of one plain model: ridge regression with λ = ½.

Classes are scored by accuracy, and numbers by the root mean squared error.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray, sample_rows
from ..errors import Notice
from .schemes import deal_rows
from .task import Task

LAMBDA = 0.5
MOST_CELLS = 2_000_000  # rows times features


@dataclass(frozen=True, eq=False)
class Rounds:
    scheme: str
    rows: IntArray  # those of the task that take part
    fold_of: IntArray  # (row,): the round that holds it out, or -1
    predicted: FloatArray  # (row,): in that round; NaN if there is none
    scores: FloatArray  # (round,)
    sizes: IntArray  # held-out rows
    make_up: FloatArray  # how many of those are of the positive class, or their mean y
    shared: IntArray  # groups with rows on both sides
    baseline: float  # the mean score of the training rows' commonest class, or of their mean
    notices: tuple[Notice, ...]

    @property
    def running(self) -> FloatArray:
        """The mean score up to each round."""
        return np.cumsum(self.scores) / np.arange(1, len(self.scores) + 1)


def predict(train: FloatArray, held: FloatArray, classes: int) -> FloatArray:
    """Fill, standardise and fit on `train` alone. Both hold features, then y.

    With `classes`, each class is fitted as a column of 0s and 1s, and the highest wins.
    """
    X, y = train[:, :-1], train[:, -1]
    present = ~np.isnan(X)
    centre = X.sum(axis=0, where=present) / np.maximum(present.sum(axis=0), 1)
    Z, new = (np.where(np.isnan(rows), 0, rows - centre) for rows in (X, held[:, :-1]))
    gram = Z.T @ Z
    spread = np.sqrt(np.diag(gram) / len(X))
    shrink = 1 / np.where(spread > 1e-12 * np.abs(centre), spread, np.inf)
    targets = np.eye(classes)[y.astype(np.intp)] if classes else y[:, None]
    level = targets.mean(axis=0)
    system = gram * shrink * shrink[:, None] + 2 * LAMBDA * np.eye(len(gram))
    weights = np.linalg.solve(system, Z.T @ (targets - level) * shrink[:, None])
    fitted = level + (new * shrink) @ weights
    return fitted.argmax(axis=1).astype(float) if classes else fitted[:, 0]


def score_rounds(task: Task, rows: IntArray, fold_of: IntArray) -> tuple[FloatArray, FloatArray]:
    """Each round's score, and each row's prediction. Learned steps are refitted every round."""
    design, block = task.design, task.design.block(rows)
    scores, predicted = np.empty(fold_of.max() + 1), np.full(len(rows), np.nan)
    for fold in range(len(scores)):
        held = fold_of == fold
        if design.refit:
            train = np.zeros(len(design.y), dtype=bool)
            train[rows[~held]] = True
            block = design.refit(train).block(rows)
        predicted[held] = predict(block[~held], block[held], len(task.levels))
        scores[fold] = _score(task, predicted[held], block[held, -1])
    return scores, predicted


def run_rounds(task: Task, scheme: str, *, seed: int) -> Rounds:
    rows, notices = take_rows(task, MOST_CELLS // len(task.design.features))
    fold_of, y = deal_rows(task, rows, scheme, seed=seed), task.design.y[rows]
    scores, predicted = score_rounds(task, rows, fold_of)
    groups = rows if task.groups is None else task.groups[rows]
    make_up, shared, baselines = [], [], []
    for held in fold_of == np.arange(len(scores))[:, None]:
        guess = np.bincount(y[~held].astype(np.intp)).argmax() if task.levels else y[~held].mean()
        baselines.append(_score(task, float(guess), y[held]))
        make_up.append((y[held] == task.positive).sum() if task.levels else y[held].mean())
        shared.append(np.isin(np.unique(groups[held]), groups[~held]).sum())
    return Rounds(
        scheme,
        rows,
        fold_of,
        predicted,
        scores,
        sizes=np.bincount(fold_of[fold_of >= 0]),
        make_up=np.array(make_up, dtype=float),
        shared=np.array(shared),
        baseline=float(np.mean(baselines)),
        notices=notices,
    )


def take_rows(task: Task, most: int) -> tuple[IntArray, tuple[Notice, ...]]:
    count = len(task.design.y)
    sampled = Notice(
        "This view splits a random {most:,} of the {rows:,} rows. With all of them, the scores "
        "would vary less.",
        most=most,
        rows=count,
    )
    return sample_rows(count, most), (sampled,) if count > most else ()


def line_up(task: Task, rounds: Rounds, most: int) -> IntArray:
    """Up to `most` places in `rounds.rows`, by rising y, with each group's rows side by side."""
    places = sample_rows(len(rounds.rows), most)
    rows = rounds.rows[places]
    y = task.design.y[rows]
    _, group = np.unique(rows if task.groups is None else task.groups[rows], return_inverse=True)
    means = np.bincount(group, y) / np.bincount(group)
    return places[np.lexsort((y, group, means[group]))]


def _score(task: Task, predicted: FloatArray | float, y: FloatArray) -> float:
    if task.levels:
        return float(np.mean(predicted == y))
    return float(np.hypot.reduce(np.abs(predicted - y)) / np.sqrt(len(y)))
