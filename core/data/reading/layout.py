"""Where the table is among a file's first rows: under which title, with which header."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass

from ...errors import InputError, Notice, listed
from .cells import Row
from .numbers import MISSING_AMONG_VALUES

_VALUE = re.compile(
    r"[-+−($€£¥￥\s]*\.?\d[\d\s.,:/'’年月日TZ+-]*([eE][-+]?\d+)?\s*[%)$€£¥￥元]?|[-+]?(?i:inf(inity)?)"
)
_DATA_ROWS_THAT_END_THE_SEARCH = 8
_COLUMNS_JUDGED = 100


def is_value(cell: str) -> bool:
    """Whether a cell looks like a number or a date. A rough test, for judging rows."""
    return len(cell) < 60 and _VALUE.fullmatch(cell) is not None


def _is_word(cell: str) -> bool:
    return bool(cell) and not is_value(cell) and cell.lower() not in MISSING_AMONG_VALUES


@dataclass(frozen=True)
class Layout:
    header_row: int  # counted from 1; 0 if there is none
    first_row: int  # of the data, counted from 0
    names: list[str]  # one for each cell of a row; "" where the file gives none
    notices: list[Notice]


def find_layout(head: list[Row], header_row: int | None) -> Layout:
    """Judge the first rows of a file, unless `header_row` settles it."""
    rows = [[cell.strip() for cell in row] for row in head]
    filled = [at for at, row in enumerate(rows) if any(row)]
    if not filled:
        raise InputError("The file is empty.")
    if header_row is not None and header_row > len(rows):
        raise InputError(
            "The header cannot be row {row}: choose one of the first {rows}.",
            row=header_row,
            rows=len(rows),
        )
    body = [rows[at] for at in filled[len(filled) // 2 :]]
    valued = _value_columns(body)
    if header_row is None:
        top, headed = _find_top(rows, filled, body, valued)
    else:
        top, headed = (header_row - 1, True) if header_row else (filled[0], False)

    notices, first = [], top + headed
    if titles := [" ".join(rows[at]).strip() for at in filled if at < top]:
        notices.append(Notice("Rows above the table were skipped: {rows}.", rows=listed(titles)))
    if header_row is None and headed and len(rows) > first + 1 and _are_units(rows[first], valued):
        units = listed([cell for cell in rows[first] if cell], 6)
        notices.append(Notice("A row of units under the header was skipped: {row}.", row=units))
        first += 1

    below = [row for row in rows[first:] if any(row)] or [rows[top]]
    usual = Counter(map(len, below)).most_common(1)[0][0]
    if not headed:
        notices.append(Notice("The file has no header row, so its columns are numbered."))
        return Layout(0, first, [""] * usual, notices)
    names = rows[top]
    if usual == len(names) + 1 and any(len(row) == usual and row[-1] for row in below):
        notices.append(
            Notice("The header is one name short, so the first column is read as row names.")
        )
        names = ["", *names]
    # Cells beyond the header are room for trailing separators, or columns without a name.
    return Layout(top + 1, first, names + [""] * (usual - len(names)), notices)


def _value_columns(body: list[list[str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for row in body[-30:]:
        judged = enumerate(row[:_COLUMNS_JUDGED])
        votes.update({at: is_value(cell) - _is_word(cell) for at, cell in judged})
    return {at for at, vote in votes.items() if vote > 0}


def _find_top(
    rows: list[list[str]], filled: list[int], body: list[list[str]], valued: set[int]
) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    usual_cells = statistics.median(sum(map(bool, row)) for row in body)
    usual_reach = statistics.median_low(map(_reach, body))

    def spans(row: list[str]) -> bool:
        # A header over R's row names is one cell short, where a title would be padded or shorter.
        short = len(row) == _reach(row) == len(body[-1]) - 1 > 1
        return 2 * sum(map(bool, row)) >= usual_cells and (_reach(row) >= usual_reach or short)

    # The header has words where the data has values. Of several, it has the most names.
    best, best_names, data_rows = None, 0, 0
    for at in filled:
        cells = _under(rows[at], valued)
        if _has_names(rows[at], valued) and (data_rows == 0 or not any(rows[at - 1])):
            names = len(set(rows[at]) - {""})
            if names > best_names or (
                names == best_names and not any(rows[at - 1]) and not data_rows
            ):
                best, best_names = at, names
        elif spans(rows[at]) and any(map(is_value, cells)):
            data_rows += 1
            if data_rows == _DATA_ROWS_THAT_END_THE_SEARCH:
                break
    spanning = [at for at in filled if spans(rows[at])]
    if best is not None and (2 * best_names > usual_cells or spans(rows[best])):
        return best, True
    top = (spanning or filled)[0]
    return top, _is_header(rows[top], [rows[at] for at in filled if at > top], valued)


def _reach(row: list[str]) -> int:
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def _under(row: list[str], columns: set[int]) -> list[str]:
    return [row[at] for at in sorted(columns) if at < len(row)]


def _has_names(row: list[str], valued: set[int]) -> bool:
    cells = _under(row, valued)
    return any(map(_is_word, cells)) and not any(map(is_value, row))


def _is_header(row: list[str], below: list[list[str]], valued: set[int]) -> bool:
    """For a first row that is not plainly names over values."""
    if not below:
        return not any(map(is_value, row))
    row = row[:_COLUMNS_JUDGED]
    recurring = sum(
        any(other[at : at + 1] == [cell] for other in below) for at, cell in enumerate(row) if cell
    )
    cells = _under(row, valued)
    if not valued:
        return 2 * recurring <= sum(map(bool, row)) - (len(row) > 1)
    if any(map(_is_word, cells)) or (
        _are_labels(cells) and not _are_labels(_under(below[0], valued))
    ):
        return True
    # Over columns of few classes, a first row that matches none of them is made of names.
    words = [at for at, cell in enumerate(row) if cell and at not in valued]
    classes = [at for at in words if len({tuple(r[at : at + 1]) for r in below}) * 8 <= len(below)]
    return len(classes) > 1 and not any(
        r[at : at + 1] == [row[at]] for at in classes for r in below
    )


def _are_labels(cells: list[str]) -> bool:
    """Whether these values name columns: dates, years in order, or 0, 1, 2, …"""
    cells = [cell for cell in cells if cell]
    if len(cells) < 2:
        return False
    if all(re.fullmatch(r"\d+[-/年]\d+.*", cell) for cell in cells):
        return True
    if all(re.fullmatch(r"(1[89]|20)\d\d年?", cell) for cell in cells):
        return sorted(set(cells)) in (cells, cells[::-1])
    return len(cells) > 2 and cells == [str(at) for at in range(len(cells))]


def _are_units(row: list[str], valued: set[int]) -> bool:
    if len(row) > 1 and any(row) and not "".join(row).strip("-–—:=+"):
        return True  # a rule under the header
    if not _has_names(row, valued):
        return False
    others = [cell for at, cell in enumerate(row) if at not in valued and _is_word(cell)]
    bracketed = all(cell[0] in "([（" for cell in row if _is_word(cell))
    return bracketed or (not others and len(row) > 1 and len(set(row) - {""}) > (len(valued) > 1))
