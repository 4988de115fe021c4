"""A delimited text file as cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from .. import limits
from .cells import HEAD_ROWS, Cells, Row, to_columns
from .layout import is_value
from .options import NO_SEPARATOR, SPACES, WIDE_SPACES

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = [*_UNICODE, "gb18030", "cp1252"]
_HEAD_BYTES, _SNIFFED_CHARACTERS, _BLOCK = 2 << 20, 8000, 1 << 20
_NUMBERS_APART = re.compile(r"\d\.? {2,}[-.\d]")
_END = "\uffff"  # a last line of our own: an unclosed quote swallows it


class TextFile:
    def __init__(self, data: bytes, encoding: str | None, separator: str | None) -> None:
        self.encoding = encoding or _guess_encoding(data)
        self._data = data
        # What the detector calls UTF-8, it has already checked to the last byte.
        if encoding or self.encoding != "utf-8":
            if self.encoding in ("gb18030", "cp1252"):  # slow to decode, and easy to count
                _require_room(memoryview(data)[: _content_end(data)], 1, spare_rows=HEAD_ROWS)
            self._data = _as_utf8(data, self.encoding)
        self._lines = [
            line.decode(errors="ignore")  # the head may end in the middle of a character
            for line in self._data[:_HEAD_BYTES].splitlines(keepends=True)[: 20 * HEAD_ROWS]
        ]
        declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', "".join(self._lines[:1]), re.IGNORECASE)
        if separator is None:
            separator = declared[1] if declared else _guess_separator(self._lines)
        self.separator = separator
        self.head: list[Row] = []
        self._starts = [0]  # the line at which each row of the head starts
        for row, line in islice(_rows(self._lines, separator), HEAD_ROWS):
            limits.require_shape(1, len(row) - 1)  # a trailing separator adds a cell
            self.head.append([] if declared and not self.head else row)
            self._starts.append(line)

    def columns(self, first_row: int, width: int) -> list[Cells]:
        """The cells from `first_row` on. A row with more than `width` is an error."""
        first_line = self._starts[first_row]
        start = len("".join(self._lines[:first_line]).encode())
        body = memoryview(self._data)[start : _content_end(self._data)]
        quotes = _require_room(body, width)
        plain = self.separator.strip(" ") and self.separator.isascii() and quotes % 2 == 0
        if plain and not (quotes and f'{self.separator} "'.encode() in self._data):
            try:
                return _regular_columns(body, self.separator, width, multiline=quotes > 0)
            except pa.ArrowInvalid:
                pass  # rows differ in length, which only the slower reader below allows
        lines = io.TextIOWrapper(io.BytesIO(body), encoding="utf-8", newline="")
        return to_columns(self._checked_rows(lines, first_line, width), width)

    def _checked_rows(self, lines: Iterable[str], skipped: int, width: int) -> Iterator[Row]:
        aligned, line = self.separator in (SPACES, WIDE_SPACES), skipped
        for row, end in _rows(chain(lines, [_END]), self.separator, skipped):
            if row and row[-1].endswith(_END):
                if row != [_END]:
                    raise _unclosed_quote(line + 1)
                return
            # Between spaces an empty cell leaves no trace, so the others would shift unseen.
            if any(map(str.strip, row[width:])) or (aligned and 0 < len(row) < width):
                raise InputError(
                    "Line {line:,} has {found} cells, but the table has {width} columns. Check "
                    "the separator and the header row, or mend that line.",
                    line=line + 1,
                    found=len(row),
                    width=width,
                )
            line = skipped + end
            yield row


def _guess_encoding(data: bytes) -> str:
    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=_ENCODINGS,
        prefer_superset=False,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError(
            "The file is not text but binary data ({kind}). Save the table as CSV or XLSX.",
            kind=found["mime_type"],
        )
    return found["encoding"].replace("ascii", "utf-8")


def _as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (LookupError, ValueError) as error:
        raise InputError(
            "The file cannot be read in the encoding {encoding}. Choose another.", encoding=encoding
        ) from error


def _rows(lines: Iterable[str], separator: str, skipped: int = 0) -> Iterator[tuple[Row, int]]:
    """Each row, with the number of lines used so far."""
    if separator == SPACES:
        lines = (line.strip().replace("\t", " ") for line in lines)
    elif separator == WIDE_SPACES:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator or "\x1f", skipinitialspace=True)
    line = 0
    try:
        for row in reader:
            line = reader.line_num
            yield row, line
    except csv.Error as error:  # a cell of over 128 KB
        raise _unclosed_quote(skipped + line + 1) from error


def _unclosed_quote(line: int) -> InputError:
    return InputError(
        "Line {line:,} has a cell that does not end, such as one with an unclosed quotation mark.",
        line=line,
    )


def _guess_separator(lines: list[str]) -> str:
    lines = [line for line in lines[:HEAD_ROWS] if line.strip()][:60]
    text = "".join(line.rstrip("\r\n")[: _SNIFFED_CHARACTERS // 8] + "\n" for line in lines)
    text = text[: text.rfind("\n", 0, _SNIFFED_CHARACTERS) + 1].replace("\0", "")
    present = [mark for mark in ",;\t|" if mark in text]
    dialect = clevercsv.Sniffer().sniff(text, delimiters=present) if present else None
    # A dialect of None is a tie. The rarer marks are less likely to stand inside cells.
    found = (dialect.delimiter or "") if dialect is not None else "".join(present[-1:])

    if found == "," and all(is_value(line.strip()) for line in lines[1:]) and "," not in lines[0]:
        return NO_SEPARATOR  # one column of numbers with decimal commas
    cells = _regular_rows(lines, found)
    if cells and not any(_NUMBERS_APART.search(cell) for cell in cells[-1]):
        return found
    # Sniffers know nothing of columns aligned with spaces. Those set more values apart.
    options = {mark: _regular_rows(lines, mark) for mark in (found, WIDE_SPACES, SPACES)}
    return max(options, key=lambda mark: _values_in_a_row(options[mark]))


def _regular_rows(lines: list[str], separator: str) -> list[Row]:
    """The rows that agree on their number of cells, if most do and it is two or more."""
    rows = [row for row, _ in _rows(lines, separator)] or [[]]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if separator in (SPACES, WIDE_SPACES):
        # Spaces also stand inside cells, such as "12 kg" under the heading "weight".
        headed = len(rows[0]) >= max(width - 1, 2)
        if agreeing < 0.7 * len(rows) - 1 or not (headed or width > 3):
            return []
    return [row for row in rows if len(row) == width > 1]


def _values_in_a_row(rows: list[Row]) -> int:
    return max((sum(is_value(cell.strip()) for cell in row[:100]) for row in rows[-10:]), default=0)


def _content_end(data: bytes) -> int:
    tail = data[-_BLOCK:]
    return len(data) - len(tail) + len(tail.rstrip(b"\r\n"))


def _require_room(body: memoryview, width: int, spare_rows: int = 0) -> int:
    """Refuse too many rows before any is parsed. Returns the number of quotation marks."""
    rows, quoted = 1 - spare_rows, 0
    for start in range(0, len(body), _BLOCK):
        block = np.frombuffer(body[start : start + _BLOCK], np.uint8)
        ends, quotes = block == ord("\n"), block == ord('"')
        if not ends.any():
            ends = block == ord("\r")
        if quotes.any() or quoted % 2:
            ends &= np.logical_xor.accumulate(quotes) == quoted % 2
        rows += int(np.count_nonzero(ends))
        quoted += int(np.count_nonzero(quotes))
        limits.require_shape(rows, width)
    return quoted


def _regular_columns(body: memoryview, separator: str, width: int, multiline: bool) -> list[Cells]:
    names = [str(at) for at in range(width)]
    return pyarrow.csv.read_csv(
        pa.BufferReader(body),
        pyarrow.csv.ReadOptions(column_names=names, block_size=_HEAD_BYTES),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=multiline, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.string())
        ),
    ).columns
