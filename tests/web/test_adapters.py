"""Which of this machine's addresses goes into links."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from starlette.requests import Request

from app.web.addresses.links import lan_address, public_origin
from app.web.settings import Settings


@pytest.fixture
def machine(monkeypatch):
    """Each adapter is given as "name, address" or "name, address, hardware address"."""

    def machine(*adapters, kernel="6.8.0"):
        families = (socket.AF_INET, psutil.AF_LINK)
        entries = {
            name: [SimpleNamespace(family=families[at], address=one) for at, one in enumerate(addresses)]
            for name, *addresses in (adapter.split(", ") for adapter in adapters)
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True))
        )
        monkeypatch.setattr("platform.release", lambda: kernel)

    return machine


def origin(host="localhost:8000", caller="127.0.0.1", version="1.1", **headers):
    lines = [
        (name.replace("_", "-").encode(), text.encode()) for name, text in {"host": host, **headers}.items()
    ]
    scope = {
        "type": "http",
        "http_version": version,
        "scheme": "http",
        "headers": lines,
        "client": (caller, 1),
    }
    return public_origin(Request(scope), Settings(public_url="", lan_links=True))


@pytest.mark.parametrize(
    "other",
    [
        "VMware Network Adapter VMnet8, 192.168.80.2",
        "Ethernet 2, 192.168.56.2, 0A-00-27-00-00-0C",
        "vEthernet (WSL), 172.24.0.1",
        "ProtonVPN, 10.2.0.2",
        "utun4, 192.168.9.7",
        "bridge100, 192.168.64.1",
        "docker0, 172.17.0.1",
        "eth1, 169.254.3.3",
    ],
)
@pytest.mark.parametrize("real", ["Wi-Fi", "en0", "Ethernet"])
def test_a_real_network_beats_a_virtual_one(machine, real, other):
    machine("lo, 127.0.0.1", other, f"{real}, 10.0.0.23")
    assert lan_address() == "10.0.0.23"


@pytest.mark.parametrize(
    ("adapter", "address"),
    [
        ("eth0, 172.24.9.5, 00:15:5d:01:02:03", None),
        ("eth1, 192.168.1.20, 3c:22:fb:01:02:03", "192.168.1.20"),
    ],
)
def test_wsl_has_an_address_only_when_its_network_is_mirrored(machine, adapter, address):
    machine("lo, 10.255.255.254", adapter, kernel="5.15.167.4-microsoft-standard-WSL2")
    assert lan_address() == address


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("localhost:8000", "http://192.168.1.20:8000"),
        ("127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("den.local:8000", "http://den.local:8000"),
        ('"><script>', "http://192.168.1.20"),
    ],
)
def test_a_host_who_opened_localhost_shares_the_address_on_the_network(machine, host, expected):
    machine("wlan0, 192.168.1.20")
    assert origin(host) == expected


def test_only_this_machines_browser_picks_and_only_among_its_addresses(machine):
    machine("wlan0, 192.168.1.20", "wg0, 10.8.0.2")
    assert origin(lastcard_adapter="10.8.0.2") == "http://10.8.0.2:8000"
    assert origin(lastcard_adapter="10.8.0.3") == "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    "stranger",
    [
        {"caller": "192.168.1.7", "lastcard_adapter": "192.168.1.20"},
        {"host": "cards.example", "lastcard_address": "http://localhost:8000"},
        {"x_forwarded_for": "203.0.113.9"},
        {"x_forwarded_proto": "https"},
        {"forwarded": "for=203.0.113.9"},
        {"via": "1.1 caddy"},
        {"x_real_ip": "203.0.113.9"},
        {"version": "1.0"},
    ],
)
def test_nobody_else_learns_the_address_by_claiming_to_have_opened_localhost(machine, stranger):
    machine("wlan0, 192.168.1.20")
    assert origin(**stranger) == "http://localhost:8000"
