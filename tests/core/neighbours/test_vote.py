import numpy as np
import pytest

from core.classification.maps import Grid
from core.classification.plane import Plane
from core.neighbours.vote import circles, place_query, take_vote

# The last point, on the query, is a test point and has no vote.
POINTS = np.array([[0, 1.0], [4, 0], [-3, 4], [0, -40], [0, 0]])
PLANE = Plane(POINTS, np.array([1, 0, 0, 1, 0]), ("a", "b"), np.arange(5) == 4, np.arange(5))
KS = np.arange(1, 5)


def test_a_worked_vote_with_its_ties():
    vote = take_vote(PLANE, np.zeros(2), KS, weighted=False, scaled=False)
    assert vote.radii.tolist() == [1, 4, 5, 40]
    assert vote.counts.tolist() == [[0, 1], [1, 1], [2, 1], [2, 2]]
    assert vote.winners.tolist() == [1, 0, 0, 0]
    assert vote.tied.tolist() == [False, True, False, True]


def test_one_near_point_outweighs_two_far_ones():
    vote = take_vote(PLANE, np.zeros(2), KS, weighted=True, scaled=False)
    assert vote.shares[2] == pytest.approx(np.array([1 / 4 + 1 / 5, 1]) / 1.45)
    assert vote.winners.tolist() == [1] * 4


def test_the_circle_lies_at_the_last_neighbours_standardised_distance():
    query, spread = np.array([1.0, 2.0]), POINTS[:4].std(axis=0, ddof=1)
    vote = take_vote(PLANE, query, KS, weighted=False, scaled=True)
    expected = np.sort(np.linalg.norm((POINTS[:4] - query) / spread, axis=1))
    around = np.moveaxis(circles(query, vote.radii, vote.units), 0, -1)
    assert np.allclose(np.linalg.norm((around - query) / spread, axis=-1), expected[:, None])


def test_a_query_comes_back_from_its_shares():
    grid = Grid((1e9, 1e9 + 50), (-2, 2))
    shares = grid.to_shares([1e9 + 10, 1])
    assert shares == [0.2, 0.75]
    assert place_query(PLANE, grid, shares).tolist() == [1e9 + 10, 1]
    assert place_query(PLANE, grid, [0.5]).tolist() == place_query(PLANE, grid, None).tolist()
