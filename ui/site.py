"""The pages of the app as entries, and the loading of their code."""

import importlib
import threading
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import streamlit as st

from core.data.dataset import Dataset
from core.errors import InputError
from ui.language import ROOT, language
from ui.prose import Prose, read_prose

# Libraries such as SciPy fail when two threads import them at once.
_IMPORTING = threading.Lock()


@dataclass(frozen=True)
class Entry:
    path: str  # in the URL; empty for the home page
    group: str
    lesson: bool = True
    main: bool = False  # one of the lessons that the home page opens with
    tool: bool = False  # no lesson, but like one it works on a sample or on "My data"
    card_panel: int = 0  # which panel of its first scene `make pictures` puts on the home page

    @property
    def folder(self) -> Path:
        return ROOT / "pages" / (self.path.replace("-", "_") or "home")

    @property
    def prose(self) -> Prose:
        return read_prose(self.folder, language.get())

    def load(self) -> ModuleType:
        """The page's `page.py`. It is imported on first use, so no page waits for another."""
        with _IMPORTING:
            return importlib.import_module(f"pages.{self.folder.name}.page")

    def suits(self, table: Dataset) -> bool:
        """Whether this page works on a table, and finds the columns that it needs in this one."""
        if not (self.lesson or self.tool):
            return False
        try:
            self.load().require_columns(table)
        except InputError:
            return False
        return True


# The visitor's navigation, in order: what `st.page_link` needs for each entry.
Links = dict[Entry, st.Page]


def after(links: Links, entry: Entry) -> Entry:
    """The course's next lesson. The last one leads to the tool."""
    course = [each for each in links if each.lesson] + [each for each in links if each.tool]
    return course[course.index(entry) + 1]


def page_at(links: Links, path: str) -> st.Page:
    return next(page for entry, page in links.items() if entry.path == path)
