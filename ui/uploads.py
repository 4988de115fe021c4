"""Taking a file from the visitor."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError
from ui.budget import UPLOADS
from ui.messages import show_error


def take_file(label: str, key: str, *, megabytes: int | None = None) -> tuple[bytes, str] | None:
    """An uploader that hands over a new file's bytes and name once. Rerun after using them.

    A file for which the server has no room is refused here.
    """
    turn, refusal = st.session_state.get(f"{key}-turn", (0, None))
    file = st.file_uploader(label, key=f"{key}-{turn}", max_upload_size=megabytes)
    if file is None:
        if refusal:
            show_error(refusal)
        return None
    st.session_state[f"{key}-turn"] = turn + 1, None
    try:
        return take_bytes(file), file.name
    except InputError as error:
        st.session_state[f"{key}-turn"] = turn + 1, InputError(error.template, **error.values)
    st.rerun()


def take_bytes(file: UploadedFile) -> bytes:
    """An upload's content, if the budget has room for it."""
    release(file)
    data = file.getvalue()
    UPLOADS.admit(data)
    return data


def release(file: UploadedFile) -> None:
    """Drop Streamlit's own copy of an upload, which it would keep until the visitor leaves."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
