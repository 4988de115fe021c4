"""Bounded memory of results, so that a rerun repeats no work."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from ui.language import language
from ui.weighing import Unweighed, weigh

P = ParamSpec("P")
T = TypeVar("T")

_ENTRY_BYTES = 1 << 15  # for its key and small arguments; it also bounds their number
_LARGEST_HASHED_ARRAY = 1 << 20


class _Entry(NamedTuple):
    result: Any
    arguments: object
    size: int


class Cache(Unweighed):
    """Results by function, arguments and language. Nothing in it may be changed afterwards.

    Plain values and small arrays are matched by content. Anything else, such as a table or an
    earlier result, is matched by identity, which costs nothing at any size and cannot confuse
    two tables. An entry holds on to its arguments, so no other object can take their identity.
    """

    def __init__(self, megabytes: int, *, on_growth: Callable[[], None] = lambda: None) -> None:
        self._budget, self._on_growth = megabytes << 20, on_growth
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, _Entry] = LRUCache(self._budget, lambda e: e.size)
        self._turns: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, language.get(), _key(args), _key(kwargs))
        with self._lock:
            turn = self._turns.setdefault(key, threading.Lock())
        with turn:  # when a class opens one view together, the first computes it for all
            with self._lock:
                if entry := self._entries.get(key):
                    return entry.result
            result = function(*args, **kwargs)
            # One huge result may take half the budget, so that it is never computed per rerun.
            size = min(weigh(result, beside=(args, kwargs)) + _ENTRY_BYTES, self._budget // 2)
            with self._lock:
                self._entries[key] = _Entry(result, (args, kwargs), size)
        self._on_growth()
        return result

    @property
    def size(self) -> float:
        """In bytes."""
        return self._entries.currsize

    def drop_oldest(self) -> None:
        with self._lock:
            if self._entries:
                self._entries.popitem()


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


# For samples and settings only. What comes from an upload goes in its visitor's own cache.
SHARED = Cache(megabytes=256)
