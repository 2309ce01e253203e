"""The addresses at which phones might reach this machine, found without sending anything."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


# Linux and macOS give an adapter a short name; Windows gives its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|incus|podman|cni|flannel|vmnet|vboxnet|vnic|bridge|tun|tap|utun|wg|zt|feth"
    r"|ppp|ipsec|nordlynx|proton|ham)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|pangp|loopback",
    re.IGNORECASE,
)
# Windows' mobile hotspot is called virtual, but it is exactly where the phones are.
_HOTSPOT = re.compile(r"wi-fi direct|hosted network", re.IGNORECASE)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
_HOME_RANGES = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def addresses() -> list[Address]:
    """This machine's IPv4 addresses, best first. Empty when it is on no network."""
    return ranked(
        Address(address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)  # an IPv6 address is a tuple
    )


def ranked(found: Iterable[Address]) -> list[Address]:
    """Those that another device could use, each once, with the likeliest to be the room's Wi-Fi first."""
    best: dict[str, Address] = {}
    for address in sorted(found, key=_rank):
        ip = IPv4Address(address.ip)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
            best.setdefault(address.ip, address)
    return list(best.values())


def _rank(address: Address) -> tuple[bool, bool, bool, int]:
    ip = IPv4Address(address.ip)
    home = next((place for place, network in enumerate(_HOME_RANGES) if ip in network), len(_HOME_RANGES))
    virtual = bool(_VIRTUAL.search(address.adapter)) and not _HOTSPOT.search(address.adapter)
    return virtual, home == len(_HOME_RANGES), not _WIRELESS.search(address.adapter), home
