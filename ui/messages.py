"""Showing errors and notices, with a visitor's own words kept literal."""

import re
from collections.abc import Iterable

import streamlit as st

from core.errors import InputError, Notice
from ui.language import tr


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Only a code span stops links, emoji and maths too.

    >>> literal("![a](b) `x`")
    '`` ![a](b) `x` ``'
    """
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def as_markdown(message: InputError | Notice) -> str:
    values = {k: literal(v) if isinstance(v, str) else v for k, v in message.values.items()}
    return tr(message.template, **values)


def marked(notice: Notice) -> str:
    """As a line of a list, with its level's icon."""
    icon = ":orange[:material/warning:]" if notice.level == "warning" else ":gray[:material/info:]"
    return f"{icon} {as_markdown(notice)}"


def show_error(error: InputError) -> None:
    st.error(as_markdown(error), icon=":material/error:")


def show_notices(notices: Iterable[Notice]) -> None:
    for level, text in dict.fromkeys((n.level, as_markdown(n)) for n in notices):
        if level == "warning":
            st.warning(text, icon=":material/warning:")
        else:
            st.caption(f":material/info: {text}")
