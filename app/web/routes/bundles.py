"""The routes that take all that a browser keeps to another browser. None needs the server's password."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.live import bundles
from app.live.node import Node
from app.room.fields import NewToken
from app.web.addresses.links import public_origin, qr_code
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes.answers import described, json_response
from app.web.routes.json_route import JsonRoute
from app.web.routes.seats import Link
from app.web.services import services_of


class BundleRoute(JsonRoute):
    max_bytes = 512 * 1024  # over ten years of daily games


router = APIRouter(route_class=BundleRoute)

_Json = Annotated[str, Field(min_length=1, description="As the page has written it.")]
_Key = Annotated[NewToken, Field(description="Random. It is in a body, since an address may be logged.")]


class NewBundle(BaseModel):
    key: _Key
    outline: _Json
    secrets: _Json


class BundleClaim(BaseModel):
    key: _Key
    token: Annotated[NewToken, Field(description="Of your own making. With it, a second try works too.")]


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


@router.post("/api/bundles", **described(Link, *_ADDING, status=201))
async def add_bundle(request: Request, body: NewBundle) -> Response:
    """Keeps it for ten minutes, encrypted with the key."""
    (settings, node, limits), address = services_of(request), address_of(request)
    limits.stored.check(address)
    limits.bundles.spend(address)
    await bundles.add(node, body.key, body.outline, body.secrets)
    limits.stored.charge(
        address, NEW_ROOM_BYTES + len((body.outline + body.secrets).encode()) * 4 // 3
    )  # base64
    url = f"{public_origin(request, settings)}/#bundle={body.key}"
    return json_response(Link(url=url, qr=await asyncio.to_thread(qr_code, url)), 201)


@router.post("/api/bundles/outline", **described(Outline, *_OPENING))
async def read_outline(request: Request, body: BundleClaim) -> Response:
    """Does not use the bundle up. Once it is claimed, this needs the claim's token."""
    outline = await bundles.outline_of(_node_for_download(request), body.key, body.token)
    return json_response(Outline(outline=outline))


@router.post("/api/bundles/claims", **described(Secrets, *_OPENING, status=201))
async def claim_bundle(request: Request, body: BundleClaim) -> Response:
    """Uses the bundle up for every other token."""
    secrets = await bundles.claim(_node_for_download(request), body.key, body.token)
    return json_response(Secrets(secrets=secrets), 201)


@router.post("/api/bundles/receipts", **described(None, *_OPENING, "bad_token", status=204))
async def delete_bundle(request: Request, body: BundleClaim) -> Response:
    """Deletes the bundle, once it has arrived."""
    await bundles.delete(_node_for_download(request), body.key, body.token)
    return Response(status_code=204)
