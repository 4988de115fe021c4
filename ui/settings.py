"""A page's settings: text under stable ids, mirrored in the URL so that a link is a view."""

import math
from collections.abc import Callable, Mapping

import streamlit as st

# These describe the visitor's view of the whole app, and survive a reset of one page.
SITE_WIDE = ("lang", "present")

_VALUES, _JUST_CHANGED = "settings", "settings-just-changed"
_PINNED, _BY_PAGE, _PAGE = "settings-pinned", "settings-by-page", "settings-page"


def begin_run() -> None:
    """Adopt the URL, unless a control caused this run.

    The browser sends its URL with every request, and after two quick changes that URL is one
    change behind. So the session knows best after a change, and the URL at any other time:
    on arrival, on another page, and after Back.
    """
    if not st.session_state.pop(_JUST_CHANGED, False):
        st.session_state[_VALUES] = st.query_params.to_dict()
    st.session_state[_PINNED] = {}


def enter(page: str, first_time: Callable[[], Mapping[str, object]]) -> None:
    """On coming from another page by a link that asks for nothing else, resume this one's view."""
    by_page = st.session_state.setdefault(_BY_PAGE, {})
    arrived = st.session_state.get(_PAGE, page) != page
    st.session_state[_PAGE] = page
    if arrived:
        before = by_page.get(page) or first_time()
        if _page_values().items() <= before.items():
            write(before)
    by_page[page] = _page_values()


def forget_pages() -> None:
    st.session_state.pop(_BY_PAGE, None)


def pin(setting: str, value: object) -> None:
    """Have the next change write this too: for what the other settings depend on."""
    st.session_state[_PINNED][setting] = value


def for_link() -> dict[str, str]:
    """The page's own settings, with what they depend on."""
    return {**{k: encode(v) for k, v in st.session_state[_PINNED].items()}, **_page_values()}


def text(setting: str) -> str | None:
    return _values().get(setting)


def number(setting: str, low: float = -math.inf, high: float = math.inf) -> float | None:
    """The setting as a finite number, or None if it is absent, malformed or out of range."""
    parsed = numbers(setting, low, high)
    return parsed[0] if parsed and len(parsed) == 1 else None


def numbers(setting: str, low: float = -math.inf, high: float = math.inf) -> list[float] | None:
    """The setting as a list of finite numbers, or None if absent or if any of them is bad."""
    try:
        parsed = [float(part) for part in _values()[setting].split("_")]
    except (KeyError, ValueError):
        return None
    return parsed if all(math.isfinite(v) and low <= v <= high for v in parsed) else None


def change(changes: Mapping[str, object], *, reset: bool = False) -> None:
    """From a callback: set settings, and drop those given as None. `reset` drops the rest."""
    pinned = {} if reset else st.session_state.get(_PINNED, {})
    write({**pinned, **changes}, reset=reset)
    st.session_state[_JUST_CHANGED] = True


def write(changes: Mapping[str, object], *, reset: bool = False) -> None:
    """Like `change`, but for use while the page runs."""
    kept = {k: v for k, v in _values().items() if not reset or k in SITE_WIDE}
    values = {k: encode(v) for k, v in {**kept, **changes}.items() if v is not None}
    st.session_state[_VALUES] = values
    if values != st.query_params.to_dict():
        st.query_params.from_dict(values)


def encode(value: object) -> str:
    """A value as it stands in the URL. Lists use "_", which needs no escaping there.

    >>> encode([3.0, 0.25]), encode(True)
    ('3_0.25', '1')
    """
    if isinstance(value, list | tuple):
        return "_".join(encode(item) for item in value)
    if isinstance(value, bool):
        return str(int(value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _values() -> dict[str, str]:
    return st.session_state.setdefault(_VALUES, {})


def _page_values() -> dict[str, str]:
    return {k: v for k, v in _values().items() if k not in SITE_WIDE}
