"""The buttons at the top of every page: present this view, share it, and hand it out."""

from contextvars import copy_context
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from ui import settings
from ui.downloads import download_table
from ui.language import language, tr
from ui.player.handout import handout
from ui.showing import Showing
from ui.site import Entry

_PRESENTING = f"<style>{Path(__file__).with_name('present.css').read_text('utf-8')}</style>"


def presenting() -> bool:
    return settings.text("present") == "1"


def show_tools(entry: Entry, showing: Showing) -> None:
    """Call it last: the tools work on what the page has shown."""
    if presenting():
        st.html(_PRESENTING)
        st.button(
            tr("Stop presenting (Esc)"),
            key="leave",
            on_click=settings.change,
            args=({"present": None},),
            type="tertiary",
            icon=":material/close:",
        )
        return
    with st.container(key="tools", horizontal=True, wrap=False, gap=None, width="content"):
        if showing.scenes:
            st.button(
                tr("Present"),
                on_click=settings.change,
                args=({"present": 1},),
                type="tertiary",
                icon=":material/present_to_all:",
            )
        share = st.button(tr("Share"), type="tertiary", icon=":material/qr_code_2:")
        hand_out = (showing.scenes or showing.tables) and st.button(
            tr("Hand out"), type="tertiary", icon=":material/download:"
        )
    if share:
        st.dialog(tr("Share this view"))(_share)(entry, showing.private)
    elif hand_out:
        st.dialog(tr("Hand out this view"))(_hand_out)(entry, showing)


def _is_own_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def share_link(url: str, announced: str) -> str:
    """This view's address. On the teacher's own machine, by the address that others can join."""
    parts, query = urlsplit(url), {**settings.for_link(), "lang": language.get()}
    if _is_own_machine(parts.hostname or "") and not _is_own_machine(announced):
        parts = parts._replace(netloc=announced + f":{parts.port}" * bool(parts.port))
    return parts._replace(query=urlencode(query), fragment="").geturl()


def _share(entry: Entry, private: bool) -> None:
    link = share_link(st.context.url or f"/{entry.path}", st.get_option("browser.serverAddress"))
    if private:
        st.warning(
            tr(
                "Your file, and any text that you typed, does not travel with the link. Whoever "
                "opens it needs a file of their own."
            ),
            icon=":material/warning:",
        )
    st.code(link, None, wrap_lines=True)
    try:
        picture = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
        st.html(f'<img class="qr" alt="{tr("The link as a QR code")}" src="{picture}">')
    except segno.DataOverflowError:
        st.caption(tr("The link is too long for a QR code."))
    if _is_own_machine(urlsplit(link).hostname or ""):
        st.caption(
            tr(
                "This address works on this computer only. For a class to join, start the app "
                "with `ml-playground --classroom`."
            )
        )


def _hand_out(entry: Entry, showing: Showing) -> None:
    if showing.private:
        st.warning(
            tr("These files will contain your data. Share them as you would share your own file."),
            icon=":material/warning:",
        )
    if showing.scenes:
        st.markdown(
            tr(
                "One HTML file with the scene and its slider. It opens in any browser, with no "
                "app and no network."
            )
        )
        prose, context = entry.prose, copy_context()
        parts = prose.title, prose.question, showing.scenes, showing.notes
        st.download_button(
            tr("Download the handout"),
            lambda: context.copy().run(handout, *parts),
            f"{entry.path}.html",
            "text/html",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        st.caption(tr("To save one chart, point at it and choose PNG or SVG."))
    for number, table in enumerate(showing.tables, 1):
        label = tr("Table {number} as shown, as CSV", number=number)
        download_table(label, f"{entry.path}-{number}.csv", table.copy)
