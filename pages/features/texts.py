"""The controls that say which documents to use, and what to look for in them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.data.dataset import Dataset
from core.features import documents
from core.features.words import Bag
from ui import settings
from ui.language import language, tr
from ui.lesson import Lesson

_MOST_TYPED = 20_000  # characters
_OF_DOCUMENTS = ("doc", "word")


def choose(lesson: Lesson, table: Dataset | None) -> tuple[Bag, str]:
    """The documents' bag of words, and a query to start from."""
    side, resets = lesson.side, [*_OF_DOCUMENTS, "lines", "query"]
    if table:
        among, names = lesson.cached(documents.text_columns, table), list(table.frame.columns)
        name = side.pick(
            "text", tr("Column of text"), names, among=among, default=among[0], resets=resets
        )
        bag, query = lesson.cached(documents.count_column, table, name), None
    else:
        examples = {"en": tr("English"), "zh": tr("Chinese")}
        label, code = tr("Example documents"), language.get()
        code = side.choice("example", label, examples, default=code, buttons=True, resets=resets)
        example = documents.EXAMPLES[code]
        box = partial(side.place.text_area, tr("Documents to edit, one on each line"), height=170)
        lines = _typed(lesson, "lines", box, example.lines, resets=_OF_DOCUMENTS)
        bag = lesson.cached(documents.count_lines, lines)
        query = example.query if lines == example.lines else None
    lesson.report(bag.notices)
    return bag, query or lesson.cached(documents.opening_words, bag)


def ask(lesson: Lesson, example: str) -> str:
    return _typed(lesson, "query", partial(lesson.side.place.text_input, tr("Your query")), example)


def _typed(
    lesson: Lesson, setting: str, box: Callable[..., Any], default: str, resets: Sequence[str] = ()
) -> str:
    """What the visitor typed stays in their session. The setting says only that they did."""
    key, kept = f"{setting}-box", f"{setting}-typed"
    value = st.session_state.get(kept, default) if settings.text(setting) else default
    if st.session_state.get(key) != value:
        st.session_state[key] = value

    def report() -> None:
        st.session_state[kept] = st.session_state[key][:_MOST_TYPED]
        settings.change({**dict.fromkeys(resets), setting: "typed"})

    box(key=key, on_change=report, max_chars=_MOST_TYPED)
    if value != default:
        lesson.keep_private()
    return value
