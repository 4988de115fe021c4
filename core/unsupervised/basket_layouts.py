"""Which ways of reading a table as baskets its columns allow, and which is likeliest."""

import re
from dataclasses import dataclass

import pandas as pd

from ..data import columns
from ..data.dataset import Dataset, Kind
from ..errors import InputError
from .baskets import SEPARATOR, YES

MOST_COLUMNS = 40
_FIRST_COLUMNS = 12
_NARROW = 6  # columns: a wider table in sorted order is seldom a list of purchases
_ROWS_TO_GUESS_FROM, _LETTERS_TO_GUESS_FROM = 2000, 1000
_NO = re.compile("0|false|f|no|n|否|无", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    among: list[str]  # the columns that can hold items
    likely: list[str]  # those to start with. For "pairs": the basket's column, then the item's.


def find_layouts(data: Dataset) -> dict[str, Layout]:
    """Those of "categories", "ticks", "lists" and "pairs" that can work, the likeliest first."""
    head = data.frame.head(_ROWS_TO_GUESS_FROM)
    classes, words = columns.class_columns(data, least=0), data.names(Kind.CATEGORY, Kind.TEXT)
    named = [name for name in classes if name in words and data.gaps[name] < 0.5]
    ticks = [name for name in head if data.levels[name] <= 2 and _is_ticked(data, name)]
    # Lists that all differ are read as identifiers.
    lists = [name for name in [*words, *data.names(Kind.IDENTIFIER)] if _is_listed(head[name])]
    keys = [name for name in head if data.levels[name] > 1 and _comes_in_runs(head[name])]
    key = max(keys, key=lambda name: head[name].nunique(), default=None)
    layouts, likely = {}, []
    if len(classes) > 1:
        layouts["categories"] = Layout(classes, (named if named[1:] else classes)[:_FIRST_COLUMNS])
    if len(ticks) > 1:
        layouts["ticks"] = Layout(ticks, ticks)
        likely += ["ticks"] * (len(ticks) > max(2, 0.8 * len(classes)))
    if lists or len(words) > 1:
        layouts["lists"] = Layout([*words, *lists], lists[:1] or words[:MOST_COLUMNS])
        likely += ["lists"] * bool(lists)
    key = key or head.columns[0]
    if goods := [name for name in words if name != key]:
        item = max(goods, key=lambda name: head[name].nunique())
        layouts["pairs"] = Layout(data.names(Kind.CATEGORY, Kind.TEXT, Kind.NUMBER), [key, item])
        likely += ["pairs"] * (bool(keys) and len(named) < 2 and head.shape[1] <= _NARROW)
    if not layouts:
        raise InputError(
            "Rules need two columns of classes, or a column of items such as “tea, jam”."
        )
    return {name: layouts[name] for name in [*likely, *layouts]}


def _is_ticked(data: Dataset, name: str) -> bool:
    levels = columns.take_classes(data, name).levels
    return sum(not _NO.fullmatch(level) for level in levels) == 1 and any(
        map(YES.fullmatch, levels)
    )


def _is_listed(cells: pd.Series) -> bool:
    """Whether cells combine a few items in many ways, unlike addresses or sentences."""
    different = cells.dropna().astype("str").drop_duplicates().str[:_LETTERS_TO_GUESS_FROM]
    items = different.str.split(SEPARATOR, regex=True).explode().str.strip()
    return len(items) > 1.3 * len(different) and items.duplicated(keep=False).mean() > 0.85


def _comes_in_runs(cells: pd.Series) -> bool:
    """Whether equal values stand together in short runs, as an order's number does."""
    runs = int((pd.Series(pd.factorize(cells)[0]).diff() != 0).sum())
    return len(cells) / 100 < runs < min(0.8 * len(cells), 1.2 * cells.nunique())
