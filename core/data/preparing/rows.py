"""Steps that drop rows."""

import operator
import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from ...errors import InputError, Notice, listed
from ..dataset import Dataset, Kind
from ..profile import duplicate_rows
from ..reading.dates import parse_dates
from ..reading.numbers import ambiguous_cells, parse_numbers, telling_mark
from ..reading.words import folded
from .learned import Reach
from .rules import fences
from .steps import Outcome, require_columns, with_rows

COMPARISONS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


@dataclass(frozen=True)
class KeepRows:
    """A missing cell passes only "≠"."""

    column: str
    test: Literal["=", "≠", "<", "≤", ">", "≥", "contains"]
    value: str

    def describe(self) -> Notice:
        if self.test == "contains":
            return Notice(
                "Keep rows where {name} contains {value}", name=self.column, value=self.value
            )
        rule = f"{self.column} {self.test} {self.value}"
        return Notice("Keep rows where {rule}", rule=rule)

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, [self.column])
        column, typed = data.frame[self.column], self.value.strip()
        if not typed:
            raise InputError("Type a value to compare with.")
        if self.test == "contains" and column.dtype.kind not in "iufM":
            passes = _folded(column).str.contains(_folded(pd.Series([typed]))[0], regex=False)
        elif self.test == "contains":
            raise InputError(
                "This step does not work on the kind of column {name}.", name=self.column
            )
        elif column.dtype.kind == "M":
            day = typed_date(typed)
            # A bare date stands for its whole day.
            passes = COMPARISONS[self.test](column if ":" in typed else column.dt.normalize(), day)
        elif column.dtype.kind in "iuf":
            passes = COMPARISONS[self.test](
                column, typed_number(typed, whole=(column.dropna() % 1 == 0).all())
            )
        elif self.test in ("=", "≠"):
            passes = COMPARISONS[self.test](_folded(column), _folded(pd.Series([typed]))[0])
        else:
            raise InputError("{name} holds words, which have no order.", name=self.column)
        return with_rows(data, np.flatnonzero(passes), (self.column,))


@dataclass(frozen=True)
class DropMissing:
    columns: tuple[str, ...]

    def describe(self) -> Notice:
        return Notice("Drop rows with a missing cell in {names}", names=listed(self.columns))

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns)
        complete = data.frame[list(self.columns)].notna().all(axis=1)
        return with_rows(data, np.flatnonzero(complete), self.columns)


@dataclass(frozen=True)
class DropDuplicates:
    """Keeps the first of the rows that agree in `columns`, or in all columns if none is given."""

    columns: tuple[str, ...] = ()

    def describe(self) -> Notice:
        if not self.columns:
            return Notice("Drop rows that repeat an earlier row")
        return Notice("Drop rows that repeat an earlier {names}", names=listed(self.columns))

    def apply(self, data: Dataset) -> Outcome:
        names = list(self.columns or data.frame.columns)
        require_columns(data, names)
        first = ~duplicate_rows(data.frame[names])
        return with_rows(data, np.flatnonzero(first), self.columns)


@dataclass(frozen=True)
class DropOutliers:
    columns: tuple[str, ...]
    reach: Reach = 1.5

    def describe(self) -> Notice:
        return Notice(
            "Drop rows with an outlier in {names} ({reach:g} × IQR)",
            names=listed(self.columns),
            reach=self.reach,
        )

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER)
        outside = np.zeros(len(data.frame), dtype=bool)
        for name in self.columns:
            values = data.frame[name]
            low, high = fences(values, self.reach)
            outside |= ((values < low) | (values > high)).to_numpy()
        return with_rows(data, np.flatnonzero(~outside), self.columns)


def typed_number(text: str, *, whole: bool = False) -> float:
    """A number typed with either decimal mark. Beside `whole` numbers, 2.000 is ambiguous too.

    >>> typed_number("1,5"), typed_number("1.234")
    (1.5, 1.234)
    """
    cell = pa.chunked_array([[text]])
    if (whole or "," in text) and ambiguous_cells(cell):
        raise InputError(
            "{text} is ambiguous. Type it without a thousands mark, or add a decimal.", text=text
        )
    parsed = parse_numbers(cell, telling_mark(cell) or ".")
    value = parsed.values[0].as_py()
    if value is None or not np.isfinite(value) or "".join(parsed.units).isalpha():
        raise InputError("{text} is not a number.", text=text)
    return value


def typed_date(text: str) -> pd.Timestamp:
    read = parse_dates(pa.chunked_array([[text]]), day_first=False)
    if read.ambiguous or read.values.null_count or len(re.findall(r"\d+|[a-zA-Z]+", text)) < 3:
        raise InputError("{text} is not clear as a date. Type it like 2024-01-31.", text=text)
    return pd.Timestamp(read.values[0].as_py())


def _folded(column: pd.Series) -> pd.Series:
    codes, texts = pd.factorize(column)
    plain = folded(pa.array(texts.astype("str"), pa.string())).to_pandas()
    return plain.reindex(codes).reset_index(drop=True)
