"""What the page has shown in this run: for its link, its handout and its downloads."""

from contextvars import ContextVar
from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Showing:
    scenes: list[tuple[str, int]] = field(default_factory=list)  # JSON, and the stop on screen
    tables: list[pd.DataFrame] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # credits and notices, as plain text
    private: bool = False  # some of it comes from what the visitor uploaded or typed


_CURRENT: ContextVar[Showing] = ContextVar("showing")


def begin() -> Showing:
    _CURRENT.set(Showing())
    return current()


def current() -> Showing:
    """Outside a page's run, what is shown is not kept."""
    return _CURRENT.get(Showing())
