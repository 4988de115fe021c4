"""How large a table may be, however it comes about: a file, a workbook, a join."""

from ..errors import InputError

MOST_BYTES = 200 * 1024 * 1024
MOST_ROWS = 2_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 50_000_000


def require_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            "The file holds {size:,.1f} MB of data, and the limit is {most} MB.",
            size=size / 2**20,
            most=MOST_BYTES >> 20,
        )


def require_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            "The table would have {rows:,} rows or more, and the limit is {most:,}.",
            rows=rows,
            most=MOST_ROWS,
        )
    if columns > MOST_COLUMNS:
        raise InputError(
            "The table would have {columns:,} columns, and the limit is {most:,}.",
            columns=columns,
            most=MOST_COLUMNS,
        )
    if rows * columns > MOST_CELLS:
        raise InputError(
            "The table would have {cells:,} cells or more, and the limit is {most:,}.",
            cells=rows * columns,
            most=MOST_CELLS,
        )
