"""The table's first rows, and a line for each of its columns."""

import numpy as np
import pandas as pd
import streamlit as st

from core.data import profile
from core.data.dataset import Dataset, Kind
from core.data.preparing.rows import DropDuplicates
from core.errors import listed
from pages.data import steps
from pages.data.reading import kind_names
from ui import formats
from ui.grids import show_grid, show_table
from ui.language import tr
from ui.my_data import MyData

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 100


def show_preview(table: Dataset) -> None:
    part = table.frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    show_table(part.set_axis(part.index + 1), height=420 if len(part) > 11 else "auto")
    if part.shape != table.frame.shape:
        rows, width = part.shape
        st.caption(tr("The first {rows} rows and {width} columns.", rows=rows, width=width))


def show_columns(mine: MyData, table: Dataset) -> None:
    with st.spinner(tr("Looking at every row…")):
        lines = mine.cache(_lines, table)
        repeats = int(mine.cache(profile.duplicate_rows, table.frame).sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        if not repeats:
            st.markdown(tr("No row repeats another."))
        else:
            st.markdown(tr("Rows that repeat an earlier row: **{count:,}**.", count=repeats))
            if st.button(tr("Drop them")):
                steps.add(mine, DropDuplicates())
    name, kind, shape, missing, values = lines.columns
    show_grid(
        lines,
        hide_index=True,
        height=460 if len(lines) > 12 else "auto",
        column_config={
            name: st.column_config.TextColumn(width=170),
            kind: st.column_config.TextColumn(width=80),
            shape: st.column_config.BarChartColumn(y_min=0, width=150),
            missing: st.column_config.ProgressColumn(format="percent", width=140, color="orange"),
            values: st.column_config.TextColumn(width=330),
        },
    )


def _lines(table: Dataset) -> pd.DataFrame:
    kinds = kind_names()
    return pd.DataFrame(
        [
            (column.name, kinds[column.kind], column.bars.tolist(), column.missing, _range(column))
            for column in profile.profile_columns(table)
        ],
        columns=[tr("Column"), tr("Kind"), tr("Histogram"), tr("Missing"), tr("Range or values")],
    )


def _range(column: profile.Profile) -> str:
    if column.different:
        commonest = listed(column.commonest)
        return tr("{count:,} different: {values}", count=column.different, values=commonest)
    if column.low is None or column.high is None:
        return tr("no values")
    if column.kind is Kind.DATE:
        low, high = (str(np.datetime64(int(day // 1), "D")) for day in (column.low, column.high))
    else:
        low, high = (formats.exact(float(f"{end:.10g}")) for end in (column.low, column.high))
    return tr("{low} to {high}", low=low, high=high)
