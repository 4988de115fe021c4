"""Where `--classroom` listens, and who can reach it. Only the interface list is read."""

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Interface
from typing import Self

import click
import psutil
from streamlit import config
from streamlit.web.server.server_util import get_url

_EVERYWHERE = "0.0.0.0"
# Interfaces that lead to no room: the loopback, containers, virtual machines and VPNs.
_VIRTUAL = re.compile(
    r"^(lo\d*$|docker|podman|br-|veth|virbr|lx[cd]br|cni|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|loopback|vbox|virtualbox|vmnet|vpn|tailscale|zerotier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Interface:
    name: str
    address: IPv4Interface

    def __str__(self) -> str:
        return f"{self.address.ip} ({self.name})"

    @property
    def is_local_network(self) -> bool:
        return not (_VIRTUAL.search(self.name) or self.address.ip.is_global)

    @property
    def audience(self) -> str:
        if self.address.ip.is_loopback:
            return "Only this computer can reach it."
        if self.address.ip.is_global:
            return f"{self} is a public address: anyone on the internet may be able to reach it."
        return (
            f"Anyone on the network {self.address.network} ({self.name}), "
            "or on one that is routed to it, can reach it."
        )


def interfaces() -> list[Interface]:
    """The IPv4 addresses that are up. Self-assigned ones, which mean "no router", come last."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        Interface(name, IPv4Interface(f"{each.address}/{each.netmask or 32}"))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    return sorted(found, key=lambda each: each.address.ip.is_link_local)


@dataclass(frozen=True)
class Classroom:
    join: Interface
    others: list[Interface]  # this computer's other addresses, without the loopback
    everywhere: bool  # it listens on those too

    @classmethod
    def find(cls, wanted: str | None) -> Self:
        """On the `wanted` address, else the first local network. Never unasked on a public one."""
        found = interfaces()
        outward = [each for each in found if not each.address.ip.is_loopback]
        if wanted is None or wanted == _EVERYWHERE:
            fitting = [each for each in found if each.is_local_network]
            fault = "This computer is on no private local network. Join the room's Wi-Fi."
        else:
            fitting = [each for each in found + _loopback(wanted) if str(each.address.ip) == wanted]
            fault = f"{wanted} is not an IPv4 address of this computer."
        if not fitting:
            raise click.ClickException(f"{fault}\n{_offer(outward)}".strip())
        join = fitting[0]
        return cls(join, [each for each in outward if each != join], wanted == _EVERYWHERE)

    @property
    def listening(self) -> list[Interface]:
        return [self.join, *self.others] if self.everywhere else [self.join]

    def flags(self, name: str | None, hosts: Sequence[str]) -> dict[str, object]:
        """Streamlit's flags. `name` replaces the address in links; `hosts` are allowed as well."""
        own = [str(each.address.ip) for each in self.listening]
        return {
            "server_address": _EVERYWHERE if self.everywhere else own[0],
            "browser_serverAddress": name or own[0],
            "server_allowedHosts": (*hosts, name or own[0], *own, "localhost", "127.0.0.1"),
        }

    def announce(self) -> None:
        url = get_url(config.get_option("browser.serverAddress"))
        lines = [each.audience for each in self.listening] + ["There is no login."]
        if url.startswith("http:"):
            lines.append("Traffic is not encrypted: others on the network may read uploads.")
        if self.others and not self.everywhere:
            lines.append(f"Wrong network? {_offer(self.others)}")
        click.secho(f"\n  Join at {url}\n", bold=True)
        click.echo("".join(f"  {line}\n" for line in [*lines, "Ctrl+C ends the class."]))


def _loopback(address: str) -> list[Interface]:
    """All of 127.x.x.x is this computer, though the interface list has only one of them."""
    try:
        return [Interface("loopback", IPv4Interface(address))] if address.startswith("127.") else []
    except ValueError:
        return []


def _offer(choices: Sequence[Interface]) -> str:
    listed = ", ".join(map(str, choices))
    return f"With --server.address you can choose {listed}." if choices else ""
