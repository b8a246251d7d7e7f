"""The address in links that people share."""

import ipaddress
import re
from typing import Literal

import segno
from starlette.requests import HTTPConnection, Request

from app.web.addresses.adapters import adapters
from app.web.addresses.tunnel import is_proxied, tunnel_of
from app.web.settings import Settings

PREFIX = "lastcard.prefix"  # in a request's scope: the path that was taken off its front

_HOST = re.compile(r"(?P<name>[a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(?P<port>:[0-9]{1,5})?")
_PATH = re.compile(r"(/[\w.~%-]+){0,10}", re.ASCII)
_ADDRESS = re.compile(rf"(?P<scheme>https?)://(?i:{_HOST.pattern})(?P<path>{_PATH.pattern})/?", re.ASCII)
_THIS_MACHINE = re.compile(r"localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|::1")
_AT_HOME = re.compile(r"[^.]+|.+\.(local|lan|home|internal|home\.arpa|fritz\.box)")

Reach = Literal["computer", "network", "anyone"]
Source = Literal["tunnel", "setting", "adapter", "request"]


def lan_address() -> str | None:
    """The address that other devices most likely reach, from this machine's own interface list."""
    return next((str(adapter.address) for adapter in adapters()), None)


def _without_port(address: str) -> str:
    return re.sub(r":\d*$", "", address)


def _is_from_this_machine(request: Request) -> bool:
    """Only this machine's own browser is told of its network addresses. A proxy on it speaks for anyone."""
    caller = request.client.host.removeprefix("::ffff:") if request.client else ""
    names = (caller, _without_port(host_of(request)))
    return all(map(_THIS_MACHINE.fullmatch, names)) and not is_proxied(request)


def reach_of(url: str) -> Reach:
    name = _without_port(url.split("/")[2].lower())
    if _THIS_MACHINE.fullmatch(name):
        return "computer"
    try:
        return "anyone" if ipaddress.ip_address(name.strip("[]")).is_global else "network"
    except ValueError:
        return "network" if _AT_HOME.fullmatch(name) else "anyone"


def is_fleeting(origin: str, is_a_tunnels: bool) -> bool:
    """Of the tunnels, only Tailscale is known to give the same address each time."""
    name = _without_port(origin)
    return name.endswith(".trycloudflare.com") or (is_a_tunnels and not name.endswith(".ts.net"))


def host_of(connection: HTTPConnection) -> str:
    """The Host header, if it is a name and a port and nothing else."""
    host = connection.headers.get("host", "").lower()
    return host if _HOST.fullmatch(host) else "localhost"


def _as_the_caller_sees_it(request: Request, settings: Settings) -> re.Match[str]:
    """A proxy may hide the scheme, the host and the path.

    Only the caller is answered, so its word will do.
    """
    headers = request.headers
    prefix = request.scope.get(PREFIX) or headers.get("x-forwarded-prefix", "").rstrip("/")
    prefix = prefix if _PATH.fullmatch(prefix) else ""
    origin = headers.get("origin", "")
    is_another_site = origin in settings.allowed_origins.split()
    told = (headers.get("lastcard-address", ""), "" if is_another_site else origin + prefix)
    direct = f"{request.scope['scheme']}://{host_of(request)}{prefix}"
    return next(found for address in (*told, direct) if (found := _ADDRESS.fullmatch(address[:500])))


def origin_and_source(request: Request, settings: Settings) -> tuple[str, Source]:
    if (tunnel := tunnel_of(request)) and (address := tunnel.address()):
        return address, "tunnel"
    if settings.public_url:
        return settings.public_url, "setting"
    seen = _as_the_caller_sees_it(request, settings)
    name, rest = seen["name"].lower(), f"{seen['port'] or ''}{seen['path']}"
    if settings.finds_its_address and _THIS_MACHINE.fullmatch(name) and _is_from_this_machine(request):
        chosen = request.headers.get("lastcard-adapter")
        is_offered = chosen and any(str(one.address) == chosen for one in adapters())
        return f"{seen['scheme']}://{(chosen if is_offered else lan_address()) or name}{rest}", "adapter"
    return f"{seen['scheme']}://{name}{rest}", "request"


def has_fleeting_origin(request: Request, settings: Settings) -> bool:
    """An address that the host has written down in a setting is taken to last."""
    origin, source = origin_and_source(request, settings)
    return is_fleeting(origin, source == "tunnel" and origin != settings.public_url)


def public_origin(request: Request, settings: Settings) -> str:
    """With the path that Lastcard is served under, if there is one."""
    return origin_and_source(request, settings)[0]


def qr_code(url: str) -> str:
    """As a data: URI, so that a private link is in no request."""
    return str(
        segno.make_qr(url, error="m").svg_data_uri(border=3, dark="#17122b", light="#fff", omitsize=True)
    )
