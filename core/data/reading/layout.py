"""Where the table is among a file's first rows: under which title, with which header."""

import math
import re
import statistics
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from ...errors import InputError, Notice, listed
from .cells import Row
from .header import join_levels, rows_under_header
from .numbers import MISSING_AMONG_VALUES

_VALUE = re.compile(
    r"[-+−($€£¥￥\s]*\.?\d[\d\s.,:/'’年月日TZ+-]*([eE][-+]?\d+)?\s*[%)$€£¥￥元]?|[-+]?(?i:inf(inity)?)"
)
_DATA_ROWS_THAT_END_THE_SEARCH = 8
_COLUMNS_JUDGED = 100


def is_value(cell: str) -> bool:
    """Whether a cell looks like a number or a date. A rough test, for judging rows."""
    return len(cell) < 60 and _VALUE.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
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

    notices, first, names, above = [], top + headed, rows[top], top
    if header_row is None and headed:
        wordy = takewhile(lambda row: _is_no_data(row, rows[top], valued), rows[first:-1][:3])
        under = rows[first : first + rows_under_header(names, list(wordy), valued)]
        groups = rows[top - 1] if top and len(rows[top - 1]) == len(names) else []
        names, joined = join_levels(groups, names, under)
        first, above = first + len(under), top - (joined and any(groups[1:]))
        if under and not joined:
            units = listed([cell for row in under for cell in row if cell], 6)
            notices.append(Notice("A row of units under the header was skipped: {row}.", row=units))
    if titles := [" ".join(rows[at]).strip() for at in filled if at < above]:
        notices.append(Notice("Rows above the table were skipped: {rows}.", rows=listed(titles)))

    below = [row for row in rows[first:] if any(row)] or [rows[top]]
    usual = Counter(map(len, below)).most_common(1)[0][0]
    if not headed:
        notices.append(Notice("The file has no header row, so its columns are numbered."))
        return Layout(0, first, [""] * usual, notices)
    names = [names[0].removeprefix("# "), *names[1:]] if names else []  # written as a comment
    if usual == len(names) + 1 and any(len(row) == usual and row[-1] for row in below):
        notices.append(
            Notice("The header is one name short, so the first column is read as row names.")
        )
        names = ["", *names]
    # Cells beyond the header are room for trailing separators, or columns without a name.
    return Layout(top + 1, first, names + [""] * (usual - len(names)), notices)


def _is_no_data(row: list[str], header: list[str], valued: set[int]) -> bool:
    """Whether a row under the header has words for values, is a rule, or names pandas' index."""
    rule = len(row) > 1 and any(row) and not "".join(row).strip("-–—:=+")
    index = len(row) > 1 and is_word(row[0]) and not any(row[1:])
    return _has_names(row, valued) or rule or (index and (not header[0] or 0 in valued))


def _value_columns(body: list[list[str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for row in body[-30:]:
        judged = enumerate(row[:_COLUMNS_JUDGED])
        votes.update({at: is_value(cell) - is_word(cell) for at, cell in judged})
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

    # The header has words where the data has values. Of several such rows it is the first that
    # names all those columns, or else the one with the most names. A blank row ends a title.
    best, best_names, complete, data_rows = None, 0, False, 0
    for at in filled:
        cells, fresh = _under(rows[at], valued), not any(rows[at - 1])
        if _has_names(rows[at], valued) and (data_rows == 0 or fresh):
            names = len(set(rows[at]) - {""})
            more = names > best_names and (fresh or not complete)
            if more or (names == best_names and fresh and not data_rows):
                best, best_names = at, names
                complete = len(cells) == len(valued) and all(cells) and names > 1
        elif spans(rows[at]) and any(map(is_value, cells)):
            data_rows += 1
            if data_rows == _DATA_ROWS_THAT_END_THE_SEARCH:
                break
    spanning = [at for at in filled if spans(rows[at])]
    if best is not None and (2 * best_names > usual_cells or spans(rows[best])):
        later = [rows[at] for at in spanning if at > best]
        whole = _reach(rows[best]) >= usual_reach
        if whole or len(later) < 2 or not _are_labels(later[0], later[1:], valued):
            return best, True
        spanning = [at for at in spanning if at > best]
    top = (spanning or filled)[0]
    return top, _is_header(rows[top], [rows[at] for at in filled if at > top], valued)


def _reach(row: list[str]) -> int:
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def _under(row: list[str], columns: set[int]) -> list[str]:
    return [row[at] for at in sorted(columns) if at < len(row)]


def _has_names(row: list[str], valued: set[int]) -> bool:
    cells = _under(row, valued)
    return any(map(is_word, cells)) and not any(map(is_value, row))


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
    if any(map(is_word, cells)) or _are_labels(row, below, valued):
        return True
    # Over columns of few classes, a first row that matches none of them is made of names.
    words = [at for at, cell in enumerate(row) if cell and at not in valued]
    classes = [at for at in words if len({tuple(r[at : at + 1]) for r in below}) * 8 <= len(below)]
    return len(classes) > 1 and not any(
        r[at : at + 1] == [row[at]] for at in classes for r in below
    )


def _are_labels(row: list[str], below: list[list[str]], valued: set[int]) -> bool:
    """Whether a row's values name columns: unlike those below, they are dates, years in order,
    0, 1, 2, …, or all far outside the others' range."""

    def sort_of(cells: list[str]) -> str | None:
        if all(re.fullmatch(r"\d+[-/年]\d+.*", cell) for cell in cells):
            return "dates"
        if all(re.fullmatch(r"(1[89]|20)\d\d年?", cell) for cell in cells):
            return "years" if sorted(set(cells)) in (cells, cells[::-1]) else None
        beside = len(cells) > 2 or len(cells) < len(row)
        return "counts" if beside and cells == [str(at) for at in range(len(cells))] else None

    named = {at for at in valued if at < len(row) and row[at]}
    if not named:
        return False
    if sort := sort_of(_under(row, named)):
        return all(sort_of(_under(other, named) or [""]) != sort for other in below[:20])

    def lies_apart(at: int) -> bool:
        cells = [other[at] for other in [row, *below] if at < len(other)]
        first, *rest = [float(c) for c in cells if re.fullmatch(r"-?\d+(\.\d+)?", c)] or [0]
        reach = 3 * (max(rest) - min(rest)) if len(rest) >= 20 else math.inf
        return not min(rest, default=0) - reach <= first <= max(rest, default=0) + reach

    return len(named) > 2 and all(map(lies_apart, named))
