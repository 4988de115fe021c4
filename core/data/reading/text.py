"""A delimited text file as cells."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from ...errors import InputError
from .. import limits
from .cells import HEAD_ROWS, Cells, Row, to_columns
from .dialect import Dialect, endless_cell, find_dialect
from .footer import is_source_note

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = [*_UNICODE, "gb18030", "cp1252"]
_HEAD_BYTES, _BLOCK = 2 << 20, 1 << 20
_MARKUP = re.compile(r"""\s*(\[\s*[{[]|\{\s*["']|<(!doctype|html|table|\?xml))""", re.IGNORECASE)
_END = "\uffff"  # a last line of our own: an unclosed quote swallows it


class TextFile:
    def __init__(self, data: bytes, encoding: str | None, separator: str | None) -> None:
        data = data.removesuffix(b"\x1a") or data  # how DOS ended a file
        found = encoding or _guess_encoding(data)
        if found in ("gb18030", "cp1252"):  # slow to decode, and easy to count
            _require_room(memoryview(data)[: _content_end(data)], 1, spare_rows=HEAD_ROWS)
        self._data = data if (found, encoding) == ("ascii", None) else _as_utf8(data, found)
        self.encoding = encoding or found.replace("ascii", "utf-8")
        self._lines = (
            [
                line.decode(errors="ignore")  # the head may end in the middle of a character
                for line in self._data[:_HEAD_BYTES].splitlines(keepends=True)[: 20 * HEAD_ROWS]
            ]
            or [""]
        )
        if separator is None and _MARKUP.match("".join(self._lines[:3])):
            raise InputError("The file holds JSON, HTML or XML. Save the table as CSV or XLSX.")
        declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', self._lines[0], re.IGNORECASE)
        if declared and separator is None:
            separator = declared[1]
        self.dialect = find_dialect(self._lines, separator)
        self.head: list[Row] = []
        self._starts = [0]  # the line at which each row of the head starts
        for row, line in islice(self.dialect.rows(self._lines), HEAD_ROWS):
            limits.require_shape(1, len(row) - 1)  # a trailing separator adds a cell
            self.head.append([] if declared and not self.head else row)
            self._starts.append(line)

    def columns(self, first_row: int, width: int) -> list[Cells]:
        """The cells from `first_row` on. A row with more than `width` is an error."""
        first_line, dialect = self._starts[first_row], self.dialect
        start = len("".join(self._lines[:first_line]).encode())
        body = memoryview(self._data)[start : _content_end(self._data)]
        quotes = _require_room(body, width)
        spaced = quotes and f'{dialect.separator} "'.encode() in self._data
        plain = dialect.separator.strip(" ") and dialect.separator.isascii()
        if plain and not (spaced or quotes % 2 or (quotes and dialect.line_is_row)):
            try:
                return _regular_columns(body, dialect.separator, width, multiline=quotes > 0)
            except pa.ArrowInvalid:
                pass  # rows differ in length, which only the slower reader below allows
        lines = io.TextIOWrapper(io.BytesIO(body), encoding="utf-8", newline="").readlines()
        counts = {line.count(dialect.separator) for line in lines if line.strip()}
        dialect = replace(dialect, line_is_row=dialect.line_is_row and len(counts) == 1)
        return to_columns(_checked_rows(dialect, lines, first_line, width), width)


def _checked_rows(dialect: Dialect, lines: list[str], skipped: int, width: int) -> Iterator[Row]:
    line = skipped
    for row, end in dialect.rows(chain(lines, [_END]), skipped):
        if row and row[-1].endswith(_END):
            if row != [_END]:
                raise endless_cell(line + 1)
            return
        if row and len(row) != width and is_source_note(row[0]):
            row = [dialect.separator.join(row)]
        # Between spaces an empty cell leaves no trace, so the others would shift unseen.
        elif any(map(str.strip, row[width:])) or (dialect.aligned and 0 < len(row) < width):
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
    return found["encoding"]


def _as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (LookupError, ValueError) as error:
        raise InputError(
            "The file is cut off, or is not in the encoding {encoding}. Choose another.",
            encoding=encoding,
        ) from error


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
            quoted += int(np.count_nonzero(quotes))
        rows += int(np.count_nonzero(ends))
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
