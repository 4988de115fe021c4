"""The sessions of visitors who have lost their connection, or have left: the two look alike.

Streamlit's own store keeps 128, so that a class's reloads push out a sleeping laptop's table. And
it frees an expired one only when the next visitor disconnects.
"""

import asyncio
import gc
import itertools
import time
from collections.abc import Iterator
from contextlib import contextmanager

from streamlit import config
from streamlit.runtime import Runtime
from streamlit.runtime.session_manager import SessionInfo, SessionStorage
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from ui.budget import ACCOUNT, UPLOADS

MOST_ABSENT = 200  # each holds three file descriptors, of which a process may have only 1,024
_SWEEP_SECONDS = 10
_CROWD = 10  # connected visitors


class Absent(SessionStorage):
    """Used on the server's event loop only."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._sessions: dict[str, tuple[SessionInfo, float]] = {}  # with its end; the oldest first

    def get(self, session_id: str) -> SessionInfo | None:
        return self._sessions[session_id][0] if session_id in self._sessions else None

    def save(self, session_info: SessionInfo) -> None:
        self._sessions[session_info.session.id] = session_info, time.monotonic() + self.seconds
        if len(self._sessions) > MOST_ABSENT:
            # A visitor with nothing of their own loses nothing: their view is in their URL.
            self._end(min(self.list(), key=lambda info: ACCOUNT in info.session.session_state))

    def delete(self, session_id: str) -> None:
        self._sessions.pop(session_id, None)

    def list(self) -> list[SessionInfo]:
        return [info for info, _ in self._sessions.values()]

    def end_expired(self) -> int:
        """How many have ended."""
        expired = [info for info, end in self._sessions.values() if end <= time.monotonic()]
        for info in expired:
            self._end(info)
        return len(expired)

    def _end(self, info: SessionInfo) -> None:
        self.delete(info.session.id)
        info.session.shutdown()
        info.session.session_state.clear()  # now, whatever may still refer to the session


def is_crowded() -> bool:
    """Whether a class is connected, so that its pages need a core to themselves."""
    manager = getattr(Runtime.instance(), "_session_mgr", None) if Runtime.exists() else None
    return isinstance(manager, WebsocketSessionManager) and manager.num_active_sessions() >= _CROWD


@contextmanager
def keeping() -> Iterator[None]:
    """Put `Absent` in the place of Streamlit's store, and sweep it while the server runs."""
    absent = Absent(config.get_option("server.disconnectedSessionTTL"))
    manager = Runtime.instance()._session_mgr
    assert isinstance(manager, WebsocketSessionManager)
    manager._session_storage = absent
    # A collection after each run costs more the more visitors there are. The sweep does it.
    config.set_option("runner.postScriptGC", False)

    async def sweep() -> None:
        for second in itertools.count(1):
            await asyncio.sleep(1)
            if absent.end_expired() or second % _SWEEP_SECONDS == 0:
                gc.collect()
                await asyncio.to_thread(UPLOADS.review)

    sweeping = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeping.cancel()
