"""Buttons that hand a table to the visitor."""

from collections.abc import Callable
from contextvars import copy_context

import pandas as pd
import streamlit as st

from core.data.export import to_csv


def download_table(label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
    """Offer `make()` as the CSV file `name`. It is made on the click, in the visitor's language."""
    context = copy_context()
    st.download_button(
        label,
        lambda: to_csv(context.copy().run(make)),
        file_name=name,
        mime="text/csv",
        icon=":material/download:",
        on_click="ignore",
    )
