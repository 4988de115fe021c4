"""Steps that change what a row is: joining a second table, and grouping."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from ...arrays import BoolArray, IntArray
from ...errors import InputError, Notice, listed
from .. import limits
from ..dataset import Dataset, Kind, distinct_names
from ..reading.words import folded
from ..tables import Table
from .steps import Outcome, require_columns, with_columns, with_rows


@dataclass(frozen=True, eq=False)
class Join:
    """Adds the columns of `other` where its `other_key` equals `key`. Missing keys never match."""

    other: Table
    key: str
    other_key: str
    keep_unmatched: bool = True

    def describe(self) -> Notice:
        rule = self.key if self.key == self.other_key else f"{self.key} = {self.other_key}"
        return Notice("Join {file} by {rule}", file=self.other.name, rule=rule)

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, [self.key])
        require_columns(self.other, [self.other_key])
        left, right = _shared_codes(data.frame[self.key], self.other.frame[self.other_key])
        matches = np.bincount(right[right >= 0], minlength=left.max(initial=0) + 1)[left] * (
            left >= 0
        )
        if not matches.any():
            raise InputError(
                "No value of {key} is found in {other_key}. Check that they are the same kind of "
                "column.",
                key=self.key,
                other_key=self.other_key,
            )
        extra = self.other.frame.drop(columns=self.other_key)
        rows = int(np.maximum(matches, self.keep_unmatched).sum())
        limits.require_shape(rows, len(data.kinds) + extra.shape[1])

        pairs = pd.DataFrame({"code": left, "left": np.arange(len(left))}).merge(
            pd.DataFrame({"code": right, "right": np.arange(len(right))})[right >= 0],
            how="left" if self.keep_unmatched else "inner",
        )
        names = distinct_names(list(extra.columns), taken=data.kinds)
        kinds = dict(zip(names, map(self.other.kinds.__getitem__, extra.columns), strict=True))
        extra = extra.reindex(pairs["right"].fillna(-1).astype(int))
        extra = extra.reset_index(drop=True).set_axis(names, axis=1)
        kept = pairs["left"].to_numpy()
        joined = with_columns(
            with_rows(data, kept).data,
            lambda frame, _: pd.concat([frame, extra], axis=1),
            kinds,
            learned=(),
        )
        return Outcome(joined, (self.key, *names), tuple(self._notices(matches)), rows=kept)

    def _notices(self, matches: IntArray) -> list[Notice]:
        notices = []
        if (count := int((matches == 0).sum())) and self.keep_unmatched:
            notices.append(
                Notice("Rows without a match have missing cells: {count:,}.", count=count)
            )
        elif count:
            notices.append(Notice("Rows without a match were dropped: {count:,}.", count=count))
        if count := int((matches > 1).sum()):
            notices.append(
                Notice(
                    "Rows with several matches now stand once for each: {count:,}.",
                    level="warning",
                    count=count,
                )
            )
        return notices


def _shared_codes(left: pd.Series, right: pd.Series) -> tuple[IntArray, IntArray]:
    """A number for each key, the same in both columns; -1 where it is missing."""
    kinds = {column.dtype.kind for column in (left, right)}
    if not (kinds <= set("iuf") or kinds == {"M"}):
        texts = [
            column.astype("str").str.removesuffix(".0" * (column.dtype.kind == "f"))
            for column in (left, right)
        ]
        # Keys match as classes do, unless case is what tells two of them apart.
        plain = [folded(pa.array(text, pa.string())).to_pandas() for text in texts]
        exact = any(a.nunique() != b.nunique() for a, b in zip(texts, plain, strict=True))
        left, right = texts if exact else plain
    codes, _ = pd.factorize(pd.concat([left, right]))
    return codes[: len(left)], codes[len(left) :]


@dataclass(frozen=True)
class Group:
    """One row for each combination of `keys`, with its count and a statistic of `columns`."""

    keys: tuple[str, ...]
    columns: tuple[str, ...]
    statistic: Literal["mean", "median", "sum", "min", "max"] = "mean"

    def describe(self) -> Notice:
        return Notice("Group by {names}", names=listed(self.keys))

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.keys)
        if self.columns:
            require_columns(data, self.columns, Kind.NUMBER)
        group = data.frame.groupby(list(self.keys), dropna=False).ngroup().to_numpy()
        _, first, sizes = np.unique(group, return_index=True, return_counts=True)
        wanted = [f"{self.statistic}({name})" for name in self.columns]
        *names, size_name = distinct_names([*wanted, "rows"], taken=self.keys)
        keys = data.frame[list(self.keys)].iloc[first].reset_index(drop=True)
        # The sum of no values is unknown, not 0.
        options = {"min_count": 1} if self.statistic == "sum" else {}

        def summarise(frame: pd.DataFrame) -> pd.DataFrame:
            values = frame[list(self.columns)].astype(float).groupby(group)
            summary = getattr(values, self.statistic)(**options).set_axis(names, axis=1)
            return pd.concat([keys, summary, pd.Series(sizes, name=size_name)], axis=1)

        def refit(train: BoolArray) -> pd.DataFrame:
            return summarise(data.refitted(train[group]))

        kinds = {name: data.kinds[name] for name in self.keys}
        kinds |= dict.fromkeys([*names, size_name], Kind.NUMBER)
        pairs = zip(names, self.columns, strict=True)
        learned = frozenset(new for new, old in pairs if old in data.learned)
        grouped = Dataset(
            summarise(data.frame), kinds, learned=learned, refit=refit if learned else None
        )
        return Outcome(grouped, (*self.keys, *self.columns, *names, size_name))
