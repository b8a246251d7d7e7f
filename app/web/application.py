"""Puts the server together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import __version__
from app.live import metrics
from app.live.collector import rare_pauses
from app.live.node import Node
from app.room.fields import what_is_wrong
from app.store.contract import StoreUnavailable
from app.web.addresses.links import PREFIX, host_of
from app.web.addresses.tunnel import ThroughTunnel, Tunnel
from app.web.assets import site
from app.web.limits.rates import Limits
from app.web.routes import api, pages
from app.web.routes.answers import json_response, status_of
from app.web.services import Services, store_unavailable
from app.web.settings import Settings
from app.web.socket.connection import Sockets
from app.web.socket.parties import PartyConnection
from app.web.socket.rooms import RoomConnection
from engine import Refused

log = logging.getLogger("lastcard.node")

# Before 15.4, Safari does not count a page's own socket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"
)
_SAFETY_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"no-referrer")]


class SafetyHeaders:
    def __init__(self, app: ASGIApp, allowed_origins: str) -> None:
        self.app, self.ancestors = app, allowed_origins or "'none'"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                host = host_of(HTTPConnection(scope))
                sockets = "" if "[" in host else f" ws://{host} wss://{host}"
                policy = _POLICY.format(sockets=sockets, ancestors=self.ancestors).encode()
                message["headers"] = [
                    *message["headers"],
                    (b"content-security-policy", policy),
                    *_SAFETY_HEADERS,
                ]
            await send(message)

        await self.app(scope, receive, send_with_headers if scope["type"] == "http" else send)


class SubPath:
    """Takes the public path off the front of an address, unless a proxy has done so."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self.app, self.prefix = app, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix = self.prefix
        if scope["type"] != "lifespan" and not prefix:
            prefix = HTTPConnection(scope).headers.get("x-forwarded-prefix", "").rstrip("/")
        path = scope.get("path", "")
        if prefix and path == prefix and scope["type"] == "http":
            await pages.redirect(scope, f"./{prefix.rpartition('/')[2]}/", 308)(scope, receive, send)
            return
        if prefix and path.startswith(f"{prefix}/"):
            raw_path = b"/" + scope["raw_path"].split(b"/", prefix.count("/") + 1)[-1]
            scope = {**scope, "path": path[len(prefix) :], "raw_path": raw_path, PREFIX: prefix}
        await self.app(scope, receive, send)


class _WithTokens(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return description


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        if status == HTTPStatus.NOT_FOUND and (page := pages.lost(request)):
            return page
        response = json_response({"code": status.name.lower(), "message": f"{status.description}."}, status)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        kind = "field" if first["loc"][0] == "body" else "parameter"
        error = Refused("bad_request", what_is_wrong(first, kind))
    refusal = error if isinstance(error, Refused) else store_unavailable()
    metrics.REFUSALS.labels(refusal.code).inc()
    cause = {"why": refusal.why} if refusal.why else {}
    return json_response({"code": refusal.code, "message": refusal.message, **cause}, status_of(refusal.code))


def create_app(settings: Settings, tunnel: Tunnel | None = None) -> FastAPI:
    limits = Limits(settings.rate_limits)
    node = Node(settings.store(), settings.keep_days * 24 * 3600, limits.stored.charge)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        site()
        async with rare_pauses(lambda: limits.open_sockets), node.running():
            log.info(
                "Lastcard %s, node %s, keeps its rooms in %s.",
                __version__,
                node.heartbeat.node,
                node.store.name,
            )
            yield
        log.info("Node %s has stopped.", node.heartbeat.node)

    servers = [{"url": settings.public_url}] if settings.public_url else None
    app = _WithTokens(
        title="Lastcard",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        servers=servers,
    )
    app.state.services = Services(settings, node, limits)
    app.router.routes += api.ROUTES
    if settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins.split(),
            allow_methods=("GET", "HEAD", "POST", "DELETE"),
            allow_headers=("Authorization", "Lastcard-Token", "Lastcard-Address"),
            allow_credentials=False,  # the cookies hold the tokens of this browser's seats
            expose_headers=("Content-Disposition",),
        )
    app.add_middleware(SafetyHeaders, allowed_origins=settings.allowed_origins)
    app.add_middleware(Sockets, PartyConnection)
    app.add_middleware(Sockets, RoomConnection)
    app.add_middleware(SubPath, prefix=urlsplit(settings.public_url).path)
    if tunnel:
        app.add_middleware(ThroughTunnel, tunnel=tunnel)
    for kind in (Refused, StoreUnavailable, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    return app
