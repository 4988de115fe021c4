from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

from core.classification.plane import Plane, simulate_plane
from core.errors import InputError
from core.trees.splits import MOST_CUTS, first_split

MEASURES = {
    "gini": lambda classes: np.mean(classes[:, None] != classes),  # two draws differ
    "entropy": lambda classes: entropy(np.bincount(classes), base=2),
}


@pytest.mark.parametrize("criterion", MEASURES)
@pytest.mark.parametrize("seed", range(3))
def test_every_gain_equals_the_definition_with_tied_values(criterion, seed):
    plane = simulate_plane("three", size=40, noise=0.5, seed=seed)
    plane = replace(plane, points=plane.points.round(1))
    (points, classes), measure = plane.train, MEASURES[criterion]
    for values, cuts in zip(points.T, first_split(plane, criterion=criterion).columns, strict=True):
        assert len(cuts.gain) == len(set(values)) - 1
        for at, threshold in enumerate(cuts.threshold):
            sides = classes[values <= threshold], classes[values > threshold]
            after = sum(len(side) / 40 * measure(side) for side in sides)
            assert cuts.gain[at] == pytest.approx(measure(classes) - after, abs=1e-12)
            assert cuts.rows_below(threshold + 0.01) == len(sides[0])
            answers = cuts.sides(np.array([-9, 9]))[0][at]
            assert answers.tolist() == [np.bincount(side).argmax() for side in sides]


@pytest.mark.parametrize("criterion", MEASURES)
def test_the_best_of_thinned_cuts_is_the_root_of_the_library_tree(criterion):
    plane = simulate_plane("moons", size=3000, noise=0.4, seed=0)
    split = first_split(plane, criterion=criterion)
    root = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(*plane.train).tree_
    column, at = split.best
    cuts = split.columns[column]
    assert len(cuts.gain) <= MOST_CUTS + 1
    assert (column, cuts.threshold[at]) == pytest.approx((root.feature[0], root.threshold[0]))
    assert [split.before, *cuts.impurity[at]] == pytest.approx(root.impurity)
    assert split.of_best(column)[at] == 1


def chessboard(points):
    every = np.arange(5)
    return Plane(np.array(points, float), np.array([0, 1, 1, 0, 0]), ("A", "B"), every == 4, every)


def test_no_first_cut_gains_on_a_chessboard():
    split = first_split(chessboard([[0, 0], [0, 1], [1, 0], [1, 1], [0, 0]]), criterion="entropy")
    assert (split.before, split.best_gain, split.of_best(0).tolist()) == (1, 0, [1])


def test_a_column_that_cannot_be_cut_is_refused():
    with pytest.raises(InputError, match="same value"):
        first_split(chessboard([[0, 0], [0, 1], [0, 2], [0, 3], [1, 0]]), criterion="gini")
