"""One sheet of an Excel workbook as cells."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import python_calamine as calamine

from ...errors import InputError
from .. import limits
from .cells import HEAD_ROWS, Cells, Row, to_columns

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # an encrypted workbook is OLE, like an old .xls
_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d+)["'][^>/]*>""")
_THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


class Workbook:
    def __init__(self, data: bytes, sheet: str | None) -> None:
        try:
            if data.startswith(_ZIP):
                _require_room(zipfile.ZipFile(io.BytesIO(data)))
            elif "EncryptedPackage".encode("utf-16-le") in data:
                raise calamine.PasswordError  # which calamine itself says only of a named file
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
            self.sheets = tuple(
                found.name
                for found in sorted(book.sheets_metadata, key=_is_hidden)
                if found.typ == calamine.SheetTypeEnum.WorkSheet
            )
            self._sheet = _choose(book, (sheet,) if sheet else self.sheets)
        except InputError:
            raise
        except calamine.PasswordError as error:
            raise InputError(
                "The workbook is encrypted. Remove its password in Excel, and upload it again."
            ) from error
        except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_ZIP_FAULTS) as error:
            raise InputError(
                "The workbook is damaged and cannot be opened. Save it again as XLSX or CSV."
            ) from error
        self.sheet = self._sheet.name
        self.head = list(islice(self._rows(), HEAD_ROWS))

    def columns(self, first_row: int, width: int) -> list[Cells]:
        """The cells from `first_row` on, in `width` columns or as many as the sheet has."""
        return to_columns(islice(self._rows(), first_row, None), max(width, self._sheet.width))

    def _rows(self) -> Iterator[Row]:
        """A cell that is merged down over several rows stands in each of them."""
        left, starting = (self._sheet.start or (0, 0))[1], defaultdict(list)
        for (top, column), (bottom, right) in self._sheet.merged_cell_ranges or ():
            if column == right and 0 <= column - left < self._sheet.width:
                starting[top].append((column - left, bottom))
        held: dict[int, tuple[str, int]] = {}
        for at, row in enumerate(map(_texts, self._sheet.iter_rows())):
            held = {column: cell for column, cell in held.items() if cell[1] >= at}
            held |= {column: (row[column], bottom) for column, bottom in starting.get(at, ())}
            for column, (text, _) in held.items():
                row[column] = text
            yield row


# What else `zipfile` raises on a damaged or password-protected archive.
_ZIP_FAULTS = (EOFError, NotImplementedError, OSError, RuntimeError, ValueError, OverflowError)


def _is_hidden(sheet: calamine.SheetMetadata) -> bool:
    return sheet.visible != calamine.SheetVisibleEnum.Visible


def _choose(book: calamine.CalamineWorkbook, names: tuple[str, ...]) -> calamine.CalamineSheet:
    """The first sheet with a table, which a page of notes in one column is not."""
    first_filled = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if first_filled is None and sheet.height:
            first_filled = sheet
    if first_filled is None:
        raise InputError("The sheet is empty.")
    return first_filled


def _require_room(archive: zipfile.ZipFile) -> None:
    """Refuse before loading: a sheet is held as a full grid, however few of its cells are used."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            "The file is an archive, but no XLSX workbook. Unpack or convert it first."
        )
    limits.require_bytes(sum(member.file_size for member in archive.infolist()))
    for member in archive.infolist():
        rows, columns, rest = 0, 0, b""
        with archive.open(member) as xml:
            while block := xml.read(1 << 20):
                if cells := _FILLED_CELL.findall(rest + block):
                    letters, numbers = zip(*cells, strict=True)
                    columns = max(columns, *map(_column_number, set(letters)))
                    rows = max(rows, *(int(number[:18]) for number in set(numbers)))
                    limits.require_shape(max(rows - 1, 1), columns)
                rest = block[-500:]


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**at for at, code in enumerate(letters.upper()[:-9:-1]))


def _texts(row: list) -> list[str]:
    return [_number_text(cell) if type(cell) is float else str(cell) for cell in row]


def _number_text(value: float) -> str:
    """A stored number, spelt so that its point cannot be taken for a thousands mark."""
    text = repr(value).removesuffix(".0")
    return text + "0" if _THREE_DECIMALS.fullmatch(text) else text
