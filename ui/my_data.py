"""One visitor's upload. It lives in their session alone, under a key that no widget owns."""

from dataclasses import dataclass, field

import streamlit as st

from core.data.dataset import Dataset
from core.data.tables import read_table
from core.errors import InputError
from ui.cache import Cache
from ui.language import tr
from ui.messages import show_error


@dataclass
class MyData:
    name: str = ""
    table: Dataset | None = None
    cache: Cache = field(default_factory=lambda: Cache(megabytes=1024))


def mine() -> MyData:
    return st.session_state.setdefault("my-data", MyData())


def open_file(data: bytes, name: str) -> None:
    st.session_state["my-data"] = MyData(name, read_table(data, name))


def uploader() -> None:
    def receive() -> None:
        if file := st.session_state["upload"]:
            try:
                open_file(file.getvalue(), file.name)
            except InputError as error:
                show_error(error)

    st.file_uploader(tr("Upload a table"), key="upload", on_change=receive)
