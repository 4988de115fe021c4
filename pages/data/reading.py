"""How the file was read, and the visitor's ways to change that."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from core.data.dataset import Kind
from core.data.reading.cells import HEAD_ROWS
from core.data.reading.options import (
    ENCODINGS,
    NO_SEPARATOR,
    SPACES,
    WIDE_SPACES,
    Finding,
    ReadOptions,
)
from core.data.tables import Table
from ui import my_data
from ui.language import language, tr
from ui.messages import marked
from ui.my_data import MyData, Source

_USUAL_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16",
    "gb18030": "GBK (GB 18030)",
    "cp1252": "Windows-1252",
}
_FINDINGS_UNFOLDED = 4


def kind_names() -> dict[Kind, str]:
    return {
        Kind.NUMBER: tr("number"),
        Kind.CATEGORY: tr("category"),
        Kind.DATE: tr("date"),
        Kind.TEXT: tr("text"),
        Kind.IDENTIFIER: tr("identifier"),
    }


def show_options(mine: MyData) -> None:
    """The options of the file that was last tried, with the reader's own choices filled in."""
    source = mine.refused[0] if mine.refused else mine.source
    if source is None:
        return
    table = mine.read if mine.source and source.data is mine.source.data else None
    shown = table.chosen if table and not mine.refused else source.options

    def option(field: str, label: str, choices: Mapping[Any, str]) -> None:
        now = getattr(shown, field)
        choices = {**choices, now: choices.get(now, now or tr("Automatic"))}
        key = f"{field}-{mine.version}-{language.get()}"
        places = list(choices)
        chosen = st.selectbox(label, places, places.index(now), choices.__getitem__, key=key)
        if chosen != now:
            # Row numbers and names belong to one sheet.
            start = ReadOptions() if field == "sheet" else source.options
            _reread(source, replace(start, **{field: chosen}))

    st.subheader(tr("How the file was read"), anchor=False)
    if table and table.sheets:
        option("sheet", tr("Sheet"), {sheet: sheet for sheet in table.sheets})
    else:
        others = {name: name for name in ENCODINGS if name not in _USUAL_ENCODINGS}
        option("encoding", tr("Encoding"), _USUAL_ENCODINGS | others)
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            "|": tr("Pipe"),
            "，": "，",
        }
        separators |= {SPACES: tr("Spaces"), WIDE_SPACES: tr("Two or more spaces")}
        option("separator", tr("Separator"), separators | {NO_SEPARATOR: tr("None: one column")})
    rows = {row: tr("Row {row}", row=row) for row in range(1, HEAD_ROWS + 1)}
    option("header_row", tr("Header"), {0: tr("No header"), **rows})
    option("decimal", tr("Decimal mark"), {".": tr("Point: 1,234.5"), ",": tr("Comma: 1.234,5")})
    if table and Kind.DATE in table.kinds.values():
        orders = {True: tr("Day first: 31/01"), False: tr("Month first: 01/31")}
        option("day_first", tr("Dates"), orders)
    if table and not mine.refused:
        _kind_option(mine, source, table)
    if source.options != ReadOptions() and st.button(tr("Undo these changes"), width="stretch"):
        _reread(source, ReadOptions())


def _kind_option(mine: MyData, source: Source, table: Table) -> None:
    with st.expander(tr("Change a column's kind")):
        name = st.selectbox(tr("Column"), list(table.kinds), key="kind-of")
        names, now = kind_names(), table.kinds[name]
        key = f"kind-{hash(name)}-{mine.version}-{language.get()}"
        kind = st.selectbox(tr("Kind"), names, list(names).index(now), names.__getitem__, key=key)
        if kind != now:
            _reread(source, source.options.with_columns([name], kind=kind))


def show_findings(mine: MyData) -> None:
    assert mine.read is not None
    assert mine.source is not None
    findings, place = mine.read.findings, st.container(gap="xsmall")
    for at, finding in enumerate(findings[:50]):
        if at == _FINDINGS_UNFOLDED:
            more = tr("More notes on this file: {count}", count=len(findings) - at)
            place = st.expander(more, type="compact")
        with place:
            _show_finding(finding, mine.source, key=f"finding-{at}-{mine.version}")


def _show_finding(finding: Finding, source: Source, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(marked(finding.notice), width="stretch")
        if finding.options and st.button(tr(finding.action), key=key):
            _reread(source, finding.options)


def _reread(source: Source, options: ReadOptions) -> None:
    my_data.open_and_rerun(replace(source, options=options))
