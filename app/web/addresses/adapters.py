"""This machine's addresses, with the one that a phone on the same network most likely reaches first."""

import platform
import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge1|veth|virbr|lx[cd]br|cni|podman|u?tun|tap|ppp|ipsec|wg|zt|lo$)"
    r"|vmnet|vmware|vbox|virtualbox|vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|proton|warp"
)
# Windows may call any adapter "Ethernet 2". These begin the hardware addresses that the host's side of
# VirtualBox, VMware and Parallels has.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:1c:42:00")
_WIRELESS_NAME = re.compile(r"^(wl|wi-?fi)")
_WIRED_NAME = re.compile(r"^(en|eth)")
_HYPER_V_HARDWARE, _WSL_NETWORK = "00:15:5d", IPv4Network("172.16.0.0/12")


class Adapter(NamedTuple):
    name: str
    address: IPv4Address
    hardware: str

    @property
    def is_inside_wsl(self) -> bool:
        """Unless its networking is mirrored, only Windows itself reaches WSL 2."""
        is_inner = self.hardware.startswith(_HYPER_V_HARDWARE) or self.address in _WSL_NETWORK
        return "microsoft-standard" in platform.release() and (is_inner or self.name == "lo")


def _unlikeliness(adapter: Adapter) -> tuple[bool, ...]:
    name, address = adapter.name.lower(), str(adapter.address)
    return (
        bool(_VIRTUAL_NAME.search(name)) or adapter.hardware.startswith(_VIRTUAL_HARDWARE),
        address.endswith(".1"),  # the gateway of a network that this machine has made itself
        not adapter.address.is_private,
        not _WIRELESS_NAME.match(name),
        not _WIRED_NAME.match(name),
        not address.startswith("192.168."),
    )


def adapters() -> list[Adapter]:
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((one.address for one in entries if one.family == psutil.AF_LINK), "")
        for address in (IPv4Address(one.address) for one in entries if one.family == socket.AF_INET):
            if name in up and not (address.is_loopback or address.is_link_local):
                found.append(Adapter(name, address, hardware.lower().replace("-", ":")))
    return sorted((one for one in found if not one.is_inside_wsl), key=_unlikeliness)
