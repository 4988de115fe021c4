"""One visitor's picture. It lives in their session alone, under a key that no widget owns."""

from dataclasses import dataclass

import streamlit as st

from core.decomposition.svd_pictures import MOST_MEGABYTES, MOST_PIXELS, read_picture
from core.decomposition.svd_table import Matrix
from core.errors import InputError
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import show_error
from ui.uploads import take_file


@dataclass
class _Kept:
    picture: Matrix | None = None
    refusal: InputError | None = None  # of the latest upload, which then replaces nothing

    def receive(self, data: bytes) -> None:
        try:
            self.picture, self.refusal = read_picture(data), None
        except InputError as error:
            self.refusal = InputError(error.template, **error.values)  # no traceback, so no bytes

    def forget(self) -> None:
        self.picture = self.refusal = None


def my_picture(lesson: Lesson) -> Matrix | None:
    """The picture so far, with the widgets that replace and remove it."""
    lesson.keep_private()
    kept: _Kept = st.session_state.setdefault("my-picture", _Kept())
    with lesson.side.place if kept.picture else lesson.stage:
        if kept.picture:
            st.button(tr("Forget my picture"), icon=":material/close:", on_click=kept.forget)
        else:
            st.info(tr("Upload a picture. It stays in this server's memory, for you alone."))
        label = tr(
            "PNG or JPEG, up to {pixels:,} pixels and {size} MB",
            pixels=MOST_PIXELS,
            size=MOST_MEGABYTES,
        )
        if file := take_file(label, "picture", megabytes=MOST_MEGABYTES):
            kept.receive(file[0])
            st.rerun()
        if kept.refusal:
            show_error(kept.refusal)
    return kept.picture
