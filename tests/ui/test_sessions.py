import tomllib
from unittest.mock import Mock

from streamlit.runtime.session_manager import SessionInfo

from scripts.browser import ROOT
from ui import sessions
from ui.budget import ACCOUNT


def left(absent, name, **state):
    session = Mock(id=name, session_state=state)
    absent.save(SessionInfo(None, session))
    return session


def test_reloads_do_not_push_out_a_sleeping_visitors_table():
    absent = sessions.Absent(900)
    sleeper = left(absent, "sleeper", **{ACCOUNT: object()})
    reloads = [left(absent, str(n)) for n in range(sessions.MOST_ABSENT + 5)]
    assert absent.get("sleeper").session is sleeper
    assert len(absent.list()) == sessions.MOST_ABSENT
    assert [session.shutdown.called for session in reloads[:7]] == [True] * 6 + [False]


def test_a_session_outlasts_ten_minutes_and_is_then_emptied(monkeypatch):
    clock = Mock(monotonic=Mock(return_value=0))
    monkeypatch.setattr(sessions, "time", clock)
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    absent = sessions.Absent(config["server"]["disconnectedSessionTTL"])
    session = left(absent, "sleeper", table="mine")
    for minutes, state in [(11, {"table": "mine"}), (16, {})]:
        clock.monotonic.return_value = 60 * minutes
        absent.end_expired()
        assert session.session_state == state
        assert (absent.get("sleeper") is None) == session.shutdown.called == (not state)
