"""A visitor's connection drops, and comes back."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from playwright.sync_api import expect

from scripts.browser import PROJECTOR, settle, visit
from tests import tables
from tests.browser.actions import upload, words


class Wifi(ThreadingTCPServer):
    """Relays to the server's port, while it is on."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port, self.on, self.links = port, True, []

    def drop(self, *, noticed):
        """Unless it is `noticed`, the server still believes in its end of each connection."""
        self.on = False
        for near, far in self.links:
            for end in [near, far] if noticed else [near]:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)


class Relay(BaseRequestHandler):
    def handle(self):
        if self.server.on:
            far = socket.create_connection(("127.0.0.1", self.server.port))
            self.server.links.append((self.request, far))
            threading.Thread(target=copy, args=(self.request, far), daemon=True).start()
            copy(far, self.request)


def copy(source, sink):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)


@pytest.fixture
def wifi(address):
    with Wifi(int(address.rpartition(":")[2])) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.drop(noticed=True)
        relay.shutdown()


def test_a_visitor_comes_back_to_their_table_and_results(browser, wifi):
    # Not the `page` fixture: the browser logs each failed attempt to reconnect as an error.
    with browser.new_context(viewport=PROJECTOR, locale="en-GB") as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        app = page.get_by_test_id("stApp")
        visit(page, f"http://127.0.0.1:{wifi.server_address[1]}/models")
        upload(page, tables.csv(tables.everyday()))
        results = words(page)
        for noticed in (True, False):
            wifi.drop(noticed=noticed)
            expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
            wifi.on = True
            expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
            # With the results gone from the server, another view would ask for the file again.
            for view in ("Pipeline", "Compare"):
                page.get_by_role("tab", name=view).click()
                settle(page)
                expect(page.get_by_test_id("stSidebar")).to_contain_text("rows: 120")
            assert words(page) == results
