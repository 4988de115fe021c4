"""Sums of products over groups of rows: all that a linear fit, or its error, needs of them.

One pass makes the sums of each fold. Those of any set of folds then follow without the rows, with
missing cells filled by that set's own means. The other folds are added up, rather than one being
subtracted from the total, so a wild value in the held-out fold cannot cost the rest their digits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .design import Design

_ROWS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False)
class RowSums:
    """With D = values − `origin`, 0 where missing, and S = 1 where a cell is present.

    Columns without a gap share the first column of S, which is all ones.
    """

    origin: FloatArray  # (n_columns,): near each column's mean, so that no offset is squared
    pattern: IntArray  # (n_columns,): each column's place in S
    products: FloatArray  # DᵀD
    mixed: FloatArray  # DᵀS
    present: FloatArray  # SᵀS

    @property
    def rows(self) -> int:
        return int(self.present[0, 0])


def sum_rows(design: Design, rows: IntArray) -> list[RowSums]:
    """The sums of these rows' features and y, in pieces that each need little memory."""
    starts = range(0, len(rows), _ROWS_AT_ONCE)
    return [_sum_block(design.block(rows[at : at + _ROWS_AT_ONCE])) for at in starts]


def _sum_block(block: FloatArray) -> RowSums:
    origin = block.mean(axis=0)
    gappy = np.flatnonzero(np.isnan(origin))
    pattern = np.zeros(len(origin), dtype=np.intp)
    pattern[gappy] = 1 + np.arange(len(gappy))
    present = np.column_stack([np.ones(len(block)), ~np.isnan(block[:, gappy])])
    origin[gappy] = np.nansum(block[:, gappy], axis=0) / np.maximum(present[:, 1:].sum(axis=0), 1)
    block -= origin
    block[:, gappy] = np.nan_to_num(block[:, gappy])
    return RowSums(origin, pattern, block.T @ block, block.T @ present, present.T @ present)


def column_means(pieces: Sequence[RowSums]) -> FloatArray:
    """The mean of each column's present cells, or 0 where it has none."""
    counts = np.array([piece.present[0, piece.pattern] for piece in pieces])
    origins = np.array([piece.origin for piece in pieces])
    base = origins[counts.argmax(axis=0), np.arange(origins.shape[1])]
    beyond = (counts * (origins - base) + [piece.mixed[:, 0] for piece in pieces]).sum(axis=0)
    return base + beyond / np.maximum(counts.sum(axis=0), 1)


def scatter_about(pieces: Sequence[RowSums], centre: FloatArray) -> FloatArray:
    """ZᵀZ, where Z is the values minus `centre`, and a missing cell is filled with `centre`."""
    total = np.zeros((len(centre), len(centre)))
    for piece in pieces:
        shift = piece.origin - centre  # Z = D + S·shift
        cross = piece.mixed[:, piece.pattern] * shift
        both = piece.present[piece.pattern][:, piece.pattern]
        total += piece.products + cross + cross.T + both * np.outer(shift, shift)
    return total
