"""How a text file's lines divide into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import clevercsv

from ...errors import InputError
from .cells import HEAD_ROWS, Row
from .dates import looks_like_a_date
from .layout import is_value, is_word
from .options import NO_SEPARATOR, SPACES, WIDE_SPACES

_MARKS = "，,;\t|"  # from the likeliest to stand inside a cell to the least likely
_QUOTED = re.compile(rf'(?<![^\s{_MARKS}])"(?:\\"|""|[^"])*+"(?![^\s{_MARKS}])')
_NUMBERS_APART = re.compile(r"\d\.? {2,}[-.\d]")
_BEFORE_A_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d) (?=\d\d:\d\d)")
_SNIFFED_LINES, _SNIFFED_CHARACTERS = 60, 8000


@dataclass(frozen=True)
class Dialect:
    separator: str
    line_is_row: bool = False  # a quotation mark holds no separator or line break
    times_join_dates: bool = False  # between spaces, "2024-01-31 10:00" is one cell

    @property
    def aligned(self) -> bool:
        return self.separator in (SPACES, WIDE_SPACES)

    def rows(self, lines: Iterable[str], skipped: int = 0) -> Iterator[tuple[Row, int]]:
        """Each row, with the number of lines used so far."""
        if self.line_is_row:
            for used, line in enumerate(lines, 1):
                yield [_unquoted(cell) for cell in line.rstrip("\r\n").split(self.separator)], used
            return
        separator = "\t" if self.separator == WIDE_SPACES else self.separator or "\x1f"
        lines = map(self._tidied, lines) if self.aligned else lines
        reader, used = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
        try:
            for row in reader:
                used = reader.line_num
                yield row, used
        except csv.Error as error:
            raise endless_cell(skipped + used + 1) from error

    def _tidied(self, line: str) -> str:
        line = line.strip().replace('\\"', '""')  # as R escapes a quotation mark
        if self.separator == WIDE_SPACES:
            return re.sub(r"\s{2,}", "\t", line)
        return (_BEFORE_A_TIME.sub("T", line) if self.times_join_dates else line).replace("\t", " ")


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def endless_cell(line: int) -> InputError:
    return InputError(
        "Line {line:,} has an unclosed quotation mark, or a cell of over {most:,} characters.",
        line=line,
        most=csv.field_size_limit(),
    )


def find_dialect(head: list[str], separator: str | None) -> Dialect:
    """The dialect of a file's first lines, with `separator` if that is known."""
    # Comments and quoted prose are full of marks that separate nothing.
    plain = _QUOTED.sub('"x"', "".join(head)).replace("\0", "").splitlines()
    lines = [line for line in plain if line.strip()]
    lines = ([line for line in lines if not line.startswith("#")] or lines)[:_SNIFFED_LINES]
    dialect = Dialect(_guess_separator(lines) if separator is None else separator)
    if dialect.separator == SPACES:
        joining = replace(dialect, times_join_dates=True)
        return max(dialect, joining, key=lambda each: len(_regular_rows(lines, each)))
    # Tabs and pipes are mostly written without quoting, and a stray mark must not swallow rows.
    counts = {line.count(dialect.separator) for line in head[-HEAD_ROWS:-1] if line.strip()}
    regular = dialect.separator in ("\t", "|") and len(counts) == 1 and counts != {0}
    return replace(
        dialect, line_is_row=regular and head[-1].count(dialect.separator) <= max(counts)
    )


def _guess_separator(lines: list[str]) -> str:
    text = "".join(line[: _SNIFFED_CHARACTERS // 8] + "\n" for line in lines)
    text = text[: text.rfind("\n", 0, _SNIFFED_CHARACTERS) + 1]
    present = [mark for mark in _MARKS if mark in text]
    sniffed = clevercsv.Sniffer().sniff(text, delimiters=present) if present else None
    found = "".join(present[-1:]) if sniffed is None else sniffed.delimiter or ""  # None is a tie
    if not lines or _is_one_column(lines):
        return NO_SEPARATOR

    # Sniffers know nothing of columns that are aligned with spaces.
    tables = {mark: _regular_rows(lines, Dialect(mark)) for mark in (found, WIDE_SPACES, SPACES)}
    tables[SPACES] = max(
        tables[SPACES], _regular_rows(lines, Dialect(SPACES, False, True)), key=len
    )
    if own := tables[found]:
        spaced = tables[SPACES]
        if len(spaced) == len(lines) > len(own) and all(map(is_value, spaced[-1])):
            return SPACES  # as with doubled tabs, or decimal commas between spaces
        if not any(map(_NUMBERS_APART.search, own[-1])):
            return found
    # Words alone are columns only if they are lined up or quoted.
    laid_out = all(re.search(r'\S\s\s+\S|" "', line) for line in lines[1:]) and len(lines) > 1

    def merit(mark: str) -> tuple[int, int]:
        values = [sum(is_value(cell.strip()) for cell in row[:100]) for row in tables[mark][-10:]]
        most = max(values, default=0)
        return most, len(tables[mark]) if most or laid_out else 0

    best = max(tables, key=merit)
    return NO_SEPARATOR if best == SPACES and not laid_out and _is_prose(lines) else best


def _is_prose(lines: list[str]) -> bool:
    """Sentences under one name, though they may be of a length and have a number in them."""
    name, *rows = (line.split() for line in lines)
    if len(name) > 1 or not rows:
        return False
    words = [is_word(cell) for row in rows for cell in row[:100]]
    headed = all(map(is_word, rows[0])) and len(set(map(len, rows))) == 1  # a title, then a table
    return not headed and 4 * sum(words) >= 3 * len(words)


def _is_one_column(lines: list[str]) -> bool:
    """Numbers with decimal commas, or dates with commas and spaces, under one name."""
    cells = [line.strip() for line in lines[1:]]
    if not cells or any(mark in lines[0] for mark in _MARKS) or any("\t" in c for c in cells):
        return False
    numbers = all(not is_word(cell) and cell.count(",") < 2 and " " not in cell for cell in cells)
    return numbers or all(map(looks_like_a_date, cells))


def _regular_rows(lines: list[str], dialect: Dialect) -> list[Row]:
    """The rows that agree on their number of cells, if most do and it is two or more."""
    rows = [row for row, _ in dialect.rows(lines)] or [[]]
    width, agreeing = Counter(map(len, reversed(rows))).most_common(1)[0]
    if dialect.aligned:
        # Spaces also stand inside cells, such as "12 kg" under the heading "weight".
        headed = len(rows[0]) >= max(width - 1, 2) or lines[-1].startswith('"')
        if agreeing < 0.7 * len(rows) - 1 or not (headed or width > 3):
            return []
    return [row for row in rows if len(row) == width > 1]
