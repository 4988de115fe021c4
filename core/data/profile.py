"""A first look at a table: each column's shape, repeated rows, and how columns go together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray
from .columns import column_values
from .dataset import Dataset, Kind

BARS = 16


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    kind: Kind
    missing: float  # as a share of the rows
    # Numbers and dates: counts in equal bins from `low` to `high`. Otherwise: of `commonest`.
    bars: IntArray
    low: float | None = None  # of the finite values; dates are days since 1970-01-01
    high: float | None = None
    commonest: tuple[str, ...] = ()
    different: int | None = None  # not counted for numbers and dates


def profile_column(data: Dataset, name: str, *, bars: int = BARS) -> Profile:
    column, kind = data.frame[name], data.kinds[name]
    missing = data.gaps[name]
    if kind not in (Kind.NUMBER, Kind.DATE):
        counts = column.value_counts()
        counts = counts[counts > 0]
        top = counts.iloc[:bars]
        texts = tuple(map(str, top.index))
        return Profile(name, kind, missing, top.to_numpy(), commonest=texts, different=len(counts))
    values = column_values(data, name)
    values = values[np.isfinite(values)]
    if len(values) == 0:
        return Profile(name, kind, missing, np.zeros(0, dtype=int))
    low, high = float(values.min()), float(values.max())
    # Halved first, so that the range of the largest floats does not overflow.
    places = (values / 2 - low / 2) / (high / 2 - low / 2 or 1) * bars
    counts = np.bincount(np.minimum(places.astype(int), bars - 1), minlength=bars)
    return Profile(name, kind, missing, counts, low, high)


def profile_columns(data: Dataset) -> list[Profile]:
    return [profile_column(data, name) for name in data.frame.columns]


def duplicate_rows(frame: pd.DataFrame) -> BoolArray:
    """Which rows equal an earlier one. Each column is compared only on rows still in doubt."""
    rows, group = np.arange(len(frame)), np.zeros(len(frame), dtype=np.intp)
    for name in sorted(frame.columns, key=lambda name: frame[name].dtype.kind != "f"):
        codes, values = pd.factorize(frame[name].iloc[rows], use_na_sentinel=False)
        group, _ = pd.factorize(group * len(values) + codes)
        shared = np.bincount(group)[group] > 1
        rows, group = rows[shared], group[shared]
        if len(rows) == 0:
            break
    repeated = np.zeros(len(frame), dtype=bool)
    repeated[rows] = pd.Series(group).duplicated()
    return repeated


def correlations(data: Dataset, names: Sequence[str]) -> FloatArray:
    """Pearson's r of each pair of number columns, on the rows that have both; NaN if undefined."""
    values, known = np.zeros((2, len(names), len(data.frame)))
    for at, name in enumerate(names):
        column = column_values(data, name)
        known[at] = finite = np.isfinite(column)
        if finite.any():
            column = column[finite] / (np.abs(column[finite]).max() or 1)
            values[at, finite] = column - column.mean()
    rows, sums, squares = known @ known.T, values @ known.T, values**2 @ known.T
    spread = rows * squares - sums**2
    # What is left of a constant is rounding error.
    spread = np.where(spread > 1e-9 * rows * squares, spread, np.nan)
    return np.clip((rows * (values @ values.T) - sums * sums.T) / np.sqrt(spread * spread.T), -1, 1)


def strongest_pair(matrix: FloatArray) -> tuple[int, ...]:
    """The two different columns with the correlation furthest from 0, if there are two."""
    first, second = np.triu_indices(len(matrix), 1)
    if len(first) == 0:
        return ()
    best = np.argmax(np.nan_to_num(np.abs(matrix[first, second])))
    return int(first[best]), int(second[best])
