"""The address in links that people share."""

import ipaddress
import re
import socket

import psutil
import segno
from starlette.requests import HTTPConnection, Request

from app.edge.settings import Settings

PREFIX = "lastcard.prefix"  # in a request's scope: the path that was taken off its front

_HOST = re.compile(r"(?P<name>[a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(?P<port>:[0-9]{1,5})?")
_PATH = re.compile(r"(/[\w.~%-]+){0,10}", re.ASCII)
_ADDRESS = re.compile(rf"(?P<scheme>https?)://(?i:{_HOST.pattern})(?P<path>{_PATH.pattern})/?", re.ASCII)
_THIS_MACHINE = re.compile(r"localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]")
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "vethernet",
    "tun",
    "utun",
    "wg",
    "tailscale",
)


def lan_address() -> str | None:
    """The address that other devices most likely reach, from this machine's own interface list."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (
            name.lower().startswith(_VIRTUAL),
            not address.is_private,
            not entry.address.startswith("192.168."),
            address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ((address := ipaddress.IPv4Address(entry.address)).is_loopback or address.is_link_local)
    ]
    return str(min(found)[-1]) if found else None


def host_of(connection: HTTPConnection) -> str:
    """The Host header, if it is a name and a port and nothing else."""
    host = connection.headers.get("host", "").lower()
    return host if _HOST.fullmatch(host) else "localhost"


def _as_the_caller_sees_it(request: Request) -> re.Match[str]:
    """A proxy may hide the scheme, the host and the path.

    Only the caller is answered, so its word will do.
    """
    headers = request.headers
    prefix = request.scope.get(PREFIX) or headers.get("x-forwarded-prefix", "").rstrip("/")
    prefix = prefix if _PATH.fullmatch(prefix) else ""
    told = (headers.get("lastcard-address", ""), headers.get("origin", "") + prefix)
    direct = f"{request.scope['scheme']}://{host_of(request)}{prefix}"
    return next(found for address in (*told, direct) if (found := _ADDRESS.fullmatch(address[:500])))


def public_origin(request: Request, settings: Settings) -> str:
    """With the path that Lastcard is served under, if there is one."""
    if settings.public_url:
        return settings.public_url
    seen = _as_the_caller_sees_it(request)
    name = seen["name"].lower()
    if settings.lan_links and _THIS_MACHINE.fullmatch(name):
        name = lan_address() or name
    return f"{seen['scheme']}://{name}{seen['port'] or ''}{seen['path']}"


def qr_code(url: str) -> str:
    """As a data: URI, so that a private link is in no request."""
    return str(
        segno.make_qr(url, error="m").svg_data_uri(border=3, dark="#17122b", light="#fff", omitsize=True)
    )
