"""Rows under a table that are not part of it: totals, and notes on its source."""

import re

from .cells import Cells
from .layout import is_value

_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|all|[合总小]\s*计|总和)\s*[:：]?", re.IGNORECASE
)
_NOTE = re.compile(r"[:：]\s*\D|^[*#`©注]|(\S+\s+){4}")
_SOURCE = re.compile(
    r"(data )?(sources?|notes?|quelle)\s*:|(资料|数据)?来源|注[:：]", re.IGNORECASE
)
_LOOK_BACK = 40


def is_source_note(cell: str) -> bool:
    return _SOURCE.match(cell) is not None


def footer_rows(columns: list[Cells]) -> list[str]:
    """The text of each such last row. `columns` has no empty rows."""
    start = max(0, len(columns[0]) - _LOOK_BACK)
    rows = list(zip(*(column[start:].to_pylist() for column in columns), strict=True))
    end = len(rows)
    while end > 1 and len(columns) > 1:
        if not (_is_note(rows[end - 1], rows[: end - 1]) or _is_total(rows[end - 1], columns)):
            break
        end -= 1
    return [" ".join(filter(None, row)) for row in rows[end:]]


def _is_note(row: tuple[str | None, ...], above: list[tuple[str | None, ...]]) -> bool:
    """Prose alone in the first column, where the rows with data have none."""
    if row[0] is None or is_value(row[0]) or not _NOTE.search(row[0]):
        return False
    if any(row[1:]) and not is_source_note(row[0]):  # whose own commas may have cut it up
        return False
    firsts = [other[0] for other in above if other[0] and any(other[1:])]
    return 2 * sum(bool(_NOTE.search(first)) for first in firsts) < len(firsts)


def _is_total(row: tuple[str | None, ...], columns: list[Cells]) -> bool:
    """A row labelled so, where no other row is."""
    at, label = next((at, cell) for at, cell in enumerate(row) if cell)
    if not _TOTAL.fullmatch(label) or not any(is_value(cell) for cell in row if cell):
        return False
    return columns[at].index(label).as_py() >= len(columns[at]) - _LOOK_BACK and (
        columns[at][-_LOOK_BACK:].to_pylist().count(label) == 1
    )
