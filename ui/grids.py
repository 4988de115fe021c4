"""A table on the page. Its names and cells are shown literally."""

from typing import Any

import pandas as pd
import streamlit as st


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
    st.dataframe(frame, column_config=formats, placeholder="?", **options)
