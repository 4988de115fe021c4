"""The rows behind a clicked cell."""

import pandas as pd
import streamlit as st

from core.arrays import IntArray
from core.evaluation.predictions import cell_rows
from pages.confusion.sources import Source, Table
from ui import settings
from ui.controls import Controls
from ui.downloads import download_table
from ui.grids import show_grid
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import literal
from ui.player.mount import Pointer

MOST_ROWS, MOST_COLUMNS = 200, 40

Cell = tuple[int, int]  # row and column


class CellRows:
    """For the full matrix, or with `positive` for that class against the rest."""

    def __init__(self, source: Source, positive: int | None = None) -> None:
        self.table, self.positive = source.table, positive
        self.setting = "cell" if positive is None else "outcome"
        two = (tr("Positive"), tr("Negative"))
        self.levels = source.matrix.levels if positive is None else two

    @property
    def chosen(self) -> Cell | None:
        given = settings.numbers(self.setting, 0, len(self.levels) - 1)
        return (int(given[0]), int(given[1])) if self.table and given and len(given) == 2 else None

    def clicked(self, pointer: Pointer) -> dict[str, object]:
        """A second click on a cell lets it go."""
        cell = tuple(min(max(round(at), 0), len(self.levels) - 1) for at in (pointer.y, pointer.x))
        return {self.setting: None if cell == self.chosen else cell}

    def show(self, lesson: Lesson) -> None:
        table, cell = self.table, self.chosen
        if not table or not cell:
            return
        rows = lesson.cached(cell_rows, table.found, *cell, positive=self.positive)
        box = lesson.stage.container(border=True)
        actual, predicted = (literal(self.levels[at]) for at in cell)
        box.markdown(
            tr(
                "Rows with actual {actual} and predicted {predicted}: {count:,}",
                actual=actual,
                predicted=predicted,
                count=len(rows),
            )
        )
        if len(rows):
            listed = _listed(table, rows[:MOST_ROWS])
            with box:
                show_grid(listed.iloc[:, :MOST_COLUMNS], hide_index=True)
            if len(rows) > MOST_ROWS or listed.shape[1] > MOST_COLUMNS:
                limits = {"rows": MOST_ROWS, "columns": MOST_COLUMNS}
                box.caption(
                    tr(
                        "The list stops at {rows} rows and {columns} columns. The download has "
                        "them all.",
                        **limits,
                    )
                )
        with box.container(horizontal=True):
            if len(rows):
                download_table(tr("Download these rows"), "rows.csv", lambda: _listed(table, rows))
            Controls(st.container(width=150)).button(tr("Close the list"), {self.setting: None})


def _listed(table: Table, rows: IntArray) -> pd.DataFrame:
    """The rows, numbered from 1, with the two class columns first."""
    first = [table.actual, table.predicted]
    names = [*first, *(name for name in table.data.frame.columns if name not in first)]
    number = "#"
    while number in names:
        number += "#"
    return table.data.frame.iloc[rows].assign(**{number: rows + 1})[[number, *names]]
