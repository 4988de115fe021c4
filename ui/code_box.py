"""The fold under a scene that shows its code. While it is closed, nothing is worked out."""

import inspect
from collections.abc import Callable
from textwrap import dedent

import streamlit as st

from core.listings.script import Script
from ui.downloads import download_table
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import show_notices

FOLD = "code-fold"


def show_code(
    lesson: Lesson, *running: Callable[..., object], script: Callable[[], Script] | None = None
) -> None:
    """Offer a `script` for the scene as it stands, and the source of the functions `running` it."""
    fold = lesson.stage.container(key="code").expander(
        tr("Show the code"), key=FOLD, icon=":material/code:", on_change="rerun"
    )
    if not fold.open:
        return
    with fold:
        if script:
            _show_script(script())
        if running:
            st.caption(tr("The app's own source: this is what runs for the view above."))
            st.code("\n\n".join(dedent(inspect.getsource(function)) for function in running))


def _show_script(script: Script) -> None:
    st.caption(tr("This script needs no part of the app. It prints numbers of the view above."))
    if file := script.file:
        label = tr("Download {name}, to put beside the script", name=file.name)
        download_table(label, file.name, file.table)
    show_notices(script.notices)
    st.code(script.text)
