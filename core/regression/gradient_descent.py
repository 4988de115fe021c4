"""Batch, mini-batch and stochastic gradient descent on J = ½ Σ(h − y)²."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray


def gradient(X: FloatArray, y: FloatArray, theta: FloatArray) -> FloatArray:
    """Σ(h − y)x over these rows: the direction in which J rises fastest."""
    return (X @ theta - y) @ X


@dataclass(frozen=True, eq=False)
class Steps:
    thetas: FloatArray  # (step + 1, n_columns), from the start on. Not finite after an overflow.
    read: IntArray  # how many rows had been read by then


def descend(
    X: FloatArray,
    y: FloatArray,
    start: FloatArray,
    *,
    rate: float,
    batch: int,
    passes: int,
    seed: int = 0,
    shrink: bool = False,
) -> Steps:
    """Step after every `batch` rows, shuffled for each pass. X includes any column of ones.

    A batch's gradient is scaled up to stand for all the rows, so that one `rate` means the same
    at every batch size. With `shrink`, pass p uses `rate` / p.

    >>> X, y = np.ones((2, 1)), np.array([3.0, 5])
    >>> descend(X, y, np.zeros(1), rate=0.25, batch=2, passes=2).thetas.tolist()
    [[0.0], [2.0], [3.0]]
    """
    rng, rows = np.random.default_rng(seed), len(y)
    thetas, read = [start], [0]
    with np.errstate(over="ignore", invalid="ignore"):
        for done in range(passes):
            order = rng.permutation(rows)
            mixed_X, mixed_y = X[order], y[order]
            step = rate * rows / min(batch, rows) / (done + 1 if shrink else 1)
            for first in range(0, rows, batch):
                some = slice(first, first + batch)
                thetas.append(
                    thetas[-1] - step * gradient(mixed_X[some], mixed_y[some], thetas[-1])
                )
                read.append(done * rows + min(first + batch, rows))
    return Steps(np.array(thetas), np.array(read))
