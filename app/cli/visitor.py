"""Visits a Lastcard server as a browser would: directly, and without following redirects."""

import json
import re
import ssl
from base64 import b64encode
from contextlib import suppress
from functools import cache
from socket import create_connection
from typing import Any
from urllib.parse import unquote, urlsplit

import certifi
import httpx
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
        self.scheme = parts.scheme
        self.port = parts.port or (443 if self.scheme == "https" else 80)
        self.host = self.host.lower().removesuffix(":443" if self.scheme == "https" else ":80")
        self.url = f"{self.scheme}://{self.host}{parts.path.rstrip('/')}"
        self._via = via or parts.hostname or ""
        self.is_proxied = False  # Lastcard itself sends no Server or Via header
        self._headers = {"user-agent": f"Lastcard/{__version__}"}
        if login:
            self._headers["authorization"] = f"Basic {b64encode(unquote(login).encode()).decode()}"

    def get(self, path: str, **headers: str) -> str:
        try:
            url = httpx.URL(self.url + path)
            headers |= {**self._headers, "host": url.netloc.decode(), "accept-encoding": "identity"}
            target, tls_name = url.copy_with(host=self._via), {"sni_hostname": url.raw_host.decode()}
            with (
                httpx.Client(verify=_tls(), timeout=_PATIENCE_SECONDS, trust_env=False) as client,
                client.stream("GET", target, headers=headers, extensions=tls_name) as answer,
            ):
                body = next(answer.iter_raw(_MOST_BYTES), b"").decode(errors="replace")
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise Fault(f"it cannot be reached: {error}") from None
        self.is_proxied |= "server" in answer.headers or "via" in answer.headers
        if answer.status_code != 200:
            onward = f", and leads to {place!r}" if (place := answer.headers.get("location")) else ""
            raise Fault(f"{path} answers {answer.status_code}{onward}", answer.status_code, body)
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
                sock=create_connection((self._via, self.port), _PATIENCE_SECONDS),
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
