"""One visitor's table. It lives in their session alone, under a key that no widget owns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from core.data.dataset import Dataset
from core.data.preparing.steps import Stage, Step, prepare
from core.data.reading.options import ReadOptions
from core.data.tables import Table, read_table
from core.errors import InputError
from ui import settings
from ui.budget import NO_ROOM, UPLOADS
from ui.cache import Cache
from ui.language import tr
from ui.messages import show_error
from ui.uploads import take_file


@dataclass(frozen=True)
class Source:
    data: bytes
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass
class MyData:
    source: Source | None = None
    read: Table | None = None
    stages: list[Stage] = field(default_factory=list)
    # A file, or options, that could not be read. Kept so that other options can be tried on it,
    # unless there was no room for it.
    refused: tuple[Source | None, InputError] | None = None
    # The prepared table that the last new file took the place of.
    replaced: tuple[Source | None, Table | None, list[Stage]] | None = None
    cache: Cache = field(default_factory=UPLOADS.new_cache)
    predictions: Dataset | None = None  # out of fold, from the last model that was looked into
    version: int = 0  # counts changes, so that widgets can start afresh after each

    @property
    def table(self) -> Dataset | None:
        """The prepared table, which every page uses."""
        return self.stages[-1].outcome.data if self.stages else self.read

    @property
    def steps(self) -> list[Step]:
        return [stage.step for stage in self.stages]

    def open(self, source: Source) -> None:
        """Read a file. The same file with new options keeps its steps; a failure loses nothing."""
        try:
            read = read_table(source.data, source.name, source.options)
            if self.source is not None and source.data is self.source.data:
                stages = prepare(read, self.steps)
                UPLOADS.admit(read, stages)
                self.source, self.read, self.refused = source, read, None
                self.set_stages(stages)
            else:
                self.adopt(source, read, [])
        except InputError as error:
            kept = None if error.template == NO_ROOM else source
            self.refused = kept, InputError(error.template, **error.values)  # no traceback
            self.version += 1

    def adopt(self, source: Source, read: Table, stages: list[Stage]) -> None:
        """Put another table in this one's place. If it had steps, `go_back` returns to it."""
        UPLOADS.admit(source, read, stages)
        self.replaced = (self.source, self.read, self.stages) if self.stages else None
        self.source, self.read, self.refused = source, read, None
        self.set_stages(stages)

    def go_back(self) -> None:
        """Return to the `replaced` table, with its steps."""
        assert self.replaced is not None
        (self.source, self.read, stages), self.replaced = self.replaced, None
        self.set_stages(stages)

    def staged(self, steps: Sequence[Step]) -> list[Stage]:
        """What these steps would make of the table. Nothing changes until `set_stages`."""
        assert self.read is not None
        stages = prepare(self.read, steps, self.stages)
        if len(stages) > len(self.stages):  # a step can always be undone
            UPLOADS.admit(stages)
        return stages

    def set_stages(self, stages: list[Stage]) -> None:
        self.stages, self.cache = stages, UPLOADS.new_cache()
        self.version += 1


def mine() -> MyData:
    if "my-data" not in st.session_state:
        st.session_state["my-data"] = MyData()
    return st.session_state["my-data"]


def open_and_rerun(source: Source) -> None:
    with st.spinner(tr("Reading the file…")):
        before = mine().source
        mine().open(source)
    if not mine().refused and (before is None or before.data is not source.data):
        settings.forget_pages()  # so that each lesson opens on the new table
    st.rerun()


def uploader(label: str) -> None:
    if file := take_file(label, "table"):
        open_and_rerun(Source(*file))


def show_refusal() -> None:
    if refused := mine().refused:
        show_error(refused[1])
