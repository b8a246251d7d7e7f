"""The routes that give out seats."""

import asyncio
import secrets
from functools import partial
from typing import Annotated, NotRequired

import msgspec
from fastapi import APIRouter, Body, Request, Response
from typing_extensions import TypedDict

from app.room.changes import Edit
from app.room.codes import read_code
from app.room.draft import Draft
from app.room.model.room import Room
from app.room.people import knocks, leaving, privacy, seating, transfers
from app.room.people.tokens import holder_of, key_of, member_with_key
from app.room.stored.notes import leaver_note
from app.room.views.room import RoomView, room_view
from app.web.addresses.links import public_origin, qr_code
from app.web.assets import file_of, serve
from app.web.limits.rates import address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, live_room, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.services import services_of

router = APIRouter(route_class=JsonRoute)


class Seated(TypedDict):
    code: str
    url: str
    token: str
    player: str


class Described(RoomView):
    url: str
    you: NotRequired[str | None]  # with a token: its player
    knock: NotRequired[int | None]  # with a token: its request for a seat, while that waits
    screen: NotRequired[str | None]  # with a token: the pass that lets a TV watch even a private room


class Link(TypedDict):
    url: str
    qr: str


class Offer(Link):
    key: str


class Knocked(TypedDict):
    number: int | None


def new_secret(chosen: str | None = None) -> tuple[str, str]:
    secret = chosen or secrets.token_urlsafe(24)
    return secret, key_of(secret)


def link_to(request: Request, code: str) -> str:
    return f"{public_origin(request, services_of(request).settings)}/r/{code}"


def seated(request: Request, code: str, token: str, player: str) -> Response:
    return json_response(Seated(code=code, url=link_to(request, code), token=token, player=player), 201)


async def _changed(request: Request, code: str, edit: Edit, has_token: bool = False) -> Room:
    with live_room(request, code, has_token) as live:
        change = await live.copy.change(partial(live.decide_as_found, edit), address_of(request))
        return change.document if change else await live.copy.read()


@router.post(
    "/api/rooms/{code}/players", **of_a_room(Seated, "bad_name", "room_locked", "room_full", status=201)
)
async def join_room(request: Request, code: str, body: bodies.NewPlayer) -> Response:
    """Takes a seat. With the token of someone who has left, their points come back too."""
    token, key = new_secret(body.token)
    room = await _changed(request, code, lambda draft: seating.join(draft, body.name, key, body.avatar))
    return seated(request, room.code, token, member_with_key(room, key).id)


@router.get("/api/rooms/{code}", **of_a_room(Described, token="optional"))
async def describe_room(request: Request, code: str) -> Response:
    with live_room(request, code) as live:
        room = live.as_found(await live.copy.read())
    answer = {**room_view(room), "url": link_to(request, room.code)}
    if token := bearer(request):
        holder = holder_of(room.members, key_of(token))
        answer |= {"you": holder and holder.id, "knock": _knock_number(room, token)}
        answer["screen"] = holder and privacy.screen_pass(holder)
    return json_response(answer)


@router.get("/api/rooms/{code}/invitation", **described(Link, "no_such_room", "too_fast"))
async def invitation(request: Request, code: str) -> Response:
    """Made from the code alone, so it says nothing of whether the room exists."""
    services_of(request).limits.costly.spend(address_of(request))
    url = link_to(request, read_code(code))
    link = msgspec.json.encode(Link(url=url, qr=await asyncio.to_thread(qr_code, url)))
    return serve(request, file_of(link, "application/json"), "no-store")  # gzipped, for a first visit


_OFFERING = ("bad_token", "not_host", "only_standing_in", "no_such_player", "seat_in_use")


@router.post("/api/rooms/{code}/transfers", **of_a_room(Offer, *_OFFERING, status=201, token="needed"))
async def offer_seat(
    request: Request, code: str, body: Annotated[bodies.NewTransfer, Body(default_factory=bodies.NewTransfer)]
) -> Response:
    """A link that moves a seat. It works once, for ten minutes."""
    secret, key = new_secret()
    services_of(request).limits.costly.spend(address_of(request))

    def offer(draft: Draft) -> None:
        caller = member_with_key(draft.room, key_of(bearer(request)))
        transfers.offer_seat(draft, caller, draft.room.member(body.player or caller.id), key)

    url = f"{link_to(request, (await _changed(request, code, offer, has_token=True)).code)}#move={secret}"
    return json_response(Offer(key=secret, url=url, qr=await asyncio.to_thread(qr_code, url)), 201)


@router.post(
    "/api/rooms/{code}/claims",
    **of_a_room(Seated, "bad_transfer", "seat_in_use", "room_full", "bad_name", status=201),
)
async def claim_seat(request: Request, code: str, body: bodies.Claim) -> Response:
    """Uses such a link. The seat's old token dies."""
    token, key = new_secret(body.token)
    room = await _changed(
        request, code, lambda draft: transfers.claim_seat(draft, key_of(body.key), key, body.name)
    )
    return seated(request, room.code, token, member_with_key(room, key).id)


def _knock_number(room: Room, token: str) -> int | None:
    return asked.number if (asked := holder_of(room.door.knocks, key_of(token))) else None


@router.post("/api/rooms/{code}/knocks", **of_a_room(Knocked, "no_such_player", "seat_in_use", status=201))
async def knock(request: Request, code: str, body: bodies.NewKnock) -> Response:
    """Says "That's me". Once someone at the table has confirmed it, the token opens that seat."""
    services_of(request).limits.knocks.spend(address_of(request))
    key = key_of(body.token)
    room = await _changed(request, code, lambda draft: knocks.knock(draft, body.player, key))
    return json_response(Knocked(number=_knock_number(room, body.token)), 201)


@router.delete(
    "/api/rooms/{code}/knocks/{number}", **of_a_room(None, "bad_token", status=204, token="needed")
)
async def withdraw_knock(request: Request, code: str, number: int) -> Response:
    """Takes back "That's me", with the token that it was said for."""
    key = key_of(bearer(request))
    await _changed(request, code, lambda draft: knocks.withdraw(draft, number, key), has_token=True)
    return Response(status_code=204)


@router.post("/api/rooms/{code}/forget", **of_a_room(None, "bad_token", status=204, token="needed"))
async def forget(request: Request, code: str) -> Response:
    """Deletes the caller's name and chat. The token may be that of someone who has left or was removed."""
    (_, node, limits), key = services_of(request), key_of(bearer(request))
    limits.costly.spend(address_of(request))
    [note] = await node.store.read_notes(read_code(code), [leaver_note(key)])
    unlisted_id = msgspec.json.decode(note, type=str) if note else None
    await _changed(
        request, code, lambda draft: leaving.forget_by_key(draft, key, unlisted_id), has_token=True
    )
    return Response(status_code=204)
