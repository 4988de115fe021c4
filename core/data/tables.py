"""From a file's bytes to a table, with an account of every choice made on the way."""

import codecs
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd

from ..errors import InputError, Notice, listed, phrase
from . import limits
from .dataset import Dataset, Kind, distinct_names
from .reading import findings
from .reading.cells import Cells, count, is_filled, trimmed
from .reading.footer import footer_rows
from .reading.kinds import Column, Habits, read_column, value_sample
from .reading.layout import find_layout
from .reading.numbers import ambiguous_cells, telling_mark
from .reading.options import NO_SEPARATOR, SPACES, Finding, ReadOptions
from .reading.text import TextFile
from .reading.workbook import Workbook, is_workbook

_THREADS = 2
_WITNESSES = 200  # columns that speak for the file's decimal mark


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Dataset):
    name: str
    options: ReadOptions  # as given
    chosen: ReadOptions  # with the reader's choices filled in, where they apply
    sheets: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()  # warnings first


def read_table(data: bytes, name: str, options: ReadOptions | None = None) -> Table:
    """Read delimited text or an Excel workbook. The content decides which, not the `name`.

    >>> read_table("Preise\\nOrt;Preis\\nKöln;1.234,5\\nBonn;?\\n".encode(), "a.csv").frame
        Ort   Preis
    0  Köln  1234.5
    1  Bonn     NaN
    """
    options = options or ReadOptions()
    limits.require_bytes(len(data))
    if not data:
        raise InputError("The file is empty.")
    source: TextFile | Workbook
    if is_workbook(data):
        source = Workbook(data, options.sheet)
        chosen, sheets = replace(options, sheet=source.sheet), source.sheets
    else:
        source = TextFile(data, options.encoding, options.separator)
        chosen, sheets = (
            replace(options, encoding=source.encoding, separator=source.dialect.separator),
            (),
        )
    found = _source_findings(options, chosen, sheets)
    if options.separator is None and chosen.separator == SPACES:
        one_column = replace(options, separator=NO_SEPARATOR)
        notice = Notice("The lines were cut into columns at every space.")
        found.append(Finding(notice, phrase("Read as one column"), one_column))

    layout = find_layout(source.head, options.header_row)
    found += map(Finding, layout.notices)
    columns = source.columns(layout.first_row, len(layout.names))
    del source
    _trim(columns)
    cells = _named(layout.names, _table_rows(columns, options, found), found)
    del columns

    read, chosen = _read_columns(
        cells, options, replace(chosen, header_row=layout.header_row), found
    )
    found += findings.column_findings(read, options)
    return Table(
        pd.DataFrame({name: column.values for name, column in read.items()}, copy=False),
        {name: column.kind for name, column in read.items()},
        name=name,
        options=options,
        chosen=chosen,
        sheets=sheets,
        findings=tuple(sorted(found, key=lambda finding: finding.notice.level != "warning")),
    )


def _source_findings(
    options: ReadOptions, chosen: ReadOptions, sheets: tuple[str, ...]
) -> list[Finding]:
    if len(sheets) > 1 and not options.sheet:
        others = listed([sheet for sheet in sheets if sheet != chosen.sheet])
        notice = Notice(
            "This is the sheet {sheet}. The workbook also has {others}.",
            sheet=chosen.sheet,
            others=others,
        )
        return [Finding(notice)]
    if options.encoding or not chosen.encoding:
        return []
    encoding = codecs.lookup(chosen.encoding).name
    if encoding == "gb18030":
        notice = Notice("The encoding was guessed as Chinese (GBK). Check that the text is right.")
        return [Finding(notice, phrase("Read as Western"), replace(options, encoding="cp1252"))]
    if encoding == "cp1252":
        notice = Notice(
            "The encoding was guessed as Western (Windows-1252). Check that the text is right."
        )
        return [Finding(notice, phrase("Read as Chinese"), replace(options, encoding="gb18030"))]
    return []


def _threads(column: Cells) -> ThreadPoolExecutor:
    """Arrow works outside Python's lock, but on short columns threads only wait for each other."""
    return ThreadPoolExecutor(_THREADS if len(column) > 20_000 else 1)


def _trim(columns: list[Cells]) -> None:
    """In place, so that no second copy of the file exists."""

    def trim(at: int) -> None:
        columns[at] = trimmed(columns[at])

    with _threads(columns[0]) as pool:
        list(pool.map(trim, range(len(columns))))


def _table_rows(columns: list[Cells], options: ReadOptions, found: list[Finding]) -> list[Cells]:
    """The columns without empty rows, and without the totals and notes under the table."""
    if all(column.null_count for column in columns):
        filled = np.zeros(len(columns[0]), dtype=bool)
        for column in columns:
            filled |= is_filled(column)
        if not filled.all():
            columns[:] = [column.filter(filled) for column in columns]
        if inside := len(np.trim_zeros(filled)) - len(columns[0]):
            found.append(Finding(Notice("Empty rows were skipped: {count:,}.", count=inside)))
    if len(columns[0]) == 0:
        raise InputError("The file has a header, but no rows of data.")
    used = [column for column in columns if count(column)]
    if not options.keep_footer and (footer := footer_rows(used)):
        notice = Notice(
            "Totals or notes under the table were set aside: {rows}.", rows=listed(footer)
        )
        found.append(Finding(notice, phrase("Keep these rows"), replace(options, keep_footer=True)))
        columns[:] = [column[: -len(footer)] for column in columns]
    return columns


def _named(header: list[str], columns: list[Cells], found: list[Finding]) -> dict[str, Cells]:
    """Each column under a name of its own. One with neither a name nor a cell is dropped."""
    header = [re.sub(r"\s+", " ", name) for name in header] + [""] * (len(columns) - len(header))
    kept = [
        (name, column)
        for name, column in zip(header, columns, strict=True)
        if name or count(column)
    ]
    limits.require_shape(len(columns[0]), len(kept))
    names = [name or f"column {at}" for at, (name, _) in enumerate(kept, 1)]
    if any(header) and not kept[0][0]:
        names[0] = "row name"
    if repeated := [name for name, uses in Counter(names).items() if uses > 1]:
        found.append(
            Finding(Notice("Repeated names were numbered: {names}.", names=listed(repeated)))
        )
    return dict(zip(distinct_names(names), (column for _, column in kept), strict=True))


def _read_columns(
    cells: dict[str, Cells], options: ReadOptions, chosen: ReadOptions, found: list[Finding]
) -> tuple[dict[str, Column], ReadOptions]:
    """Where a column's own cells leave a doubt, the file's other columns settle it if they can."""
    witnesses = map(value_sample, islice(cells.values(), _WITNESSES))
    marks = set(map(telling_mark, witnesses)) - {None}
    shown = marks.pop() if len(marks) == 1 else None
    continental = chosen.separator == ";"
    mark = options.decimal or shown or "."
    day_first = continental or mark == "," if options.day_first is None else options.day_first
    habits = Habits(mark, day_first, bool(options.decimal), options.day_first is not None)
    if continental and not (options.decimal or shown):
        habits = replace(habits, decimal=_likely_mark(cells))

    def read(name: str) -> Column:
        return read_column(cells[name], name, options.column(name), habits)

    with _threads(next(iter(cells.values()))) as pool:
        columns = dict(zip(cells, pool.map(read, cells), strict=True))
    dated = {name: column for name, column in columns.items() if column.kind is Kind.DATE}
    orders = {column.day_first for column in dated.values() if not column.ambiguous} - {None}
    if len(orders) == 1:
        habits = replace(habits, day_first=bool(orders.pop()))
        columns |= {name: read(name) for name, column in dated.items() if column.ambiguous}
    else:
        found += findings.ambiguous_dates(columns, options)

    def doubtful(column: Column) -> bool:
        if re.search("[$€£¥]", column.ambiguous or "") and habits.decimal not in str(
            column.ambiguous
        ):
            return False  # prices do not have three decimals
        if shown:  # yet a column of nothing but 48.137 and its like may follow another custom
            return column.all_ambiguous and shown not in (column.ambiguous or "")
        # With commas or spaces between cells, and no decimal comma anywhere, 1.234 is plain.
        return chosen.separator in (";", "\t") or "," in (column.ambiguous or "")

    if not options.decimal:
        doubts = {name: column for name, column in columns.items() if doubtful(column)}
        found += findings.ambiguous_numbers(doubts, options, habits.decimal)
    return columns, replace(chosen, decimal=habits.decimal, day_first=habits.day_first)


def _likely_mark(cells: dict[str, Cells]) -> str:
    """Between semicolons, the mark that the numbers have is the decimal one."""
    doubts = (cell for column in cells.values() for cell in ambiguous_cells(value_sample(column)))
    return "," if any("," in cell for cell in doubts) else "."
