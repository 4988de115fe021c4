"""The home page: a card for each lesson, and the way to one's own file."""

import base64
from functools import cache
from itertools import groupby
from pathlib import Path

import streamlit as st

from ui.language import tr
from ui.prose import Prose
from ui.site import Entry, Links, page_at

_STYLE = f"<style>{Path(__file__).with_name('home.css').read_text('utf-8')}</style>"


def show(prose: Prose, links: Links) -> None:
    st.html(_STYLE)
    lessons = [entry for entry in links if entry.lesson]
    with st.container(key="cards"):
        for entry in (entry for entry in lessons if entry.main):
            _card(entry, links, f"card-{entry.path}", entry.prose.title)
    with st.container(key="own-file", border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(prose.sections["own-file"], width="stretch")
        data = page_at(links, "data")
        st.page_link(data, label=tr("Try your own file"), icon=":material/upload_file:")
        st.page_link(page_at(links, "models"), icon=":material/leaderboard:")
    st.header(tr("The whole course, in order"), anchor=False)
    for at, (group, entries) in enumerate(groupby(lessons, key=lambda entry: entry.group)):
        st.subheader(tr(group), anchor=False)
        with st.container(key=f"course-{at}"):
            for entry in entries:
                title = f"{lessons.index(entry) + 1}. {entry.prose.title}"
                _card(entry, links, f"card-in-course-{entry.path}", title)
    with st.expander(tr("Credits"), type="compact"):
        st.markdown(prose.sections["credits"])


def _card(entry: Entry, links: Links, key: str, title: str) -> None:
    with st.container(key=key, border=True, gap="xsmall"):
        st.html(_picture(entry.folder / "card.webp"))
        st.page_link(links[entry], label=f"**{title}**")
        st.caption(entry.prose.question)


@cache
def _picture(path: Path) -> str:
    encoded = base64.b64encode(path.read_bytes()).decode()
    return f'<img alt="" src="data:image/webp;base64,{encoded}">'
