"""Association rules "if these items, then that one": support, confidence and lift."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from ..arrays import BoolArray, FloatArray, IntArray
from ..errors import InputError
from .baskets import Baskets

MOST_COUNTED = 50_000  # sets of two items or more: this bounds both the time and the memory

Items = tuple[int, ...]  # places in `Baskets.items`, rising


def frequent_sets(baskets: Baskets, *, support: float, most_items: int) -> dict[Items, int]:
    """How many baskets hold each set of up to `most_items` items that reaches `support`.

    A set is counted only if it joins two frequent sets that differ in their last item. So the
    work of each size is known, and refused, before it starts.
    """
    least = max(1, math.ceil(support * baskets.count - 1e-9))
    singles = np.diff(baskets.held.indptr)
    level: dict[Items, int] = {
        (item,): int(singles[item]) for item in np.flatnonzero(singles >= least).tolist()
    }
    found, counted, bits = dict(level), 0, {}
    for size in range(2, most_items + 1):
        families = [list(family) for _, family in groupby(level, key=lambda items: items[:-1])]
        counted += sum(math.comb(len(family), 2) for family in families)
        if counted > MOST_COUNTED:
            raise InputError(
                "A minimum support of {percent:g}% is too low here: over {most:,} sets of items "
                "would have to be counted. Raise the support, or allow fewer columns or fewer "
                "items in a rule.",
                percent=100 * support,
                most=MOST_COUNTED,
            )
        if size == 2:
            bits = {item: _packed(baskets.holding(item)) for (item,) in level}
        level = {}
        for family in families:
            lasts = np.array([bits[items[-1]] for items in family])
            for at, items in enumerate(family[:-1]):
                holding = np.bitwise_and.reduce([bits[item] for item in items])
                counts = np.bitwise_count(lasts[at + 1 :] & holding).sum(axis=1)
                for other, count in zip(family[at + 1 :], counts.tolist(), strict=True):
                    if count >= least:
                        level[(*items, other[-1])] = count
        found |= level
    return found


def _packed(marked: BoolArray) -> np.ndarray:
    """64 baskets to a number."""
    return np.packbits(np.pad(marked, (0, -len(marked) % 64))).view(np.uint64)


@dataclass(frozen=True, eq=False)
class Rules:
    """Each array has a value for each rule. The counts are of baskets."""

    ifs: Sequence[Items]
    thens: IntArray
    with_if: IntArray
    with_then: IntArray
    with_both: IntArray
    baskets: int

    @property
    def support(self) -> FloatArray:
        return self.with_both / self.baskets

    @property
    def confidence(self) -> FloatArray:
        return self.with_both / self.with_if

    @property
    def base_rate(self) -> FloatArray:
        """The share of all baskets that hold the "then" item."""
        return self.with_then / self.baskets

    @property
    def otherwise(self) -> FloatArray:
        """The same share among the baskets without the "if" items. NaN if there are none."""
        others = self.baskets - self.with_if
        return (self.with_then - self.with_both) / np.where(others > 0, others, np.nan)

    @property
    def lift(self) -> FloatArray:
        return self.with_both * self.baskets / (self.with_if * self.with_then)

    @property
    def leaning(self) -> IntArray:
        """1 or -1 where the lift is above or below 1 by Fisher's exact test at 5%, else 0."""
        chance = hypergeom(self.baskets, self.with_then, self.with_if)
        above, below = chance.sf(self.with_both - 1), chance.cdf(self.with_both)
        return (above < 0.025).astype(np.intp) - (below < 0.025)

    def take(self, places: IntArray) -> "Rules":
        arrays = (self.thens, self.with_if, self.with_then, self.with_both)
        thens, with_if, with_then, with_both = (array[places] for array in arrays)
        ifs = [self.ifs[at] for at in places]
        return Rules(ifs, thens, with_if, with_then, with_both, self.baskets)


def mine_rules(baskets: Baskets, *, support: float, confidence: float, most_items: int) -> Rules:
    """Every rule with one "then" item that reaches both minimums, and has no idle "if" item."""
    counts = frequent_sets(baskets, support=support, most_items=most_items)
    ifs, numbers = [], []
    for items, both in counts.items():
        for at, then in enumerate(items):
            rest = items[:at] + items[at + 1 :]
            if rest and both / counts[rest] >= confidence and not _is_padded(counts, items, then):
                ifs.append(rest)
                numbers.append((then, counts[rest], counts[then,], both))
    if not ifs:
        raise InputError(
            "No rule reaches a support of {support:g}% and a confidence of {confidence:g}%. Lower "
            "one of them, or choose other columns.",
            support=100 * support,
            confidence=100 * confidence,
        )
    thens, with_if, with_then, with_both = np.array(numbers).T
    return Rules(ifs, thens, with_if, with_then, with_both, baskets.count)


def _is_padded(counts: dict[Items, int], items: Items, then: int) -> bool:
    """Whether one of several "if" items can go, and leave the confidence exactly as it is."""

    def count(*without: int) -> int:
        return counts[tuple(item for item in items if item not in without)]

    return len(items) > 2 and any(
        count() * count(idle, then) == count(idle) * count(then) for idle in set(items) - {then}
    )


def rank_rules(rules: Rules, by: str) -> Rules:
    """The highest "lift", "confidence" or "support" first, or the "lowest" lift."""
    key = rules.lift if by == "lowest" else -getattr(rules, by)
    return rules.take(np.lexsort((-rules.confidence, -rules.support, key)))


def rule_rows(baskets: Baskets, rules: Rules, at: int, *, follow: bool) -> IntArray:
    """The table's rows in baskets with a rule's "if" items, and with or without its "then"."""
    marked = baskets.holding(rules.thens[at]) == follow
    for item in rules.ifs[at]:
        marked &= baskets.holding(item)
    return np.flatnonzero(np.append(marked, False)[baskets.of_row])


def rules_table(baskets: Baskets, rules: Rules, headings: Sequence[str]) -> pd.DataFrame:
    """Under `headings`: if, then, baskets, support, confidence and lift."""
    ifs = [" + ".join(baskets.items[item] for item in items) for items in rules.ifs]
    thens = [baskets.items[item] for item in rules.thens]
    parts = (ifs, thens, rules.with_both, rules.support, rules.confidence, rules.lift)
    return pd.DataFrame(dict(zip(headings, parts, strict=True)))
