import numpy as np
from hypothesis import given

from core.evaluation.pairs import pair_grid, tally_pairs
from tests.scored import bells, small, twenty, wins


def test_the_twenty_win_68_of_100_pairs():
    grid, tally = pair_grid(twenty()), tally_pairs(twenty(), most=100)
    assert (grid.wins.sum(), grid.wins.size) == (tally.won[-1], tally.pairs[-1]) == (68, 100)


@given(small())
def test_grid_and_tally_equal_comparing_every_pair(found):
    order = np.argsort(-found.scores)
    pairs, tally = wins(found.is_positive[order], found.scores[order]), tally_pairs(found, most=99)
    np.testing.assert_array_equal(pair_grid(found).wins, pairs)
    np.testing.assert_array_equal(tally.above, (pairs == 1).sum(axis=0))
    np.testing.assert_array_equal(tally.level, (pairs == 0.5).sum(axis=0))
    np.testing.assert_allclose(tally.won, pairs.sum(axis=0).cumsum())
    assert (tally.ties, tally.shares[-1]) == ((pairs == 0.5).sum(), found.auc)


def test_a_long_tally_is_thinned_and_still_exact():
    found = bells(1000, 300, decimals=1)
    tally, order = tally_pairs(found, most=10, exact=123), np.argsort(-found.scores)
    running = wins(found.is_positive[order], found.scores[order]).sum(axis=0).cumsum()
    assert len(tally.negatives) == 11
    assert {1, 123, 700} <= set(tally.negatives)
    np.testing.assert_allclose(tally.won, running[tally.negatives - 1])
