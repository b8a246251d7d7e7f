"""The routes that take all that a browser keeps to another browser. None needs the server's password."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints
from typing_extensions import TypedDict

from app.live import bundles
from app.live.node import Node
from app.room.fields import NewToken
from app.web.addresses.links import public_origin
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes.answers import bearer, described, json_response
from app.web.routes.json_route import JsonRoute
from app.web.services import services_of


class BundleRoute(JsonRoute):
    max_bytes = 512 * 1024  # over ten years of daily games


router = APIRouter(route_class=BundleRoute)

_Encrypted = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9+/=.]+$")]


class NewBundle(BaseModel):
    id: Annotated[NewToken, Field(description="Random, and of your own making.")]
    outline: _Encrypted
    secrets: _Encrypted


class BundleClaim(BaseModel):
    token: Annotated[NewToken, Field(description="Of your own making. With it, a second try works too.")]


class Added(TypedDict):
    origin: str  # how its link begins


class Outline(TypedDict):
    outline: str


class Secrets(TypedDict):
    secrets: str


_ADDING = ("too_fast", "store_unavailable")
_OPENING = (*_ADDING, "bad_transfer", "room_unreadable", "not_found")


def _node_for_download(request: Request) -> Node:
    _, node, limits = services_of(request)
    limits.costly.spend(address_of(request))
    return node


@router.post("/api/bundles", **described(Added, *_ADDING, status=201))
async def add_bundle(request: Request, body: NewBundle) -> Response:
    """Keeps what a page has encrypted, for ten minutes."""
    (settings, node, limits), address = services_of(request), address_of(request)
    limits.stored.check(address)
    limits.bundles.spend(address)
    await bundles.add(node, body.id, body.outline, body.secrets)
    limits.stored.charge(address, NEW_ROOM_BYTES + len(body.outline) + len(body.secrets))
    return json_response(Added(origin=public_origin(request, settings)), 201)


@router.get("/api/bundles/{id}", **described(Outline, *_OPENING, token="optional"))
async def read_outline(request: Request, id: str) -> Response:
    """Does not use the bundle up. Once it is claimed, this needs the claim's token."""
    outline = await bundles.outline_of(_node_for_download(request), id, bearer(request))
    return json_response(Outline(outline=outline))


@router.post("/api/bundles/{id}/claims", **described(Secrets, *_OPENING, status=201))
async def claim_bundle(request: Request, id: str, body: BundleClaim) -> Response:
    """Uses the bundle up for every other token."""
    secrets = await bundles.claim(_node_for_download(request), id, body.token)
    return json_response(Secrets(secrets=secrets), 201)


@router.delete("/api/bundles/{id}", **described(None, *_OPENING, "bad_token", status=204, token="needed"))
async def delete_bundle(request: Request, id: str) -> Response:
    """With the claim's token, once the bundle has arrived."""
    await bundles.delete(_node_for_download(request), id, bearer(request))
    return Response(status_code=204)
