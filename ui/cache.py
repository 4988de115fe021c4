"""Bounded memory of results, so that a rerun repeats no work."""

import dataclasses
import hashlib
import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
from cachetools import LRUCache

from ui.language import language

P = ParamSpec("P")
T = TypeVar("T")

_MOST_ENTRIES = 256
_LARGEST_HASHED_ARRAY = 1 << 20


class Cache:
    """Results by function, arguments and language. Nothing in it may be changed afterwards.

    Plain values and small arrays are matched by content. Anything else, such as a table or an
    earlier result, is matched by identity, which costs nothing at any size and cannot confuse
    two tables. An entry holds on to its arguments, so no other object can take their identity.
    """

    def __init__(self, megabytes: int) -> None:
        budget = megabytes << 20
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, tuple[Any, object]] = LRUCache(
            budget,
            # One huge result may take half the budget, so that it is never computed per rerun.
            getsizeof=lambda entry: min(max(_size(entry[0]), budget // _MOST_ENTRIES), budget // 2),
        )

    def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, language.get(), _key(args), _key(kwargs))
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            entry = (function(*args, **kwargs), (args, kwargs))
            with self._lock:
                self._entries[key] = entry
        return entry[0]


def _key(value: object) -> Hashable:
    if isinstance(value, list | tuple):
        return tuple(_key(item) for item in value)
    if isinstance(value, dict):
        return tuple((name, _key(item)) for name, item in value.items())
    if isinstance(value, np.ndarray) and value.nbytes <= _LARGEST_HASHED_ARRAY:
        return value.dtype.str, value.shape, hashlib.blake2b(value.tobytes()).digest()
    try:
        hash(value)
    except TypeError:
        return "object", id(value)
    return type(value), value


def _size(value: object) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index):
        return int(np.sum(value.memory_usage()))
    if hasattr(value, "indptr"):  # a compressed sparse array
        return _size([getattr(value, part) for part in ("data", "indices", "indptr")])
    if isinstance(value, dict):
        return _size(list(value.values()))
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    if dataclasses.is_dataclass(value):
        return sum(_size(getattr(value, field.name)) for field in dataclasses.fields(value))
    return 0


# For samples and settings only. What comes from an upload goes in its visitor's own cache.
SHARED = Cache(megabytes=256)
