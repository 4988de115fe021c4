"""A forest, which holds every smaller forest too: count only its first trees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier

from ..arrays import BoolArray, FloatArray, IntArray
from ..classification.plane import Plane
from .scaling import Scaling, fit_scaling

METHODS = {
    "bagging": {"splitter": "best"},
    "random": {"splitter": "best", "max_features": "sqrt"},
    "extra": {"splitter": "random", "max_features": "sqrt"},
}
SIZES = (*range(1, 11), *range(12, 21, 2), *range(25, 51, 5), *range(60, 101, 10))
MOST_ROWS, MOST_ROWS_OF_MANY_COLUMNS = 4000, 1000
_LEAST_WEIGHT = 1e-3  # not 0, so that trees which are all useless still give an answer


@dataclass(frozen=True, eq=False)
class Forest:
    trees: Sequence[DecisionTreeClassifier]
    scaling: Scaling
    unseen: BoolArray  # (tree, training row): out of that tree's bag

    @property
    def columns_tried(self) -> int:
        """How many columns each cut chooses from."""
        return int(self.trees[0].max_features_)

    def ballots(self, points: FloatArray) -> Iterator[FloatArray]:
        """Each tree's vote (row, class). A mixed leaf divides its vote among its classes."""
        scaled = self.scaling(points)
        return (tree.predict_proba(scaled, check_input=False) for tree in self.trees)


@dataclass(frozen=True, eq=False)
class Vote:
    """A forest's results, with an entry for each of `SIZES`. What is undefined is NaN."""

    forest: Forest
    weights: FloatArray  # of every tree
    own_errors: FloatArray  # of every tree, on the rows out of its bag
    test_error: FloatArray
    lone_error: FloatArray  # the mean test error of the trees, each alone
    oob_error: FloatArray
    oob_rows: IntArray  # how many training rows some tree has not seen
    correlation: FloatArray

    @property
    def gains(self) -> BoolArray:
        """Where the vote removes over a twentieth of a lone tree's mistakes."""
        return self.test_error < 0.95 * self.lone_error

    def maps(self, points: FloatArray) -> tuple[FloatArray, FloatArray]:
        """(size, row, class) twice: the shares of the vote, and the newest tree's ballot."""
        total, shares, newest = np.zeros(()), [], []
        for at, ballot in enumerate(self.forest.ballots(points)):
            total = total + self.weights[at] * ballot
            if at + 1 in SIZES:
                shares.append(total / self.weights[: at + 1].sum())
                newest.append(ballot)
        return np.array(shares), np.array(newest)


def grow_forest(plane: Plane, *, method: str, max_depth: int | None = None, seed: int) -> Forest:
    """Every method draws a bootstrap sample for each tree, so that they differ in cuts alone.

    These are the very trees of scikit-learn's forests with `bootstrap=True`, which on a small
    table spend most of their time copying and checking parameters.
    """
    (points, classes), rng = plane.train, np.random.RandomState(seed)
    scaling, trees, bags = fit_scaling(points), [], []
    scaled, rows = scaling(points), len(points)
    with config_context(skip_parameter_validation=True):
        for own_seed in rng.randint(np.iinfo(np.int32).max, size=SIZES[-1]):
            rng.seed(own_seed)
            bags.append(np.bincount(rng.randint(rows, size=rows), minlength=rows))
            rng.seed(own_seed)
            tree = DecisionTreeClassifier(**METHODS[method], max_depth=max_depth, random_state=rng)
            trees.append(tree.fit(scaled, classes, sample_weight=bags[-1], check_input=False))
    return Forest(trees, scaling, np.array(bags) == 0)


def vote_weight(wrong: IntArray, asked: IntArray, classes: int) -> FloatArray:
    """The log odds of being right, over those of a guess. Half a row each way keeps it finite.

    >>> vote_weight(np.array([0, 4, 5]), np.array([10, 10, 10]), classes=2).round(3)
    array([3.045e+00, 3.680e-01, 1.000e-03])
    """
    odds = (asked - wrong + 0.5) / (wrong + 0.5) * (classes - 1)
    return np.maximum(np.log(odds), _LEAST_WEIGHT)


def count_votes(plane: Plane, forest: Forest, *, weighted: bool = False) -> Vote:
    """Weights come from out-of-bag rows, never from the test rows.

    In the out-of-bag error, a tree's weight on a row leaves that row out as well.
    """
    ballots, classes = np.array(list(forest.ballots(plane.points))), len(plane.levels)
    misses, unseen = ballots.argmax(axis=2) != plane.classes, forest.unseen
    train, test, at = ~plane.is_test, plane.is_test, np.array(SIZES) - 1
    missed = misses[:, train] & unseen
    wrong, asked = missed.sum(axis=1), unseen.sum(axis=1)

    weights, say = np.ones(len(ballots)), unseen.astype(float)
    if weighted:
        weights = vote_weight(wrong, asked, classes)
        say *= vote_weight(wrong[:, None] - missed, asked[:, None] - unseen, classes)

    def mistakes(rows: BoolArray, say: FloatArray) -> BoolArray:
        totals = (ballots[:, rows] * say[..., None]).cumsum(axis=0)[at]
        return totals.argmax(axis=2) != plane.classes[rows]

    judged = np.logical_or.accumulate(unseen)[at]
    return Vote(
        forest,
        weights,
        own_errors=_ratio(wrong, asked),
        test_error=mistakes(test, weights[:, None]).mean(axis=1),
        lone_error=misses[:, test].mean(axis=1).cumsum()[at] / SIZES,
        oob_error=_ratio((mistakes(train, say) & judged).sum(axis=1), judged.sum(axis=1)),
        oob_rows=judged.sum(axis=1),
        correlation=mean_correlation(misses[:, test])[at],
    )


def mean_correlation(misses: BoolArray) -> FloatArray:
    """For the first 1, 2, … trees of `misses` (tree, row): the mean correlation of a pair.

    A tree that is always right or always wrong has none, and is left out. The sum over pairs
    comes from the length of the sum of the trees' unit vectors.
    """
    centred = misses - misses.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1)
    count = np.cumsum(lengths > 0)
    sums = (centred / np.where(lengths > 0, lengths, 1)[:, None]).cumsum(axis=0)
    return _ratio((sums**2).sum(axis=1) - count, count * (count - 1))


def _ratio(part: FloatArray, whole: IntArray) -> FloatArray:
    return part / np.where(whole > 0, whole, np.nan)
