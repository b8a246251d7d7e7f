"""Visits a Lastcard server as a browser would: directly, and without following redirects."""

import json
import re
import ssl
from base64 import b64encode
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from socket import create_connection
from socket import socket as Socket
from typing import Any
from urllib.parse import unquote, urlsplit

import certifi
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from app import __version__

_PATIENCE_SECONDS = 8
_MOST_BYTES = 2**20


class Fault(Exception):
    """What went wrong, as the end of a sentence."""

    def __init__(self, message: str, status: int = 0, body: str = "") -> None:
        super().__init__(message)
        self.status, self.body = status, body

    @property
    def is_full(self) -> bool:
        return self.status == 429


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # on macOS, Python may come with no authorities
    return context


class Visitor:
    """A user and password in the address are for a proxy that asks for them.

    With `via`, it connects to that name and never looks the address's own up.
    """

    def __init__(self, url: str, via: str = "") -> None:
        parts = urlsplit(url)
        login, _, self.host = parts.netloc.rpartition("@")
        self.scheme, self._name, self._path = parts.scheme, parts.hostname or "", parts.path.rstrip("/")
        self.port = parts.port or (443 if self.scheme == "https" else 80)
        self.host = self.host.lower().removesuffix(":443" if self.scheme == "https" else ":80")
        self.url = f"{self.scheme}://{self.host}{self._path}"
        self._via = via or self._name
        self.is_proxied = False  # Lastcard itself sends no Server or Via header
        self._headers = {"user-agent": f"Lastcard/{__version__}"}
        if login:
            self._headers["authorization"] = f"Basic {b64encode(unquote(login).encode()).decode()}"

    def _line(self) -> Socket:
        return create_connection((self._via, self.port), _PATIENCE_SECONDS)

    def get(self, path: str, **headers: str) -> str:
        try:
            with closing(HTTPConnection(self._name, self.port)) as connection:
                connection.default_port = 443 if self.scheme == "https" else 80  # which Host leaves out
                connection.sock = self._line()
                if self.scheme == "https":
                    connection.sock = _tls().wrap_socket(connection.sock, server_hostname=self._name)
                connection.request("GET", self._path + path, headers={**self._headers, **headers})
                answer = connection.getresponse()
                body = answer.read(_MOST_BYTES).decode(errors="replace")
        except (OSError, HTTPException, ValueError) as error:
            raise Fault(f"it cannot be reached: {error}") from None
        self.is_proxied |= "server" in answer.headers or "via" in answer.headers
        if answer.status != 200:
            onward = f", and leads to {place!r}" if (place := answer.headers["location"]) else ""
            raise Fault(f"{path} answers {answer.status}{onward}", answer.status, body)
        return body

    def page(self) -> None:
        if not (script := re.search(r'src="\.(/static/\w+/main\.js)"', self.get("/"))):
            raise Fault("its page is not Lastcard's")
        self.get(script[1])

    def checkup(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            facts = json.loads(self.get("/api/checkup", **{"lastcard-address": self.url}))
            if isinstance(facts, dict) and "origin_from" in facts:
                return facts
        raise Fault("/api/checkup does not answer as Lastcard does")

    def socket(self) -> None:
        """A frame goes each way. It needs no room, since any frame before `hello` is refused."""
        try:
            with connect(
                f"ws{self.url.removeprefix('http')}/ws/check",
                sock=self._line(),
                ssl=_tls() if self.scheme == "https" else None,
                additional_headers=self._headers,
                user_agent_header=None,
                proxy=None,
                open_timeout=_PATIENCE_SECONDS,
                close_timeout=1,
            ) as line:
                line.send('{"type": "ping"}')
                answer = line.recv(_PATIENCE_SECONDS)
        except (OSError, WebSocketException) as error:
            status = error.response.status_code if isinstance(error, InvalidStatus) else 0
            raise Fault(f"its WebSocket does not work: {error or 'no answer'}", status) from None
        if "hello_first" not in str(answer):
            raise Fault("its WebSocket does not answer as Lastcard's does")
