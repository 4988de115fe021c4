"""Array types, and the checks and picks that many modules share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError, Notice

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.intp]
BoolArray = NDArray[np.bool_]

# Squares, and sums of many squares, stay inside float64 between these sizes.
LARGEST, SMALLEST = 1e100, 1e-100


def as_floats(values: ArrayLike) -> FloatArray:
    """`values` as float64, not copied if they already are."""
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError("Numbers are needed here, but some values are not numbers.") from error


def complete_rows(*arrays: FloatArray) -> tuple[BoolArray, tuple[Notice, ...]]:
    """Which rows are finite in every array (1-D or 2-D), and a notice if some are not."""
    lengths = sorted({len(array) for array in arrays})
    if len(lengths) > 1:
        raise InputError(
            "The columns differ in length: {shortest:,} and {longest:,} rows.",
            shortest=lengths[0],
            longest=lengths[-1],
        )
    keep = np.ones(lengths[0], dtype=bool)
    for array in arrays:
        finite = np.isfinite(array)
        if not finite.all():
            keep &= finite if finite.ndim == 1 else finite.all(axis=1)
    return keep, left_out(keep)


def left_out(keep: BoolArray) -> tuple[Notice, ...]:
    """The notice that rows were left out for a missing value, if any were."""
    if keep.all():
        return ()
    notice = Notice(
        "Rows left out for a missing or infinite value: {count:,} of {rows:,}.",
        count=int((~keep).sum()),
        rows=len(keep),
    )
    return (notice,)


def require_rows(rows: int, *, least: int) -> None:
    if rows < least:
        raise InputError(
            "This lesson needs at least {least} complete rows, and there are {rows}.",
            least=least,
            rows=rows,
        )


def require_squarable(values: FloatArray) -> None:
    """Refuse finite values, or a column of them, whose squares would overflow or vanish."""
    if values.size == 0:
        return
    sizes = np.atleast_1d(np.maximum(values.max(axis=0), -values.min(axis=0)))
    extreme = (sizes > LARGEST) | ((sizes > 0) & (sizes < SMALLEST))
    if extreme.any():
        raise InputError(
            "Values near {size:.0e} are too large or too small to square. Change their units.",
            size=float(sizes[extreme][0]),
        )


def sample_rows(count: int, limit: int, *, seed: int = 0) -> IntArray:
    """All of `count` row numbers, or a seeded sample of `limit` of them, in rising order."""
    if count <= limit:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, limit, replace=False))


def sampled(used: int, rows: int) -> tuple[Notice, ...]:
    """The notice that only a sample of the rows is worked on, if it is."""
    notice = Notice(
        "This view works on a random sample of {used:,} of the {rows:,} rows.", used=used, rows=rows
    )
    return (notice,) if used < rows else ()


def shuffled_folds(count: int, folds: int, *, seed: int) -> IntArray:
    """A fold number for each row: shuffled, with fold sizes that differ by one at most."""
    return np.random.default_rng(seed).permutation(count) % folds
