"""A server and a browser to drive it, for the browser tests, the benchmarks and the pictures."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Error, Page, Playwright, ViewportSize

ROOT = Path(__file__).parent.parent
PROJECTOR: ViewportSize = {"width": 1366, "height": 768}
# Leads to 127.0.0.1, but the browser treats it as a learner's does: as no secure context.
CLASSROOM_HOST = "classroom.test"

_FLAGS = [
    "--disable-background-networking",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1",
]
_IDLE = """() => document.querySelector('[data-test-script-state="notRunning"] h1')
    && !document.querySelector(
        '[data-player=""], [data-testid="stSkeleton"], [data-testid="stProgress"]')"""


def streamlit_command(script: str = "app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", script]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command: Sequence[str] = (), *, cwd: Path = ROOT, port: int = 0) -> Iterator[str]:
    """Run the app, or another Streamlit `command`, on `port` or a free one. Yields its address."""
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(
            [*(command or streamlit_command()), *flags], cwd=cwd, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 120
            while not listens(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()
            log.seek(0)
            if "Traceback" in (output := log.read()) or "Error" in output:
                print(output, file=sys.stderr)


def listens(port: int, host: str = "127.0.0.1") -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def launch(playwright: Playwright) -> Browser | None:
    """The installed Chromium or Chrome, else Playwright's own, else None."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    attempts = [(path, None) for path in found if path] + [(None, "chrome"), (None, None)]
    for path, channel in attempts:
        try:
            return playwright.chromium.launch(executable_path=path, channel=channel, args=_FLAGS)
        except Error:
            continue
    return None


def settle(page: Page) -> None:
    """Wait until Python has finished and every player has drawn."""
    for _ in range(2):  # a change takes a moment to start its run
        page.wait_for_timeout(350)
        page.wait_for_function(_IDLE, timeout=120_000)


def visit(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)
