"""The home page: a card for each lesson, and the way to one's own file."""

import base64
from functools import cache
from pathlib import Path

import streamlit as st

from ui.language import tr
from ui.prose import Prose
from ui.site import Links, page_at

_STYLE = f"<style>{Path(__file__).with_name('home.css').read_text('utf-8')}</style>"


def show(prose: Prose, links: Links) -> None:
    st.html(_STYLE)
    lessons = [entry for entry in links if entry.lesson]
    with st.container(key="cards"):
        for entry in lessons:
            with st.container(key=f"card-{entry.path}", border=True, gap="xsmall"):
                st.html(_picture(entry.folder / "card.webp"))
                st.page_link(links[entry], label=f"**{entry.prose.title}**")
                st.caption(entry.prose.question)
    with st.container(key="own-file", border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(prose.sections["own-file"], width="stretch")
        data = page_at(links, "data")
        st.page_link(data, label=tr("Try your own file"), icon=":material/upload_file:")
    with st.expander(tr("Credits"), type="compact"):
        st.markdown(prose.sections["credits"])


@cache
def _picture(path: Path) -> str:
    encoded = base64.b64encode(path.read_bytes()).decode()
    return f'<img alt="" src="data:image/webp;base64,{encoded}">'
