"""Taking a file from the visitor."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def take_file(label: str, key: str, *, megabytes: int | None = None) -> tuple[bytes, str] | None:
    """An uploader that hands over a new file's bytes and name once. Rerun after using them."""
    turn = st.session_state.setdefault(f"{key}-turn", 0)
    file = st.file_uploader(label, key=f"{key}-{turn}", max_upload_size=megabytes)
    if file is None:
        return None
    st.session_state[f"{key}-turn"] += 1
    release(file)
    return file.getvalue(), file.name


def release(file: UploadedFile) -> None:
    """Drop Streamlit's own copy of an upload, which it would keep until the visitor leaves."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
