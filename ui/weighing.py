"""How much memory objects hold, with everything that they refer to."""

import gc
import sys
from types import FrameType, FunctionType, ModuleType

import numpy as np
import pyarrow as pa


class Unweighed:
    """What such an object holds is accounted for in another way."""


# Code leads on to the whole program.
_LEFT_OUT = (Unweighed, type, ModuleType, FunctionType, FrameType)
_PLAIN = (str, bytes, list, tuple, dict, set)


def weigh(value: object, *, beside: object = None) -> int:
    """The bytes that `value` holds and `beside` does not. What is shared counts once.

    It is safe while other threads change the objects.

    >>> numbers = np.zeros(1_000_000)
    >>> weigh([numbers, numbers[:10]]) // 10**6, weigh(numbers[::2], beside=numbers)
    (8, 0)
    """
    seen: dict[int, object] = {}
    _walk(beside, seen)
    return _walk(value, seen)


def _walk(start: object, seen: dict[int, object]) -> int:
    total, waiting = 0, [start]
    while waiting:
        value = waiting.pop()
        if id(value) in seen or isinstance(value, _LEFT_OUT):
            continue
        seen[id(value)] = value
        if isinstance(value, np.ndarray):
            if isinstance(value.base, np.ndarray):
                waiting.append(value.base)
            else:
                total += value.nbytes + _cells(value)
        elif isinstance(value, pa.Array | pa.ChunkedArray):
            total += value.get_total_buffer_size()
        elif type(value).__module__ == "sklearn.tree._tree":  # its nodes are hidden in C
            waiting.append(value.__getstate__())
        else:
            total += (
                sys.getsizeof(value) if isinstance(value, _PLAIN) else type(value).__basicsize__
            )
            waiting += gc.get_referents(value)
    return total


def _cells(array: np.ndarray) -> int:
    """The objects in an array, estimated from about a hundred of them."""
    if array.dtype != object or not array.size:
        return 0
    some = array.flat[:: max(array.size // 100, 1)]
    return sum(map(sys.getsizeof, some)) * array.size // len(some)
