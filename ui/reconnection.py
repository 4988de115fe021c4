"""Keeps a page true to its session after the connection was lost."""

import streamlit as st


@st.fragment(run_every=24 * 60 * 60)
def rerun_on_reconnect() -> None:
    """Call this on every run. It shows nothing.

    A browser that reconnects may get a new session, on another replica or after a restart. It
    would go on showing the old one, whose file is gone and whose downloads fail. Streamlit
    reruns a page on reconnecting only if the page has a timed fragment, such as this one.
    """
