import asyncio
import socket
import tomllib

from starlette.requests import Request
from streamlit.web.server import server_util

import app  # noqa: F401  (sets the server up)
from scripts.browser import ROOT


def test_usage_statistics_are_off_and_tracebacks_are_hidden():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"


def test_a_foreign_origin_is_refused_without_opening_a_socket(monkeypatch):
    opened = []
    monkeypatch.setattr(socket, "socket", lambda *args: opened.append(args) or 1 / 0)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args: opened.append(args) or 1 / 0)
    assert not server_util.is_url_from_allowed_origins("http://elsewhere.invalid")
    assert opened == []


def test_a_large_upload_stays_in_memory():
    start = b'--x\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'

    async def body():
        return {"type": "http.request", "body": start + bytes(5 << 20) + b"\r\n--x--\r\n"}

    async def is_in_memory():
        headers = [(b"content-type", b"multipart/form-data; boundary=x")]
        async with Request({"type": "http", "headers": headers}, body).form() as form:
            return form["f"].file.name is None

    assert asyncio.run(is_in_memory())
