"""deploy/nginx.conf as shipped but for its ports, before two replicas under a base path."""

import os
import re
import shutil
import subprocess
import time
import zipfile
from contextlib import ExitStack
from urllib.request import ProxyHandler, Request, build_opener

import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.browser import (
    PROJECTOR,
    ROOT,
    free_port,
    listens,
    serving,
    settle,
    streamlit_command,
    visit,
)
from tests import tables
from tests.browser.actions import slider, upload, words
from tests.sounds import two_microphones

BASE = "class/ml"
# What Debian's own nginx.conf would supply, with every file in the test's folder.
MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr warn;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; scgi_temp_path other; uwsgi_temp_path other;
    include site.conf;
}
"""


class Replica(ExitStack):
    """Closing it kills the process."""

    def __init__(self):
        super().__init__()
        self.port = 0

    def start(self):
        command = [*streamlit_command(), "--server.baseUrlPath", BASE]
        self.port = int(self.enter_context(serving(command, port=self.port)).rpartition(":")[2])
        return self


@pytest.fixture(scope="module")
def nginx():
    found = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if found is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No nginx: install it, for example with `apt-get install nginx`.")
    return found


@pytest.fixture(scope="module")
def replicas(nginx, browser):
    with Replica().start() as a, Replica().start() as b:
        yield {"a": a, "b": b}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def address(nginx, replicas, folder):
    port = free_port()
    ports = {"8080": port, "8501": replicas["a"].port, "8502": replicas["b"].port}
    site = (ROOT / "deploy" / "nginx.conf").read_text("utf-8")
    assert re.findall(r"^\s*listen (.*?);", site, re.MULTILINE) == ["127.0.0.1:8080"]
    site = re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda old: str(ports[old[0]]), site)
    (folder / "site.conf").write_text(site, "utf-8")
    (folder / "nginx.conf").write_text(MAIN, "utf-8")
    with subprocess.Popen([nginx, "-p", folder, "-c", folder / "nginx.conf"]) as proxy:
        try:
            while not listens(port):
                assert proxy.poll() is None, "nginx did not start."
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/{BASE}"
        finally:
            proxy.kill()


@pytest.fixture
def learners(browser):
    """Two visitors who may log errors, as a browser does when it loses its connection."""
    with ExitStack() as stack:
        contexts = [browser.new_context(viewport=PROJECTOR, locale="en-GB") for _ in range(2)]
        yield [stack.enter_context(context).new_page() for context in contexts]


def replica_of(context):
    return next(each["value"] for each in context.cookies() if each["name"] == "ml_replica")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value


def test_learners_behind_one_address_are_spread_evenly_and_then_stay(browser, address):
    given = []
    for _ in range(6):
        with browser.new_context() as learner:
            # A cookie that names no replica is replaced.
            learner.add_cookies(
                [{"name": "ml_replica", "value": "z", "url": address[: -len(BASE)]}]
            )
            assert learner.request.get(address).url == f"{address}/"
            given.append(replica_of(learner))
            assert "set-cookie" not in learner.request.get(f"{address}/roc").headers
    assert sorted(given) == list("aaabbb")


def test_a_large_table_goes_up_and_comes_down_and_nginx_writes_nothing(page, address, folder):
    def changed():  # nginx unlinks a temporary file at once, but its folder keeps the time
        return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}

    before, table = changed(), tables.everyday(rows=200_000)
    assert {folder / "body", folder / "proxy"} <= before.keys()
    visit(page, f"{address}/data")
    upload(page, tables.csv(table))
    saved = download(page, "Download as CSV")
    pd.testing.assert_frame_equal(pd.read_csv(saved.path()), table)
    # Once more on a slow line: only then would nginx put a download aside.
    again = Request(saved.url, headers={"Cookie": f"ml_replica={replica_of(page.context)}"})
    with build_opener(ProxyHandler({})).open(again) as response:
        time.sleep(1)
        assert response.read() == saved.path().read_bytes()
    assert changed() == before


def test_a_recording_is_separated_played_and_downloaded(page, address):
    visit(page, f"{address}/ica?data=recordings")
    upload(page, two_microphones(), "room.wav")
    expect(page.locator(".player-verdict")).to_contain_text("Converged")
    page.locator(".st-key-hear-output-2 button").click()
    page.wait_for_function("() => document.querySelector('audio')?.currentTime > 0.1")
    sounds = zipfile.ZipFile(download(page, "Download the finished sounds").path())
    assert "output-2.wav" in sounds.namelist()


def test_a_killed_replicas_learner_keeps_the_view_and_is_asked_for_the_file(
    learners, address, replicas
):
    file, asking = tables.csv(tables.everyday()), "Choose its file to see the lesson."
    moved, spared = learners
    for page in learners:
        visit(page, f"{address}/overfitting?data=mine")
        upload(page, file)
    lost = replica_of(moved.context)
    assert replica_of(spared.context) != lost
    slider(moved).press("End")
    expect(moved).to_have_url(re.compile("degree="))
    settle(moved)
    url, view = moved.url, words(moved)
    assert view != words(spared)
    sample = moved.context.new_page()
    visit(sample, f"{address}/roc?threshold=0.6&lang=zh")
    sample_view = sample.url, words(sample)

    replicas[lost].close()
    expect(moved.get_by_text(asking)).to_be_visible(timeout=120_000)
    assert moved.url == url
    assert replica_of(moved.context) == replica_of(spared.context)

    # The replica's return must not draw the upload away from the new session.
    replicas[lost].start()
    upload(moved, file)
    expect(slider(moved)).to_be_visible()
    assert (moved.url, words(moved)) == (url, view)

    sample.wait_for_selector('[data-test-connection-state="CONNECTED"]', timeout=120_000)
    settle(sample)
    assert (sample.url, words(sample)) == sample_view
    for page in (sample, spared):
        before = page.url
        slider(page).press("Home")
        expect(page).not_to_have_url(before)  # only Python changes it
    expect(spared.get_by_test_id("stSidebar")).to_contain_text("rows: 120")
