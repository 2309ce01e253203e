import socket
from types import SimpleNamespace

import ifaddr
import pytest

from companion.web import addresses as module
from companion.web.addresses import Address, addresses, ranked


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (Address("10.0.0.7", "eth0"), Address("172.17.0.1", "docker0")),
        (Address("172.20.10.2", "en0"), Address("192.168.64.1", "bridge100")),
        (Address("10.0.0.7", "enp3s0"), Address("192.168.122.1", "virbr0")),
        (Address("10.0.0.7", "en0"), Address("192.168.8.2", "utun3")),
        (Address("10.0.0.7", "Realtek PCIe GbE"), Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter")),
        (Address("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter"), Address("10.0.0.7", "Realtek PCIe GbE")),
        (Address("10.0.0.7", "Intel(R) Wi-Fi 6 AX201"), Address("192.168.1.9", "Realtek PCIe GbE")),
        (Address("192.168.1.9", "eth1"), Address("10.0.0.7", "eth0")),
        (Address("10.0.0.7", "eth0"), Address("203.0.113.9", "wlan0")),
        (Address("203.0.113.9", "eth0"), Address("100.101.1.2", "tailscale0")),
        (Address("172.20.10.1", "bridge100"), Address("10.84.2.9", "pdp_ip0")),
        (Address("172.20.10.1", "bridge100"), Address("10.0.0.7", "en2")),
        (Address("172.16.4.7", "en0"), Address("10.84.2.9", "pdp_ip0")),
        (Address("10.201.7.1", "swlan0"), Address("10.84.2.9", "rmnet_data1")),
        (Address("172.16.4.7", "eth0"), Address("192.168.9.9", "ccmni0")),
    ],
)
def test_the_rooms_network_comes_first(better: Address, worse: Address) -> None:
    assert ranked([worse, better]) == ranked([better, worse]) == [better, worse]


def test_addresses_that_no_phone_can_use_are_left_out() -> None:
    assert ranked([Address("127.0.0.1", "lo"), Address("169.254.3.4", "eth0"), Address("0.0.0.0", "eth1")]) == []


def test_each_ipv4_address_is_listed_once(monkeypatch: pytest.MonkeyPatch) -> None:
    ips = [SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip="192.168.1.9")]
    adapters = [SimpleNamespace(name=name, nice_name=name, ips=ips) for name in ("br-1", "wlan0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [(found.ip, found.adapter) for found in addresses()] == [("192.168.1.9", "wlan0")]


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_the_old_address_of_a_disconnected_adapter_comes_last(system, monkeypatch, tmp_path):
    adapters = []
    for name, ip, state in (("wlan0", "192.168.1.9", "down"), ("eth0", "10.0.0.7", "up")):
        adapters.append(SimpleNamespace(name=name, nice_name=name, ips=[SimpleNamespace(ip=ip)]))
        if system == "linux":
            (tmp_path / name).mkdir()
            (tmp_path / name / "operstate").write_text(f"{state}\n")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(module, "_LINUX_ADAPTERS", tmp_path)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: [(socket.AF_INET, 0, 0, "", ("10.0.0.7", 0))])
    assert [found.ip for found in addresses()] == ["10.0.0.7", "192.168.1.9"]
