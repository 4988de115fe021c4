"""The table that lessons work on, whether a sample or a visitor's prepared file."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import BoolArray, IntArray

MOST_CLASSES = 50


class Kind(StrEnum):
    NUMBER = "number"  # a numeric dtype
    CATEGORY = "category"  # the `category` dtype, with levels as text
    DATE = "date"  # datetime64, without a time zone
    TEXT = "text"
    IDENTIFIER = "identifier"  # names a row; never a feature


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows numbered from 0, under distinct text names. Treat `frame` as read-only.

    `learned` names the columns that a preparation step fitted to the data (filled, scaled, …).
    Whatever scores a model on one of them must take its values from `refit(train)`: the same
    rows and columns as `frame`, with those steps fitted on the rows marked in `train` alone.
    """

    frame: pd.DataFrame
    kinds: Mapping[str, Kind]
    target: str | None = None  # the column that a sample is known for predicting
    learned: frozenset[str] = frozenset()
    refit: Callable[[BoolArray], pd.DataFrame] | None = None

    @cached_property
    def levels(self) -> dict[str, int]:
        """How many different values each column has, counted up to `MOST_CLASSES` + 1."""
        return {name: _count_levels(column) for name, column in self.frame.items()}

    @cached_property
    def gaps(self) -> dict[str, float]:
        """The share of each column's cells that is missing."""
        return {name: float(column.isna().mean()) for name, column in self.frame.items()}

    def refitted(self, train: BoolArray | IntArray) -> pd.DataFrame:
        """`frame` as a model that trains on these rows, marked or numbered, may see it."""
        if self.refit is None:
            return self.frame
        marked = np.zeros(len(self.frame), dtype=bool)
        marked[train] = True
        return self.refit(marked)

    def names(self, *kinds: Kind) -> list[str]:
        """The columns of these kinds that vary, in the table's order."""
        return [n for n in self.frame.columns if self.kinds[n] in kinds and self.levels[n] > 1]


def _count_levels(column: pd.Series) -> int:
    if column.iloc[:1000].nunique() > MOST_CLASSES:
        return MOST_CLASSES + 1
    return min(int(column.nunique()), MOST_CLASSES + 1)


def distinct_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """`names`, with a number after any that is `taken` or stands earlier.

    >>> distinct_names(["a", "a", "a (2)", "b"], taken=["b"])
    ['a', 'a (3)', 'a (2)', 'b (2)']
    """
    used, reserved, last = set(taken), set(names), Counter[str]()
    distinct = []
    for name in names:
        new = name
        while new in used or (new != name and new in reserved):
            last[name] += 1
            new = f"{name} ({last[name] + 1})"
        used.add(new)
        distinct.append(new)
    return distinct
