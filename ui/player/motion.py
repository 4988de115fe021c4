"""Values that change with the sweep. Either can stand for any attribute of a trace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Each:
    """One value for each stop: `values[stop]`."""

    values: Any


@dataclass(frozen=True)
class Part:
    """A part of one array for each stop: `values[start[stop]:end[stop]]`, sent only once."""

    values: Any
    start: ArrayLike | None = None
    end: ArrayLike | None = None


def mapped(value: Any, function: Callable[[Any], Any]) -> Any:
    """`value` with `function` applied to what it holds, whether it moves or not."""
    if isinstance(value, Each):
        return Each(function(value.values))
    if isinstance(value, Part):
        return Part(function(value.values), value.start, value.end)
    return function(value)


def outlines(*coordinates: Sequence[Any]) -> list[Any]:
    """Join many shapes into one line with gaps. Give the corners' x, then their y, then any z.

    A corner is a number, an array with a value for each shape, or `Each` of either.

    >>> [line.tolist() for line in outlines(([0, 5], 9), (1, 2))]
    [[0.0, 9.0, nan, 5.0, 9.0, nan], [1.0, 2.0, nan, 1.0, 2.0, nan]]
    """
    arrays = [[_by_stop_and_shape(corner) for corner in corners] for corners in coordinates]
    shapes = np.broadcast_shapes(*(array.shape[1] for corners in arrays for array in corners))
    lines = []
    for corners, values in zip(coordinates, arrays, strict=True):
        joined = np.stack(np.broadcast_arrays(*values, np.full((1, *shapes), np.nan)), axis=-1)
        joined = joined.reshape(len(joined), -1)
        lines.append(Each(joined) if any(isinstance(c, Each) for c in corners) else joined[0])
    return lines


def _by_stop_and_shape(corner: Any) -> Any:
    if isinstance(corner, Each):
        return np.asarray(corner.values, float).reshape(len(corner.values), -1)
    return np.asarray(corner, float).reshape(1, -1)
