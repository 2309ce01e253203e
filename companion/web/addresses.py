"""The addresses at which phones might reach this machine, found without sending anything."""

import re
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str
    is_connected: bool = True


# Linux and macOS give an adapter a short name; Windows gives its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|incus|podman|cni|flannel|vmnet|vboxnet|vnic|bridge|tun|tap|utun|wg|zt|feth"
    r"|ppp|ipsec|nordlynx|proton|ham)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|pangp|loopback",
    re.IGNORECASE,
)
# Windows' mobile hotspot is called virtual, but it is exactly where the phones are.
_HOTSPOT = re.compile(r"wi-fi direct|hosted network", re.IGNORECASE)
# An iPhone's hotspot is a bridge, as a Mac's virtual machines are, but it always has these addresses.
_IPHONE_HOTSPOT = IPv4Network("172.20.10.0/28")
# A carrier hands out private addresses too, and no other phone can reach them.
_CELLULAR = re.compile(r"^(pdp_ip|ccmni|seth|clat|v4-|ww)|rmnet|mobile broadband|cellular", re.IGNORECASE)
_WIRELESS = re.compile(r"^(wl|swlan|ap\d|softap)|wi-?fi|wireless|802\.11", re.IGNORECASE)
_HOME_RANGES = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_LINUX_ADAPTERS = Path("/sys/class/net")


def addresses() -> list[Address]:
    """This machine's IPv4 addresses, best first. Empty when it is on no network."""
    return ranked(
        Address(address.ip, adapter.nice_name, _is_connected(address.ip, adapter.name))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)  # an IPv6 address is a tuple
    )


def _is_connected(ip: str, adapter: str) -> bool:
    """Windows and Linux go on listing the address of an adapter that is unplugged. macOS takes it away."""
    with suppress(OSError):
        if sys.platform == "win32":
            # To Windows an empty name means this computer's addresses that are in use. No name server is asked.
            return ip in {found[4][0] for found in socket.getaddrinfo("", None, socket.AF_INET)}
        state = (_LINUX_ADAPTERS / adapter.partition(":")[0] / "operstate").read_text(encoding="ascii")
        return state.strip() in ("up", "unknown")
    return True


def ranked(found: Iterable[Address]) -> list[Address]:
    """Those that another device could use, each once, with the likeliest to be the room's Wi-Fi first."""
    best: dict[str, Address] = {}
    for address in sorted(found, key=_rank):
        ip = IPv4Address(address.ip)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
            best.setdefault(address.ip, address)
    return list(best.values())


def _rank(address: Address) -> tuple[int, ...]:
    ip = IPv4Address(address.ip)
    home = next((place for place, network in enumerate(_HOME_RANGES) if ip in network), len(_HOME_RANGES))
    hotspot = bool(_HOTSPOT.search(address.adapter)) or ip in _IPHONE_HOTSPOT
    return (
        not address.is_connected,
        bool(_CELLULAR.search(address.adapter)),
        bool(_VIRTUAL.search(address.adapter)) and not hotspot,
        home == len(_HOME_RANGES),
        not (hotspot or _WIRELESS.search(address.adapter)),
        home,
    )
