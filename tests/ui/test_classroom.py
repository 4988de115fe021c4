"""The choice of an address, on made-up interface lists. No test here starts a server."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from streamlit import config
from streamlit.web import bootstrap, cli
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from ui import launcher, server  # noqa: F401  (server: no look-up of this machine's address)

LAPTOP = {"lo": "127.0.0.1", "docker0": "127.0.0.3", "wlan0": "127.0.0.2"}


@pytest.fixture
def launch(monkeypatch):
    """Runs the command as far as the greeting, on a computer with the given interfaces."""
    options, get_option = {}, config.get_option

    def start(file, args, flag_options):
        given = {k.replace("_", "."): v for k, v in flag_options.items() if v not in (None, ())}
        options.update(given)
        bootstrap._print_url(is_running_hello=False)

    def run(interfaces, *arguments, down=()):
        six = SimpleNamespace(family=socket.AF_INET6, address="::1", netmask=None)
        addresses = {
            name: [six, SimpleNamespace(family=socket.AF_INET, address=ip, netmask="255.255.255.0")]
            for name, ip in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        return CliRunner().invoke(launcher.main, arguments, catch_exceptions=False), options

    monkeypatch.setattr(cli, "_main_run", start)
    monkeypatch.setattr(bootstrap, "_print_url", lambda is_running_hello: None)
    monkeypatch.setattr(config, "get_option", lambda key: options.get(key) or get_option(key))
    return run


def test_without_the_flag_only_the_given_flags_are_passed_on(launch):
    assert launch(LAPTOP, "--server.port", "9000")[1] == {"server.port": 9000}


def test_it_listens_on_the_address_that_it_prints_and_puts_in_links(launch):
    flags = ["--server.port", "9000", "--server.baseUrlPath", "ml"]
    result, options = launch(LAPTOP, "--classroom", *flags)
    assert options["server.address"] == options["browser.serverAddress"] == "127.0.0.2"
    assert "Join at http://127.0.0.2:9000/ml\n" in result.output


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("127.0.0.2", "127.0.0.2", True),
        ("alias.invalid", "alias.invalid", True),
        ("elsewhere.invalid", "127.0.0.2", False),
        ("elsewhere.invalid", "elsewhere.invalid", False),
    ],
)
def test_streamlit_admits_the_join_address_and_allowed_hosts_alone(launch, origin, host, allowed):
    launch(LAPTOP, "--classroom", "--server.allowedHosts", "alias.invalid")
    assert _is_origin_allowed(f"http://{origin}:8501", f"{host}:8501") == allowed


def test_it_passes_over_what_is_down_virtual_or_self_assigned_and_names_the_audience(launch):
    interfaces = {
        "eth0": "10.0.0.5",
        "eth1": "169.254.3.4",
        "utun3": "10.8.0.2",
        "Wi-Fi": "192.168.1.23",
    }
    output = launch(interfaces, "--classroom", down=["eth0"])[0].output
    assert "Join at http://192.168.1.23:" in output
    assert "Anyone on the network 192.168.1.0/24 (Wi-Fi)" in output
    assert "no login" in output
    assert "not encrypted" in output
    assert "choose 10.8.0.2 (utun3), 169.254.3.4 (eth1)." in output


def test_a_public_address_is_used_only_when_named(launch):
    result, options = launch({"eth0": "11.0.0.1"}, "--classroom")
    assert (result.exit_code, options) == (1, {})
    assert "you can choose 11.0.0.1 (eth0)" in result.output
    result, options = launch({"eth0": "11.0.0.1"}, "--classroom", "--server.address", "11.0.0.1")
    assert "anyone on the internet" in result.output


def test_on_every_interface_each_audience_is_named_and_the_link_has_one_address(launch):
    interfaces = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "en0": "192.168.1.23"}
    result, options = launch(interfaces, "--classroom", "--server.address", "0.0.0.0")
    assert options["browser.serverAddress"] == "192.168.1.23"
    assert {"10.8.0.2", "192.168.1.23", "127.0.0.1"} <= set(options["server.allowedHosts"])
    assert "10.8.0.0/24 (tun0)" in result.output
    assert "192.168.1.0/24 (en0)" in result.output


def test_any_loopback_address_serves_for_a_rehearsal(launch):
    result, options = launch({"lo": "127.0.0.1"}, "--classroom", "--server.address", "127.0.0.9")
    assert options["browser.serverAddress"] == "127.0.0.9"
    assert "Only this computer can reach it." in result.output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "on no private local network"),
        (["--server.address", "127.0.0.999"], "127.0.0.999 is not an IPv4 address of this"),
        (["--server.address", "laptop.invalid"], "laptop.invalid is not an IPv4 address of this"),
    ],
)
def test_with_nowhere_to_listen_it_says_why_and_does_not_start(launch, flags, cause):
    result, options = launch({"lo": "127.0.0.1"}, "--classroom", *flags)
    assert (result.exit_code, options) == (1, {})
    assert cause in result.output
