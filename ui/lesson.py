"""The anatomy that every lesson shares, and the handle that a lesson's `show` works with."""

import time
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, ParamSpec, TypeVar

import pandas as pd
import streamlit as st

from core.data.dataset import Dataset
from core.data.samples import SAMPLES, load_sample
from core.errors import InputError, Notice
from ui import my_data, settings, showing
from ui.cache import SHARED
from ui.controls import Controls
from ui.downloads import download_table
from ui.language import tr
from ui.messages import literal, show_error, show_notices
from ui.player import mount
from ui.player.scene import Scene
from ui.prose import Prose
from ui.site import Links, page_at

P = ParamSpec("P")
T = TypeVar("T")

MINE, PREDICTED = "mine", "predicted"
_TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0)"


class _AwaitingFileError(Exception):
    """The lesson has asked for the visitor's file, and has nothing more to show."""


class Lesson:
    """`side` and `more` hold the controls; `stage` holds the scene and whatever goes with it."""

    def __init__(self, prose: Prose, links: Links) -> None:
        self.prose = prose
        self._links = links
        self.side = Controls(st.sidebar.container())
        self._folded = st.sidebar.container()
        self._answer = st.container(key="answer")
        self.stage = st.container()
        self._cache = SHARED
        self._notices: list[Notice] = []

    def run(
        self, show: Callable[["Lesson"], None], experiments: Mapping[str, Mapping[str, object]]
    ) -> None:
        try:
            show(self)
        except InputError as error:
            with self.stage:
                show_error(error)
        except _AwaitingFileError:
            pass
        with self.stage:
            show_notices(self._notices)
        showing.current().notes += [tr(n.template, **n.values) for n in self._notices]
        if experiments:
            self._show_experiments(experiments)
            self._show_answer(experiments)
        with st.container(key="how"):
            st.header(tr("How it works"), anchor=False)
            st.markdown(self.prose.sections["how"], anchors=False)

    @cached_property
    def more(self) -> Controls:
        """Where the rare controls fold away."""
        return Controls(self._folded.expander(tr("More settings")))

    def data(
        self, made: Mapping[str, str], tables: Sequence[str] = (), *, predictions: bool = False
    ) -> str | Dataset:
        """The id of one of the lesson's own `made` samples, a built-in table, or "My data".

        With `predictions`, those of the visitor's model comparison are on offer too.
        """
        options = {**made, **{name: tr(SAMPLES[name].title) for name in tables}}
        predicted = my_data.mine().predictions if predictions else None
        if predicted:
            options[PREDICTED] = tr("My models' predictions")
        options[MINE] = tr("My data")
        chosen = self.side.choice("data", tr("Data"), options, resets=None)
        if chosen in made:
            return chosen
        if predicted and chosen == PREDICTED:
            self.keep_private()
            self.side.place.caption(
                tr("Each row's prediction comes from a model that never saw it.")
            )
            self._hold_columns(predicted, chosen)
            return predicted
        if chosen != MINE:
            self.credit(tr(SAMPLES[chosen].credit))
            return load_sample(chosen)
        self.keep_private()
        return self._my_table()

    def _my_table(self) -> Dataset:
        mine, data_page = my_data.mine(), self.page("data")
        if mine.read is None or mine.table is None:
            with self.stage:
                st.info(tr("This view uses your own table. Choose its file to see the lesson."))
                my_data.uploader(tr("Upload a table"))
                my_data.show_refusal()
                st.page_link(data_page, label=tr("Paste cells, or change how the file is read"))
            raise _AwaitingFileError
        about = tr(
            "{name}, rows: {rows:,}", name=literal(mine.read.name), rows=len(mine.table.frame)
        )
        self.side.place.caption(about)
        doubts = [found.notice for found in mine.read.findings if found.notice.level == "warning"]
        self.report(doubts[:3])
        if count := len(doubts) + sum(stage.error is not None for stage in mine.stages):
            label = tr("To check in this table: {count}", count=count)
            self.side.place.page_link(data_page, label=label, icon=":material/warning:")
        self._hold_columns(mine.table, MINE)
        return mine.table

    def _hold_columns(self, table: Dataset, data: str) -> None:
        """Settings name columns by place, so they hold only while the columns stay the same."""
        layout = format(zlib.crc32("\n".join(table.kinds).encode()), "x")
        if settings.text("table") not in (None, layout):
            settings.write({"data": data, "view": settings.text("view")}, reset=True)
            self.report([Notice("The table's columns have changed, so the settings start afresh.")])
        settings.pin("table", layout)

    def credit(self, text: str) -> None:
        """Say who made the data: in the sidebar, and in a handout."""
        self.side.place.caption(text)
        showing.current().notes.append(text)

    def page(self, path: str) -> st.Page:
        """The page at `path`, for `st.page_link`."""
        return page_at(self._links, path)

    def keep_private(self) -> None:
        """From here on the lesson works on something of the visitor's: share no result."""
        self._cache, showing.current().private = my_data.mine().cache, True

    def tabs(self, views: Mapping[str, str]) -> str:
        """The id of the open view. Its tab becomes the stage."""
        view, self.stage = Controls(self.stage).tabs("view", views)
        return view

    def open_view(self, views: Mapping[str, tuple[str, T]]) -> tuple[str, T]:
        """`tabs` for views that each have a label and a function: the open id, and its function."""
        view = self.tabs({name: label for name, (label, _) in views.items()})
        return view, views[view][1]

    def cached(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a pure, module-level function, or recall its result."""
        return self._cache(function, *args, **kwargs)

    def waiting(self, text: str, *, slow: bool) -> AbstractContextManager[object]:
        """A spinner around work that is `slow` enough to need one. It would cost the rest time."""
        return self.stage.spinner(text) if slow else nullcontext()

    def report(self, notices: Iterable[Notice]) -> None:
        """Show these under the scene."""
        self._notices.extend(notices)

    def play(
        self,
        build: Callable[..., Scene],
        *args: object,
        on_pointer: mount.PointerHandler | None = None,
        **kwargs: Any,
    ) -> float | None:
        """Show the scene `build(*args, **kwargs)`, and return where its sweep stands."""
        with self.stage:
            return mount.play(self._cache, build, *args, on_pointer=on_pointer, **kwargs)

    def download(self, label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
        with self.stage:
            download_table(label, name, make)

    def _show_experiments(self, experiments: Mapping[str, Mapping[str, object]]) -> None:
        st.header(tr("Try this"), anchor=False)
        names = list(experiments)
        across = 2 if len(names) == 4 else 3
        for start in range(0, len(names), across):
            row = names[start : start + across]
            for name, card in zip(row, st.columns(len(row), border=True), strict=True):
                text = self.prose.experiments[name]
                card.markdown(text.question)
                card.button(
                    tr("I have a guess: show me"),
                    key=f"try-{name}",
                    icon=":material/science:",
                    on_click=_try,
                    args=(name, experiments[name]),
                )

    def _show_answer(self, experiments: Mapping[str, object]) -> None:
        if (tried := settings.text("try") or "") in experiments:
            text = self.prose.experiments[tried]
            box = self._answer.container(horizontal=True, wrap=False, vertical_alignment="center")
            box.success(f"{text.question} {text.answer}")
            box.button(
                tr("Close"), type="tertiary", on_click=settings.change, args=({"try": None},)
            )
        if st.session_state.pop("just-tried", False):
            # The time makes each script a new one, which the browser runs.
            st.html(
                f"<script>/* {time.time()} */ {_TO_THE_TOP}</script>", unsafe_allow_javascript=True
            )


def _try(name: str, changes: Mapping[str, object]) -> None:
    settings.change({**changes, "try": name}, reset=True)
    st.session_state["just-tried"] = True
