"""The frame around every page: navigation, language, heading and errors."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from core.errors import InputError
from ui import my_data, settings, showing, toolbar
from ui.controls import Controls
from ui.language import LANGUAGES, language, tr
from ui.lesson import MINE, Lesson
from ui.messages import show_error
from ui.reconnection import rerun_on_reconnect
from ui.site import Entry, Links, after

NAME = "ML Playground"
_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'shell.css').read_text('utf-8')}</style>"
_LOGO = (_HERE / "logo.svg").read_text("utf-8")


def run(entries: Sequence[Entry]) -> None:
    """Show the page that the URL names."""
    settings.begin_run()
    rerun_on_reconnect()
    _choose_language()
    links: Links = {}
    groups: dict[str, list[st.Page]] = {}
    for entry in entries:
        # No icon: the browser would fetch it from Google, as the tab's picture.
        links[entry] = st.Page(
            partial(_show, entry, links),
            title=entry.prose.title if entry.path else tr("Home"),
            url_path=entry.path or "home",
            default=not entry.path,
        )
        groups.setdefault(tr(entry.group), []).append(links[entry])
    st.navigation(groups, position="top").run()


def apologise(error: Exception) -> bool:
    """What a visitor sees of a fault in the app. The traceback goes to the server's log."""
    st.error(tr("Something went wrong on our side. Your data is safe: try other settings."))
    return True


def _choose_language() -> None:
    """The link's language, else the one this visitor last used, else the browser's."""
    browser = "zh" if (st.context.locale or "").startswith("zh") else "en"
    given = settings.text("lang")
    code = given if given in LANGUAGES else st.session_state.get("language", browser)
    st.session_state["language"] = code
    language.set(code)
    if code != given and (given or code != "en" or browser != "en"):
        settings.write({"lang": code})


def _show(entry: Entry, links: Links) -> None:
    prose = entry.prose
    title = f"{prose.title} · {NAME}" if entry.path else NAME
    st.set_page_config(title, _LOGO, layout="wide", initial_sidebar_state=290)
    st.logo(_LOGO)
    st.html(_STYLE)
    tools = st.container(key="corner")
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(prose.title, anchor=False, width="content")
        st.markdown(prose.question, width="stretch")
        switch = Controls(st.container(key="language", width=120))
        switch.choice("lang", tr("Language"), LANGUAGES, default=language.get(), buttons=True)
    page, table = entry.load(), my_data.mine().table
    settings.enter(entry.path, lambda: {"data": MINE} if table and entry.suits(table) else {})
    shown = showing.begin()
    if entry.lesson:
        Lesson(prose, links).run(page.show, page.EXPERIMENTS)
        _lead_on(after(links, entry), links)
    else:
        try:
            page.show(prose, links)
        except InputError as error:
            show_error(error)
    with tools:
        toolbar.show_tools(entry, shown)


def _lead_on(entry: Entry, links: Links) -> None:
    with st.container(key="next", border=True, horizontal=True, vertical_alignment="center"):
        label = tr("Next: {title}", title=entry.prose.title)
        st.page_link(links[entry], label=f"**{label}**", icon=":material/arrow_forward:")
        st.caption(entry.prose.question, width="stretch")
