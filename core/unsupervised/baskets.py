"""Baskets of items, from each of the ways in which a table can hold them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from ..arrays import BoolArray, IntArray, left_out
from ..data import columns
from ..data.dataset import Dataset, Kind
from ..errors import InputError, Notice, phrase

MOST_LISTED = 50_000_000  # letters in the different cells of a column of lists
SEPARATOR = "[,;|，；、]"
YES = re.compile("1|true|t|yes|y|是|有", re.IGNORECASE)

# An item; the earlier item that it depends on; its chance with that one, and without.
SHOP = (
    (phrase("tea"), None, 0.3, 0.3),
    (phrase("coffee"), 0, 0.66, 0.88),
    (phrase("lemons"), 0, 0.4, 0.06),
    (phrase("bread"), None, 0.55, 0.55),
    (phrase("butter"), 3, 0.55, 0.12),
    (phrase("jam"), 4, 0.4, 0.08),
    (phrase("pasta"), None, 0.22, 0.22),
    (phrase("tomatoes"), 6, 0.75, 0.14),
    (phrase("apples"), None, 0.35, 0.35),
)


def simulate_shop(names: Sequence[str], heading: str, *, seed: int, size: int = 1000) -> Dataset:
    """One column of shopping lists. `names` are those of the items of `SHOP`."""
    luck = np.random.default_rng(seed).uniform(size=(len(SHOP), size))
    bought: list[BoolArray] = []
    for draw, (_, cause, high, low) in zip(luck, SHOP, strict=True):
        bought.append(draw < (high if cause is None else np.where(bought[cause], high, low)))
    lists = [", ".join(np.array(names)[basket]) for basket in np.transpose(bought)]
    return Dataset(pd.DataFrame({heading: lists}), {heading: Kind.TEXT})


@dataclass(frozen=True, eq=False)
class Baskets:
    items: tuple[str, ...]
    held: sparse.csc_array  # (n_baskets, n_items) of True
    of_row: IntArray  # the basket of each row of the table, or -1
    notices: tuple[Notice, ...] = ()

    @property
    def count(self) -> int:
        return self.held.shape[0]

    def holding(self, item: int) -> BoolArray:
        marked = np.zeros(self.count, dtype=bool)
        marked[self.held.indices[self.held.indptr[item] : self.held.indptr[item + 1]]] = True
        return marked


def _marks(rows: IntArray, places: IntArray, shape: tuple[int, int]) -> sparse.csc_array:
    """True at these pairs, however often they occur. A pair with a -1 is skipped."""
    known = (rows >= 0) & (places >= 0)
    return sparse.csc_array((known[known], (rows[known], places[known])), shape=shape)


def from_categories(data: Dataset, names: Sequence[str]) -> Baskets:
    """Each row is a basket of items such as "island = Dream". A missing cell adds no item."""
    if len(names) < 2:
        raise InputError("A rule links columns. Choose at least two.")
    rows, items, parts = np.arange(len(data.frame)), [], []
    for name in names:
        found = columns.take_classes(data, name)
        items += [f"{name} = {level}" for level in found.levels]
        parts.append(_marks(rows, found.codes, (len(rows), len(found.levels))))
    return Baskets(tuple(items), sparse.hstack(parts, format="csc"), rows)


def from_ticks(data: Dataset, names: Sequence[str]) -> Baskets:
    """Each row is a basket, and each column an item that it holds where the cell says yes."""
    rows, parts = np.arange(len(data.frame)), []
    for name in names:
        found = columns.take_classes(data, name)
        yes = [at for at, level in enumerate(found.levels) if YES.fullmatch(level)]
        parts.append(sparse.csc_array(np.isin(found.codes, yes)[:, None]))
    return Baskets(tuple(names), sparse.hstack(parts, format="csc"), rows)


def from_lists(data: Dataset, names: Sequence[str]) -> Baskets:
    """Each row is a basket of whatever its cells in these columns name, such as "tea, jam"."""
    if not names:
        raise InputError("Choose the columns that list the items.")
    codes, cells = pd.factorize(pd.concat([data.frame[name].astype("str") for name in names]))
    if (letters := int(cells.str.len().to_numpy().sum())) > MOST_LISTED:
        raise InputError(
            "These lists hold {letters:,} characters, and the limit is {most:,}.",
            letters=letters,
            most=MOST_LISTED,
        )
    split = pc.split_pattern_regex(pa.array(cells), SEPARATOR)
    named = pd.Series(pc.list_flatten(split), dtype="str").str.strip()
    places, items = pd.factorize(named.mask(named == ""))
    rows = np.arange(len(data.frame))
    cell_of_row = _marks(np.tile(rows, len(names)), codes, (len(rows), len(cells)))
    in_cell = _marks(np.asarray(pc.list_parent_indices(split)), places, (len(cells), len(items)))
    return Baskets(tuple(items.tolist()), cell_of_row @ in_cell, rows)


def from_pairs(data: Dataset, basket: str, item: str) -> Baskets:
    """Each row names one basket and one of its items."""
    baskets, names = pd.factorize(data.frame[basket])
    found = columns.take_classes(data, item)
    held = _marks(baskets, found.codes, (len(names), len(found.levels)))
    return Baskets(found.levels, held, baskets, left_out((baskets >= 0) & (found.codes >= 0)))
