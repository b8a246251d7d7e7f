"""The routes that say where this server is: for the lobby, and for `lastcard doctor`."""

import time
from typing import Literal

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app import __version__
from app.web.addresses.adapters import adapters
from app.web.addresses.links import (
    Reach,
    Source,
    has_fleeting_origin,
    host_of,
    origin_and_source,
    reach_of,
)
from app.web.addresses.tunnel import forwarded_for, is_through_tunnel, tunnel_of
from app.web.limits.rates import address_of
from app.web.routes.answers import described, json_response
from app.web.services import services_of

router = APIRouter()


class Choice(TypedDict):
    name: str
    address: str


class Address(TypedDict):
    origin: str  # how links begin
    reach: Reach
    fleeting: bool  # the address will most likely be another next week
    tunnel: Literal["up", "down"] | None
    adapters: list[Choice]  # for a browser on the server's own machine


class Checkup(TypedDict):
    version: str
    now: int
    caller: str
    forwarded_for: list[str]
    scheme: str
    host: str
    origin: str
    origin_from: Source
    tunnel_mark: str | None


@router.get("/api/address", **described(Address, "too_fast"))
async def address(request: Request) -> Response:
    """The address in links, and who can open it."""
    services = services_of(request)
    services.limits.requests.spend(address_of(request))
    origin, source = origin_and_source(request, services.settings)
    is_shared = source == "tunnel"
    choices = adapters() if source == "adapter" else []
    return json_response(
        Address(
            origin=origin,
            reach="anyone" if is_shared else reach_of(origin),
            fleeting=has_fleeting_origin(request, services.settings),
            tunnel=("up" if is_shared else "down") if tunnel_of(request) else None,
            adapters=[Choice(name=one.name, address=str(one.address)) for one in choices],
        )
    )


@router.get("/api/checkup", **described(Checkup, "too_fast"))
async def checkup(request: Request) -> Response:
    """This request as the server sees it, after any proxies."""
    services, tunnel = services_of(request), tunnel_of(request)
    services.limits.requests.spend(address_of(request))
    origin, source = origin_and_source(request, services.settings)
    return json_response(
        Checkup(
            version=__version__,
            now=time.time_ns() // 10**6,
            caller=request.client.host.removeprefix("::ffff:") if request.client else "",
            forwarded_for=[one.removeprefix("::ffff:") for one in forwarded_for(request)],
            scheme=request.scope["scheme"],
            host=host_of(request),
            origin=origin,
            origin_from=source,
            tunnel_mark=tunnel.mark if tunnel and is_through_tunnel(request) else None,
        )
    )
