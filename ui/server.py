"""What the server does besides running pages."""

import gc
import gzip
import sys
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from importlib import metadata, resources

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from streamlit import net_util

from ui import sessions
from ui.site import Entry

# Relative to any page. The version in the name lets browsers keep the file for good.
PLOTLY_URL = f"scripts/plotly-{metadata.version('plotly')}.js"

# Starlette would move an upload of over 1 MB to a temporary file. No upload may touch the disk.
MultiPartParser.spool_max_size = sys.maxsize
# Streamlit asks outside hosts for this machine's address when a foreign page tries to connect.
net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def routes(entries: Sequence[Entry]) -> list[Route]:
    """The installed package's Plotly script, and the document behind each deep link."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    pages = [Route(f"{base}/{entry.path}", _send_document) for entry in entries if entry.path]
    return [Route(f"{base}/{PLOTLY_URL}", _send_plotly), *pages]


def _send_document(request: Request) -> Response:
    return HTMLResponse(_document(), headers={"Cache-Control": "no-cache"})


@cache
def _document() -> str:
    """Streamlit's own, told where the server is. It would find out by two failing requests."""
    document = (resources.files("streamlit") / "static" / "index.html").read_text("utf-8")
    where = 'window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}'
    return document.replace("<head>", f"<head><script>{where}</script>", 1)


def _send_plotly(request: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(_plotly_script(), media_type="text/javascript", headers=headers)


@cache
def _plotly_script() -> bytes:
    script = resources.files("plotly") / "package_data" / "plotly.min.js"
    return gzip.compress(script.read_bytes(), compresslevel=6)


def warm_up(entries: Sequence[Entry]) -> Callable[[st.App], AbstractAsyncContextManager[None]]:
    """A lifespan that loads every page while the server already answers, and keeps sessions."""

    def load() -> None:
        _plotly_script()
        for entry in entries:
            entry.load()
        # With the libraries' objects frozen, a collection of garbage takes a few milliseconds
        # and not a hundred.
        gc.collect()
        gc.freeze()

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        threading.Thread(target=load, name="warm-up", daemon=True).start()
        with sessions.keeping():
            yield

    return lifespan
