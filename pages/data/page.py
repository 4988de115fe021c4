"""The visitor's own table: open it, understand it, prepare it."""

import streamlit as st

from core.data import samples
from core.data.dataset import Dataset
from pages.data import overview, reading, relations, steps
from ui import my_data, showing
from ui.controls import Controls
from ui.downloads import download_table
from ui.language import tr
from ui.lesson import MINE
from ui.messages import literal
from ui.my_data import MyData, Source
from ui.prose import Prose
from ui.site import Entry, Links


def show(prose: Prose, links: Links) -> None:
    mine = my_data.mine()
    table = mine.table
    with st.sidebar if table else st.container():
        my_data.uploader(tr("Open another file") if table else tr("Upload a table"))
        _other_sources(with_example=table is None)
    with st.sidebar:
        reading.show_options(mine)
    with st.container():
        my_data.show_refusal()
        if mine.refused and table and st.button(tr("Keep the table that is open")):
            mine.refused = None
            mine.version += 1
            st.rerun()
        if mine.replaced and not mine.refused:
            label = tr("Go back to the previous table and its steps")
            st.button(label, icon=":material/undo:", type="tertiary", on_click=mine.go_back)
    if table is None:
        st.markdown(prose.sections["welcome"])
        return

    showing.current().private = True
    _summary(mine, table, links)
    views = {
        "preview": tr("Preview"),
        "columns": tr("Columns"),
        "relations": tr("Relations"),
        "prepare": tr("Prepare"),
    }
    view, body = Controls(st.container()).tabs("view", views)
    with body:
        if view == "preview":
            reading.show_findings(mine)
            overview.show_preview(table)
        elif view == "columns":
            overview.show_columns(mine, table)
        elif view == "relations":
            relations.show(mine, table)
        else:
            steps.show(mine, table)
            st.caption(prose.sections["preparing"])


def _other_sources(*, with_example: bool) -> None:
    with st.container(horizontal=True):
        with st.popover(tr("Paste cells"), icon=":material/content_paste:"):
            form = st.form(f"paste-{my_data.mine().version}", border=False, width=420)
            text = form.text_area(tr("Cells copied from a spreadsheet"), height=180)
            pasted = form.form_submit_button(tr("Read these cells"))
        example = with_example and st.button(tr("Use the penguins as an example"))
    if pasted:
        my_data.open_and_rerun(Source(text.encode(), "pasted.txt"))
    if example:
        my_data.open_and_rerun(Source(samples.PENGUINS.read_bytes(), samples.PENGUINS.name))


def _summary(mine: MyData, table: Dataset, links: Links) -> None:
    assert mine.read is not None
    rows, width = table.frame.shape
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            tr(
                "{name} · rows: **{rows:,}** · columns: **{width:,}** · steps: **{steps}**",
                name=literal(mine.read.name),
                rows=rows,
                width=width,
                steps=len(mine.stages),
            ),
            width="stretch",
        )
        download_table(tr("Download as CSV"), "prepared.csv", lambda: table.frame)
    suited = [entry for entry in links if mine.cache(Entry.suits, entry, table)]
    with st.container(key="suited", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not suited:
            st.caption(
                tr("No lesson suits this table yet: they need numbers or classes that vary.")
            )
            return
        st.markdown(tr("See it in:"))
        for entry in suited:
            st.page_link(links[entry], query_params={"data": MINE})
