from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import fisher_exact

from core.data.tables import read_table
from core.errors import InputError
from core.unsupervised import baskets, rules
from core.unsupervised.basket_layouts import find_layouts
from tests import tables

HELD = np.random.default_rng(0).uniform(size=(300, 12)) < 0.4
HELD[:, 0] |= ~HELD.any(axis=1)
NAMES = np.array([f"item{letter}" for letter in "ABCDEFGHIJKL"])
CONTENTS = [set(NAMES[row]) for row in HELD]


def marked(held):
    names = tuple(map(str, range(held.shape[1])))
    return baskets.Baskets(names, sparse.csc_array(held), np.arange(len(held)))


def read(frame):
    return read_table(tables.csv(frame), "mine.csv")


def contents(found):
    return [set(np.array(found.items)[row]) for row in found.held.toarray()]


def tea_and_coffee():
    counts = {(True, True): 150, (True, False): 50, (False, True): 750, (False, False): 50}
    return marked(np.repeat(list(counts), list(counts.values()), axis=0))


@given(st.integers(0, 999), st.integers(1, 150), st.sampled_from([1, 10, 30]), st.integers(2, 4))
def test_sets_and_rules_equal_those_of_trying_every_set(seed, count, percent, most):
    held = np.random.default_rng(seed).uniform(size=(count, 6)) < [1, 0.9, 0.7, 0.5, 0.3, 0.1]
    sets = (items for size in range(1, most + 1) for items in combinations(range(6), size))
    counts = {items: held[:, items].all(axis=1).sum() for items in sets}
    counts = {items: n for items, n in counts.items() if 100 * n >= percent * count}
    limits = {"support": percent / 100, "most_items": most}
    assert rules.frequent_sets(marked(held), **limits) == counts

    expected = {}
    for given_items, then in ((a, b) for a in counts for b in range(6) if b not in a):
        among = held[held[:, given_items].all(axis=1), then]
        if tuple(sorted((*given_items, then))) in counts and among.mean() >= 0.6:
            scores = among.sum() / count, among.mean(), among.mean() / held[:, then].mean()
            expected[given_items, then] = scores
    expected = {
        (ifs, then): scores
        for (ifs, then), scores in expected.items()
        if all(
            expected[fewer, then][1] != scores[1]
            for fewer in combinations(ifs, len(ifs) - 1)
            if (fewer, then) in expected
        )
    }
    found = rules.mine_rules(marked(held), confidence=0.6, **limits)
    scores = zip(found.support, found.confidence, found.lift, strict=True)
    mined = dict(zip(zip(found.ifs, found.thens, strict=True), scores, strict=True))
    assert mined == {rule: pytest.approx(scores) for rule, scores in expected.items()}


def test_a_confident_rule_can_have_a_lift_under_one():
    found = rules.mine_rules(tea_and_coffee(), support=0.15, confidence=0.75, most_items=2)
    table = rules.rules_table(tea_and_coffee(), found, "abcdef")
    assert table.to_numpy().tolist() == [["0", "1", 150, 0.15, 0.75, pytest.approx(0.75 / 0.9)]]
    assert (found.leaning[0], found.otherwise[0]) == (-1, 750 / 800)
    for follow, rows in ((True, range(150)), (False, range(150, 200))):
        assert rules.rule_rows(tea_and_coffee(), found, 0, follow=follow).tolist() == list(rows)


def test_a_rule_leans_where_fishers_test_says_so():
    found = rules.mine_rules(marked(HELD), support=0.1, confidence=0, most_items=2)
    expected = []
    for both, a, b in zip(found.with_both, found.with_if, found.with_then, strict=True):
        table = [[both, a - both], [b - both, 300 - a - b + both]]
        above, below = (fisher_exact(table, side).pvalue < 0.025 for side in ("greater", "less"))
        expected.append(int(above) - int(below))
    assert found.leaning.tolist() == expected
    assert any(expected)


def test_ranking_orders_whole_rules():
    found = rules.mine_rules(marked(HELD), support=0.05, confidence=0, most_items=3)
    for by in ("lift", "confidence", "support"):
        assert (np.diff(getattr(rules.rank_rules(found, by), by)) <= 0).all()
    worst, at = rules.rank_rules(found, "lowest"), found.lift.argmin()
    assert {*worst.ifs[0], worst.thens[0]} == {*found.ifs[at], found.thens[at]}


def test_mining_is_refused_just_past_its_bound():
    def mine(items, most):
        return rules.frequent_sets(marked(np.ones((3, items), bool)), support=0.01, most_items=most)

    assert len(mine(316, 2)) == 316 + 49_770
    for items, most in ((317, 2), (100, 3), (100_000, 4)):
        with pytest.raises(InputError, match="support of 1% is too low"):
            mine(items, most)


def test_no_rule_is_a_message():
    with pytest.raises(InputError, match="No rule reaches a support of 99%"):
        rules.mine_rules(tea_and_coffee(), support=0.99, confidence=0, most_items=4)


@pytest.mark.parametrize("separator", [",", "; ", "、"])
def test_lists_in_cells_are_recognised_and_split(separator):
    lists = [separator.join(NAMES[row]) for row in HELD]
    data = read(pd.DataFrame({"id": range(300), "bought": lists}))
    way, layout = next(iter(find_layouts(data).items()))
    assert (way, layout.likely) == ("lists", ["bought"])
    assert contents(baskets.from_lists(data, layout.likely)) == CONTENTS


def test_an_item_counts_once_in_a_basket_and_a_gap_is_no_item():
    data = read(
        pd.DataFrame({"a": ["tea, tea,", None, "jam"], "b": ["tea", None, "tea"], "n": [1, 2, 3]})
    )
    assert contents(baskets.from_lists(data, ["a", "b"])) == [{"tea"}, set(), {"jam", "tea"}]
    assert contents(baskets.from_categories(data, ["a", "b"]))[1:] == [
        set(),
        {"a = jam", "b = tea"},
    ]


def test_lists_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(baskets, "MOST_LISTED", 10)
    with pytest.raises(InputError, match="11 characters"):
        baskets.from_lists(read(pd.DataFrame({"n": [1, 2], "a": ["tea, jam", "jam"]})), ["a"])


@pytest.mark.parametrize(("yes", "no"), [(1, 0), ("yes", "no"), ("t", None), (True, False)])
def test_yes_no_columns_are_recognised_and_only_a_yes_is_an_item(yes, no):
    data = read(pd.DataFrame(np.where(HELD, yes, no), columns=NAMES))
    way, layout = next(iter(find_layouts(data).items()))
    assert way == "ticks"
    assert contents(baskets.from_ticks(data, layout.likely)) == CONTENTS


def test_a_row_for_each_item_is_recognised_and_a_rules_rows_are_whole_baskets():
    order, item = np.nonzero(HELD)
    data = read(pd.DataFrame({"product": NAMES[item], "order": order + 500}))
    way, layout = next(iter(find_layouts(data).items()))
    assert (way, layout.likely) == ("pairs", ["order", "product"])
    found = baskets.from_pairs(data, *layout.likely)
    assert contents(found) == CONTENTS
    mined = rules.mine_rules(found, support=0.1, confidence=0, most_items=2)
    both = HELD[order][:, [*mined.ifs[0], mined.thens[0]]].all(axis=1)
    assert rules.rule_rows(found, mined, 0, follow=True).tolist() == np.flatnonzero(both).tolist()


def test_addresses_are_not_baskets():
    table = tables.everyday().assign(home=[f"{n} High Street, Leeds, UK" for n in range(120)])
    way, layout = next(iter(find_layouts(read(table)).items()))
    assert (way, layout.likely) == ("categories", ["town", "actual", "predicted"])
