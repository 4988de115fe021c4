"""Rows of text as Arrow columns, which is how every source hands over its cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import BoolArray
from .. import limits

Row = Sequence[str]
Cells: TypeAlias = pa.ChunkedArray  # of strings

HEAD_ROWS = 200  # that the separator and the header are judged by
_SAMPLE = 600


def to_columns(rows: Iterable[Row], width: int) -> list[Cells]:
    """The first `width` cells of each row, short rows padded. Works in batches, to spare memory."""
    rows, done = iter(rows), 0
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(rows, max(1, 200_000 // width))):
        limits.require_shape(done := done + len(batch), width)
        # The leading row of blanks makes each batch `width` wide.
        for chunk, cells in zip(
            chunks, zip_longest([""] * width, *batch, fillvalue=""), strict=False
        ):
            chunk.append(pa.array(cells[1:], pa.string()))
    return [pa.chunked_array(chunk, pa.string()) for chunk in chunks]


def trimmed(cells: Cells) -> Cells:
    """Without the blanks around each cell, and null where nothing is left."""
    if not all(map(_is_printable_ascii, cells.chunks)):
        cells = pc.utf8_trim(cells, " \t\r\n\0\u00a0\u200b\u3000\ufeff")
    return without(cells, pc.equal(pc.binary_length(cells), 0))


def _is_printable_ascii(chunk: pa.Array) -> bool:
    """A look at the raw bytes, which costs a tenth of trimming."""
    return bool(np.frombuffer(chunk.buffers()[2] or b"", np.int8).min(initial=127) > ord(" "))


def without(cells: Cells, unwanted: Cells) -> Cells:
    """`cells`, null where `unwanted`."""
    if not pc.any(unwanted).as_py():
        return cells
    return pc.if_else(unwanted, pa.scalar(None, cells.type), cells)


def sample(cells: Cells) -> Cells:
    """Some filled cells from all over the column."""
    filled = cells.drop_null() if 2 * cells.null_count > len(cells) else cells
    if len(filled) <= _SAMPLE:
        return filled.drop_null()
    pieces = np.linspace(0, len(filled) - 20, _SAMPLE // 20).astype(int)
    return pa.chunked_array(
        [pa.concat_arrays([c for at in pieces for c in filled.slice(at, 20).chunks])]
    ).drop_null()


def matching(some: Cells, pattern: str) -> list[str]:
    """The short cells of a sample that match. Arrow would compile the pattern for every column."""
    found = re.compile(pattern).search
    return [cell for cell in some.to_pylist() if len(cell) < 60 and found(cell)]


def distinct(cells: Cells) -> tuple[pa.Array, pa.Array]:
    """The different values, and each cell's place among them."""
    encoded = cells.dictionary_encode().combine_chunks()
    return encoded.dictionary, encoded.indices


def is_filled(cells: Cells) -> BoolArray:
    return cells.is_valid().to_numpy(zero_copy_only=False)


def count(cells: Cells) -> int:
    return len(cells) - cells.null_count
