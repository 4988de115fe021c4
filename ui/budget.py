"""One memory budget for all visitors' uploads, and for everything that is made from them.

What a visitor keeps is never taken away: past three quarters of the budget, anything new is
refused. Their cached results have the rest of it, and give way, as they can be computed again.
"""

import os
import threading
from dataclasses import dataclass
from weakref import WeakSet

import streamlit as st
from streamlit.runtime.state import SessionState, get_session_state

from core.errors import InputError, phrase
from ui.cache import Cache
from ui.weighing import Unweighed, weigh

SETTING = "ML_PLAYGROUND_UPLOAD_MEGABYTES"
ACCOUNT = "account"  # the key in a session that holds something of the visitor's own
NO_ROOM = phrase(
    "The server had no room for this: it needs {needed:,.1f} MB, and {free:,.1f} MB of the memory "
    "for uploads was free. Nothing that is open was lost. Try a smaller file, or try again after "
    "other visitors have left."
)
_KEPT_SHARE = 0.75


def _megabytes() -> int:
    given = os.environ.get(SETTING, "2048")
    if not given.isdecimal() or int(given) < 1:
        raise SystemExit(f"{SETTING} must be a whole number of megabytes from 1 up, not {given!r}.")
    return int(given)


@dataclass(eq=False)
class _Account(Unweighed):
    state: SessionState
    arriving: object = None  # admitted, and perhaps not yet in `state`


class Budget:
    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self._lock = threading.RLock()
        self._accounts: WeakSet[_Account] = WeakSet()
        self._caches: WeakSet[Cache] = WeakSet()
        self._kept = 0  # bytes, when last weighed

    def enrol(self) -> _Account:
        """From now on, all that this visitor's session holds counts."""
        account = st.session_state.setdefault(ACCOUNT, _Account(get_session_state()._state))
        with self._lock:
            self._accounts.add(account)
        return account

    def admit(self, *new: object) -> None:
        """Make room for this visitor to keep `new`, or raise the reason why there is none."""
        account = self.enrol()
        with self._lock:
            account.arriving = None
            kept = self._holdings()
            self._kept, needed = weigh(kept), weigh(new, beside=kept)
            free = max(_KEPT_SHARE * (self.megabytes << 20) - self._kept, 0)
            if needed > free:
                raise InputError(NO_ROOM, needed=max(needed / 2**20, 0.1), free=free / 2**20)
            account.arriving = new
            self._kept += needed
            self.trim()

    def review(self) -> None:
        """Weigh again: visitors leave, and fitted models grow, without asking."""
        with self._lock:
            for account in self._accounts:
                account.arriving = None
            self._kept = weigh(self._holdings())
            self.trim()

    def new_cache(self) -> Cache:
        """A cache for one visitor, within the budget."""
        cache = Cache(self.megabytes, on_growth=self.trim)
        with self._lock:
            self._caches.add(cache)
        return cache

    def trim(self) -> None:
        """Drop the oldest results of the largest caches, until all of them fit."""
        total = self.megabytes << 20
        with self._lock:
            caches, room = list(self._caches), max(total - self._kept, (1 - _KEPT_SHARE) * total)
            while sum(cache.size for cache in caches) > room:
                max(caches, key=lambda cache: cache.size).drop_oldest()

    def _holdings(self) -> list[object]:
        return [
            (account.arriving, account.state._old_state, account.state._new_session_state)
            for account in self._accounts
        ]


UPLOADS = Budget(_megabytes())
