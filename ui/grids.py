"""A table on the page. Its names and cells are shown literally."""

from typing import Any

import pandas as pd
import streamlit as st

from ui import showing


def show_table(frame: pd.DataFrame, **options: Any) -> None:
    """Numbers with all their digits, and dates without a time of day if none has one."""
    formats: dict[str, Any] = {}
    frame = frame.copy(deep=False)
    for name, column in frame.items():
        if column.dtype.kind in "iuf":
            formats[name] = st.column_config.NumberColumn(
                format="%.10g" if column.dtype.kind == "f" else "%d"
            )
        elif column.dtype.kind == "M" and column.dt.normalize().equals(column):
            formats[name] = st.column_config.DateColumn(format="YYYY-MM-DD")
        elif column.dtype == "category":
            frame[name] = column.astype("str")  # or every class would travel with these few rows
    show_grid(frame, column_config=formats, placeholder="?", **options)


def show_grid(frame: pd.DataFrame, **options: Any) -> None:
    """`st.dataframe`, and a download under "Hand out"."""
    showing.current().tables.append(frame)
    st.dataframe(frame, **options)
