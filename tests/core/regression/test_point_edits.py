import numpy as np
import pytest

from core.regression.point_edits import MOST_EDITS, Edits, edit_points
from core.regression.points import simulate_points

POINTS = simulate_points("wave", size=8, noise=0.3, seed=0)
NONE = Edits(8, (0.0, 1.0), (-2.0, 2.0))


def train(edits):
    return np.column_stack(edit_points(POINTS, edits).train).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_edits_act_as_on_a_list_and_survive_the_link(seed):
    rng, edits, expected = np.random.default_rng(seed), NONE, train(NONE)
    for action in rng.integers(3, size=40):
        index, place = int(rng.integers(len(expected))), rng.uniform(size=2).round(2).tolist()
        if action == 0:
            edits = edits.add(*place)
            assert sorted(train(edits)) == sorted([*expected, place])
            expected = train(edits)
        elif action == 1:
            edits, expected[index] = edits.move(index, *place), place
        elif len(expected) > 3:
            edits = edits.remove(index)
            del expected[index]
        assert train(NONE.restored(edits.flat, edits.removed)) == expected
    assert np.array_equal(edit_points(POINTS, edits).test, POINTS.test)


def test_a_point_is_kept_in_the_box_with_few_digits():
    assert NONE.add(0.123456789, 1e300).flat == [8, 0.123, 2]


def test_the_number_of_edits_is_bounded_and_three_points_remain():
    many = few = NONE
    for _ in range(MOST_EDITS + 5):
        many, few = many.add(0.5, 0), few.remove(0)
    assert (len(train(many)), len(train(few))) == (8 + MOST_EDITS, 3)
    assert many.notices
    assert not many.remove(10).notices
    assert NONE.remove(8) == NONE.move(-1, 0, 0) == NONE


@pytest.mark.parametrize(
    ("placed", "removed"),
    [
        ([1, 0.5], []),
        ([1.5, 0, 0], []),
        ([1e9, 0, 0], []),
        ([], [-1]),
        ([1, 0, 0], [1]),
        ([], range(7)),
    ],
)
def test_a_senseless_link_edits_nothing(placed, removed):
    assert NONE.restored(placed, removed) == NONE
