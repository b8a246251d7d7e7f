"""What a server does for a tunnel. app/cli/tunnel/sharing.py runs the tunnel itself.

Its traffic comes from loopback, like the host's own, and any header can be forged. So it has a listener of
its own, and a request is a stranger's exactly if it arrived there.
"""

import ipaddress
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

_KEY = "lastcard.tunnel"  # in a request's scope
_PROXY_HEADERS = ("x-forwarded-", "forwarded", "via", "x-real-ip", "cf-connecting-ip")


class Tunnel(NamedTuple):
    listener: tuple[str, int]
    password: str  # for making something through it
    mark: str  # told only on that listener, so that an address can be checked
    folder: Path  # what all worker processes share

    def address(self) -> str:
        """Empty while the tunnel is down."""
        return (self.folder / "address").read_text()

    def announce(self, address: str) -> None:
        (self.folder / "address").write_text(address)

    def carries_sockets(self) -> bool:
        return any(psutil.pid_exists(int(sign.stem)) for sign in self.folder.glob("*.sockets"))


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
        self._sockets = 0

    @contextmanager
    def _carrying(self) -> Iterator[None]:
        """A file shows that this process has a guest, whom a restart of the tunnel would cut off."""
        sign = self._tunnel.folder / f"{os.getpid()}.sockets"
        with suppress(OSError):  # a full disk must not turn the guest away
            sign.touch()
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1
            if not self._sockets:
                sign.unlink(missing_ok=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_KEY] = self._tunnel
        if scope["type"] != "lifespan" and is_through_tunnel(connection := HTTPConnection(scope)):
            named = forwarded_for(connection) or [connection.headers.get("cf-connecting-ip", "")]
            with suppress(ValueError):
                scope["client"] = str(ipaddress.ip_address(named[-1])), 0
            if scope["type"] == "http" and connection.headers.get("x-forwarded-proto") == "https":
                scope["scheme"] = "https"
            if scope["type"] == "websocket":
                with self._carrying():
                    return await self._app(scope, receive, send)
        return await self._app(scope, receive, send)
