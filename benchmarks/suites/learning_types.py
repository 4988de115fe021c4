"""Label spreading at every share of labels, and rule mining, beside the usual ways."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.semi_supervised import LabelSpreading

from benchmarks.timing import Row, milliseconds
from core.arrays import IntArray
from core.classification.plane import simulate_plane
from core.unsupervised import label_shares
from core.unsupervised.baskets import Baskets
from core.unsupervised.rules import Items, frequent_sets


def rows() -> Iterator[Row]:
    yield _spreading(500)
    yield _mining(200_000, 30)


def _spreading(size: int) -> Row:
    points, classes = simulate_plane("moons", size=size, noise=0.2, seed=0).train
    order = label_shares.reveal_order(classes, seed=0)
    graph, classes = label_shares.link_neighbours(points[order], 7), classes[order]
    counts = np.geomspace(2, size, 20).round().astype(np.intp)

    def ours() -> IntArray:
        return label_shares.spread_labels(graph, classes, counts).argmax(axis=2)

    def usual() -> list[IntArray]:
        model = LabelSpreading(lambda *_: graph, alpha=label_shares.ALPHA, max_iter=5000, tol=1e-6)
        known = (np.where(np.arange(size) < count, classes, -1) for count in counts)
        return [model.fit(points[order], labels).transduction_ for labels in known]

    np.testing.assert_array_equal(ours(), usual())
    job = f"Label spreading on {size:,} points, {len(counts)} shares of labels"
    return Row(job, milliseconds(ours), milliseconds(usual), "`LabelSpreading` for each", target=5)


def _mining(count: int, items: int) -> Row:
    held = np.random.default_rng(0).uniform(size=(count, items)) < np.linspace(0.1, 0.5, items)
    baskets = Baskets(tuple(map(str, range(items))), sparse.csc_array(held), np.arange(count))
    frame = pd.DataFrame(np.asfortranarray(held))

    def ours() -> dict[Items, int]:
        return frequent_sets(baskets, support=0.02, most_items=3)

    def usual() -> dict[Items, int]:
        found: dict[Items, int] = {(): count}
        for size in (1, 2, 3):
            for chosen in combinations(range(items), size):
                if all(part in found for part in combinations(chosen, size - 1)):
                    holding = int(frame[list(chosen)].all(axis=1).sum())
                    if holding >= 0.02 * count:
                        found[chosen] = holding
        return {chosen: holding for chosen, holding in found.items() if chosen}

    assert ours() == usual()
    job = f"Frequent sets of up to 3 of {items} items, {count:,} baskets"
    return Row(job, milliseconds(ours), milliseconds(usual), "Apriori on pandas columns", target=5)
