"""`ml-playground --classroom` for real, on a computer whose "Wi-Fi" is 127.0.0.1."""

import sys

from playwright.sync_api import expect

from scripts.browser import CLASSROOM_HOST, PROJECTOR, serving, visit
from tests import tables
from tests.browser.actions import slider, upload

# Prints to a file, and so does each look-up, connection or datagram, which it also prevents.
COMMAND = """
import socket, sys, psutil
from types import SimpleNamespace as Record

def watch(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")):
        print("Contacted:", event, arguments, flush=True)
        raise OSError

sys.stdout = open(sys.argv.pop(1), "w", encoding="utf-8")
sys.addaudithook(watch)
wifi = Record(family=socket.AF_INET, address="127.0.0.1", netmask="255.255.255.0")
psutil.net_if_addrs = lambda: {"wlan0": [wifi]}
psutil.net_if_stats = lambda: {"wlan0": Record(isup=True)}

from ui.launcher import main
main()
"""


def test_a_learner_joins_by_the_printed_address_and_no_host_is_contacted(browser, tmp_path):
    printed, faults = tmp_path / "printed", []
    flags = ["--classroom", "--browser.serverAddress", CLASSROOM_HOST]
    with (
        serving([sys.executable, "-c", COMMAND, printed, *flags]) as address,
        browser.new_context(viewport=PROJECTOR, locale="en-GB") as learner,
    ):
        join, page = address.replace("127.0.0.1", CLASSROOM_HOST), learner.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        visit(page, f"{join}/overfitting?data=mine")
        assert not page.evaluate("isSecureContext")
        upload(page, tables.csv(tables.everyday()))
        expect(page.get_by_test_id("stSidebar")).to_contain_text("rows: 120")
        expect(slider(page)).to_be_visible()
    output = printed.read_text("utf-8")
    assert f"Join at {join}\n" in output
    assert "Only this computer can reach it." in output
    assert "Contacted:" not in output
    assert faults == []
