"""What the visitor should know about the columns as they were read, each with its remedy."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...errors import Notice, listed, phrase
from ..dataset import Kind
from .kinds import Column
from .options import Finding, ReadOptions

_LOW_CODES = {-1, -9, -99, -200, -888, -999, -9999, -99999, -999999, -99.9, -99.99, -999.9}
_HIGH_CODES = {99, 999, 9999, 99999, 999999, 9999999, 99999999}
_DATE_NAME = re.compile("date|day|time|joined|created|born|日期|时间", re.IGNORECASE)
_DATE_NUMBERS = [(20_000, 60_000), (19_000_101, 21_001_231), (5e8, 3e9), (5e11, 3e12)]

Columns = Mapping[str, Column]


def column_findings(columns: Columns, options: ReadOptions) -> Iterator[Finding]:
    for name, column in columns.items():
        yield from _unread_cells(name, column, options)
        yield from map(Finding, (Notice(t, name=name, cell=c) for t, c in column.date_notes))
    yield from _missing_codes(columns, options)
    if names := [name for name, column in columns.items() if column.codes]:
        notice = Notice("{names} is read as codes, so that no digit is lost.", names=listed(names))
        as_numbers = options.with_columns(names, kind=Kind.NUMBER)
        yield Finding(notice, phrase("Read as numbers"), as_numbers)
    if names := [name for name, column in columns.items() if _may_be_dates(name, column)]:
        notice = Notice("In {names}, the numbers may stand for dates.", names=listed(names))
        yield Finding(notice, phrase("Read as dates"), options.with_columns(names, kind=Kind.DATE))

    if names := [name for name, column in columns.items() if column.missing_words]:
        cells = sorted({word for name in names for word in columns[name].missing_words})
        notice = Notice(
            "{cells} is kept as a class of its own in {names}.",
            names=listed(names),
            cells=listed(cells),
        )
        yield Finding(notice, phrase("Treat as missing"), options.with_missing(names, cells))
    if names := [name for name, column in columns.items() if column.merged]:
        notice = Notice(
            "In {names}, spellings of the same word are one class: {cells}.",
            names=listed(names),
            cells=listed([pair for name in names for pair in columns[name].merged]),
        )
        apart = options.with_columns(names, keep_spellings=True)
        yield Finding(notice, phrase("Keep them apart"), apart)
    numbers = {name: c.units for name, c in columns.items() if c.kind is Kind.NUMBER and c.units}
    if names := [name for name, units in numbers.items() if "%" in units]:
        yield Finding(
            Notice("Percentages in {names} are read as shares: 12% is 0.12.", names=listed(names))
        )
    if names := [name for name, units in numbers.items() if units != ("%",)]:
        units = listed(sorted({unit for name in names for unit in numbers[name]}))
        yield Finding(
            Notice("In {names}, the unit {units} was dropped.", names=listed(names), units=units)
        )


def ambiguous_numbers(columns: Columns, options: ReadOptions, mark: str) -> Iterator[Finding]:
    """For columns whose own cells do not show which mark is the decimal one."""
    doubts = {n: c.ambiguous for n, c in columns.items() if c.kind is Kind.NUMBER and c.ambiguous}
    if not doubts:
        return
    cell = next(iter(doubts.values()))
    values = {"names": listed(list(doubts)), "cell": cell}
    switched = options.with_columns(list(doubts), decimal="," if mark == "." else ".")
    if mark in cell:
        notice = Notice(
            "{cell} in {names} is ambiguous. Its mark is read as a decimal mark.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Read as thousands"), switched)
    else:
        notice = Notice(
            "{cell} in {names} is ambiguous. Its mark is read as a thousands mark.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Read as decimals"), switched)


def ambiguous_dates(columns: Columns, options: ReadOptions) -> Iterator[Finding]:
    """For a file in which no column shows whether the day or the month comes first."""
    doubts = {n: c for n, c in columns.items() if c.kind is Kind.DATE and c.ambiguous}
    if not doubts:
        return
    first = next(iter(doubts.values()))
    values = {"names": listed(list(doubts)), "cell": first.ambiguous}
    switched = replace(options, day_first=not first.day_first)
    if first.day_first:
        notice = Notice(
            "{cell} in {names} is ambiguous. It is read with the day first.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Read the month first"), switched)
    else:
        notice = Notice(
            "{cell} in {names} is ambiguous. It is read with the month first.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Read the day first"), switched)


def _unread_cells(name: str, column: Column, options: ReadOptions) -> Iterator[Finding]:
    values: dict[str, Any] = {"name": name, "cells": listed(column.strays)}
    if column.mostly is None:
        if column.strays:
            yield Finding(
                Notice("In {name}, cells of another kind are missing: {cells}.", **values),
                phrase("Undo"),
                options.with_columns([name], kind=None),
            )
        return
    forced = options.with_columns([name], kind=column.mostly)
    if len(column.units) > 1:
        notice = Notice(
            "{name} is read as words, because its numbers are in different units: {units}.",
            level="warning",
            name=name,
            units=listed(column.units),
        )
        yield Finding(notice, phrase("Ignore the units"), forced)
    elif column.mostly is Kind.NUMBER:
        notice = Notice(
            "{name} is read as words, because among its numbers stands {cells}.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Treat as missing"), forced)
    else:
        notice = Notice(
            "{name} is read as words, because among its dates stands {cells}.",
            level="warning",
            **values,
        )
        yield Finding(notice, phrase("Treat as missing"), forced)


def _may_be_dates(name: str, column: Column) -> bool:
    if column.kind is not Kind.NUMBER or not _DATE_NAME.search(name):
        return False
    low, high = column.values.min(), column.values.max()
    return any(first <= low and high <= last for first, last in _DATE_NUMBERS)


def _missing_codes(columns: Columns, options: ReadOptions) -> Iterator[Finding]:
    by_code = defaultdict(list)
    for name, column in columns.items():
        if column.kind is Kind.NUMBER and (code := _missing_code(column.values)):
            by_code[code].append(name)
    for code, names in by_code.items():
        notice = Notice(
            "{code} may be a code for missing: it lies apart from all other values in {names}.",
            level="warning",
            names=listed(names),
            code=format(code, ".10g"),
        )
        # In this spelling the code is the same number with either decimal mark.
        spelt = f"{round(code * 100)}e-2" if code % 1 else f"{code:.0f}"
        yield Finding(notice, phrase("Treat as missing"), options.with_missing(names, [spelt]))


def _missing_code(column: pd.Series) -> float | None:
    """A well-known code at one end of the column, of another sign than the rest or far from it."""
    values = column.to_numpy()
    for end, known in ((np.fmin, _LOW_CODES), (np.fmax, _HIGH_CODES)):
        code = end.reduce(values)  # skips NaN
        if code not in known:
            continue
        rest = values[(values != code) & np.isfinite(values)]
        if len(rest) < 2:
            continue
        low, high = rest.min(), rest.max()
        if code == -1:  # as often a class, or the end of a scale
            apart = low >= 0 and high > 10
        else:
            apart = code < 0 <= low or max(low - code, code - high) > high - low
        if apart:
            return float(code)
    return None
