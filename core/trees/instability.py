"""Trees grown on nearly the same rows, and how far they disagree."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..classification.maps import Grid
from ..classification.plane import Plane
from .tree import Tree, grow_tree

TRIES = 20
MOST_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Regrown:
    """An entry for each try. Try 0 keeps every training row, and the others compare with it."""

    trees: tuple[Tree, ...]
    dropped: tuple[IntArray, ...]  # places among the training rows
    answers: IntArray  # (try, cell of the grid)
    map_changed: FloatArray  # the share of cells with another answer
    tests_changed: IntArray  # the number of test rows with another answer
    test_error: FloatArray


def regrow(
    plane: Plane,
    grid: Grid,
    *,
    percent: int,
    depth: int,
    seed: int,
    criterion: str = "gini",
    least_leaf: int = 1,
) -> Regrown:
    """Each try drops another random `percent` of the training rows, and one at least."""
    (points, classes), (tests, truth) = plane.train, plane.test
    rng, count = np.random.default_rng(seed), max(1, round(len(points) * percent / 100))
    dropped = [rng.choice(len(points), count * (at > 0), replace=False) for at in range(TRIES + 1)]
    trees = tuple(
        grow_tree(
            np.delete(points, rows, axis=0),
            np.delete(classes, rows),
            criterion=criterion,
            least_leaf=least_leaf,
            max_depth=depth,
        )
        for rows in dropped
    )
    cells, tested = (
        np.array([tree.answer[tree.walk(asked)[-1]] for tree in trees])
        for asked in (grid.centres, tests)
    )
    return Regrown(
        trees,
        tuple(dropped),
        cells,
        map_changed=(cells != cells[0]).mean(axis=1),
        tests_changed=(tested != tested[0]).sum(axis=1),
        test_error=(tested != truth).mean(axis=1),
    )
