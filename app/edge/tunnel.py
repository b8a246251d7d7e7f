"""What a server does for a tunnel. app/cli/sharing.py runs the tunnel itself.

Its traffic comes from loopback, like the host's own, and any header can be forged. So it has a listener of
its own, and a request is a stranger's exactly if it arrived there.
"""

import ipaddress
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

_KEY = "lastcard.tunnel"  # in a request's scope
_PROXY_HEADERS = ("x-forwarded-", "forwarded", "via", "x-real-ip", "cf-connecting-ip")


class Tunnel(NamedTuple):
    listener: tuple[str, int]
    password: str  # for making something through it
    mark: str  # told only on that listener, so that an address can be checked
    address_file: Path  # every worker process reads it

    def address(self) -> str:
        """Empty while the tunnel is down."""
        return self.address_file.read_text()

    def announce(self, address: str) -> None:
        self.address_file.write_text(address)


def tunnel_of(connection: HTTPConnection) -> Tunnel | None:
    """The server's tunnel, whichever way this request came."""
    tunnel: Tunnel | None = connection.scope.get(_KEY)
    return tunnel


def is_through_tunnel(connection: HTTPConnection) -> bool:
    tunnel = tunnel_of(connection)
    return tunnel is not None and tuple(connection.scope["server"]) == tunnel.listener


def forwarded_for(connection: HTTPConnection) -> list[str]:
    """Each proxy adds its caller at the end."""
    return ",".join(connection.headers.getlist("x-forwarded-for")).replace(",", " ").split()


def is_proxied(connection: HTTPConnection) -> bool:
    """Whether or not the proxy is trusted. An nginx that is told nothing adds no header, but speaks 1.0."""
    has_header = any(name.startswith(_PROXY_HEADERS) for name in connection.headers)
    return has_header or connection.scope.get("http_version") == "1.0" or is_through_tunnel(connection)


class ThroughTunnel:
    """Marks each request with the tunnel, and believes what the tunnel says of its guests."""

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app, self._tunnel = app, tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_KEY] = self._tunnel
        if scope["type"] != "lifespan" and is_through_tunnel(connection := HTTPConnection(scope)):
            named = forwarded_for(connection) or [connection.headers.get("cf-connecting-ip", "")]
            with suppress(ValueError):
                scope["client"] = str(ipaddress.ip_address(named[-1])), 0
            if scope["type"] == "http" and connection.headers.get("x-forwarded-proto") == "https":
                scope["scheme"] = "https"
        await self._app(scope, receive, send)
