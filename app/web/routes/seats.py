"""The routes that give out seats."""

import asyncio
import secrets
from functools import partial
from typing import Annotated, NotRequired

import msgspec
from fastapi import APIRouter, Body, Request, Response
from typing_extensions import TypedDict

from app.live.party.live_party import edit_party_of
from app.live.room.past import unlisted_with_key
from app.party import erasure
from app.room.changes import Edit
from app.room.codes import as_code, read_code
from app.room.draft import Draft
from app.room.model.room import Room
from app.room.people import door, identity, knocks, leaving, privacy, seating, transfers
from app.room.people.tokens import holder_of, key_of, member_with_key
from app.room.views.room import RoomView, askers_view, outside_view, room_view
from app.web.addresses.links import public_origin, qr_code
from app.web.assets import file_of, serve
from app.web.limits.rates import address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, live_room, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.services import services_of
from engine import Refused

router = APIRouter(route_class=JsonRoute)


class Seated(TypedDict):
    code: str
    url: str
    token: str
    player: str
    name: NotRequired[str]  # as it was given, which may not be as it was asked for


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


def seated(request: Request, code: str, token: str, player: str, name: str | None = None) -> Response:
    answer = Seated(code=code, url=link_to(request, code), token=token, player=player)
    return json_response({**answer, "name": name} if name else answer, 201)


def _seated_in(request: Request, room: Room, token: str) -> Response:
    member = member_with_key(room, key_of(token))
    return seated(request, room.code, token, member.id, member.name)


async def _changed(request: Request, code: str, edit: Edit, has_token: bool = False) -> Room:
    with live_room(request, code, has_token) as live:
        change = await live.copy.change(partial(live.decide_as_found, edit), address_of(request))
        return change.document if change else await live.copy.read()


async def _changed_by(request: Request, code: str, key: str, edit: Edit, has_token: bool = False) -> Room:
    """For a caller who may have been here before, even if the room no longer lists them."""
    _, node, limits = services_of(request)
    limits.requests.check(address_of(request))
    unlisted = await unlisted_with_key(node.store, as_code(code), key)

    def edit_with_them(draft: Draft) -> None:
        identity.list_again(draft, unlisted)
        edit(draft)

    return await _changed(request, code, edit_with_them, has_token)


_JOINING = ("bad_name", "room_locked", "room_full", "namesake_away")


@router.post("/api/rooms/{code}/players", **of_a_room(Seated, *_JOINING, status=201))
async def join_room(request: Request, code: str, body: bodies.NewPlayer) -> Response:
    """Takes a seat. With the token of someone who has been here, it is that member again."""
    token, key = new_secret(body.token)

    def join(draft: Draft) -> None:
        seating.join(draft, body.name, key, body.avatar, body.unless_away)

    room = await (_changed_by(request, code, key, join) if body.token else _changed(request, code, join))
    return _seated_in(request, room, token)


@router.get("/api/rooms/{code}", **of_a_room(Described, token="optional"))
async def describe_room(request: Request, code: str) -> Response:
    """Of a private room, a stranger gets no people, results, title or date."""
    try:
        with live_room(request, code) as live:
            room = live.as_found(await live.copy.read())
    except Refused as refusal:
        # The page's first look at a link cannot know its kind, and a browser logs each 404 as an error.
        if refusal.why == "party" and "glance" in request.query_params:
            return json_response({"why": refusal.why})
        raise
    token = bearer(request)
    view = room_view(room) if privacy.may_read(room, token) else outside_view(room)
    answer = {**view, "url": link_to(request, room.code)}
    if token:
        key, now = key_of(token), services_of(request).node.heartbeat.now()
        holder = holder_of(room.members, key)
        answer |= {"you": holder and holder.id, "knock": door.number_of(room.door, key, now)}
        answer |= {
            "screen": holder and privacy.screen_pass(holder),
            "askers": askers_view(room) if holder else [],
        }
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
    return _seated_in(request, room, token)


_KNOCKING = ("bad_name", "room_full", "no_such_player", "seat_in_use", "turned_down")


@router.post("/api/rooms/{code}/knocks", **of_a_room(Knocked, *_KNOCKING, status=201))
async def knock(request: Request, code: str, body: bodies.NewKnock) -> Response:
    """Asks to come in, or says "That's me". After a yes from the table, the token opens a seat."""
    (_, node, limits), address, key = services_of(request), address_of(request), key_of(body.token)
    limits.knocks.spend(address)
    body.require_one_wish()

    def ask(draft: Draft) -> None:
        origin = door.origin_of(draft.room.code, address)
        if body.name is None:
            knocks.ask_for_seat(draft, body.player or "", key, origin)
        else:
            knocks.ask_to_come_in(draft, body.name, key, origin)

    room = await _changed_by(request, code, key, ask)
    return json_response(Knocked(number=door.number_of(room.door, key, node.heartbeat.now())), 201)


@router.delete(
    "/api/rooms/{code}/knocks/{number}", **of_a_room(None, "bad_token", status=204, token="needed")
)
async def withdraw_knock(request: Request, code: str, number: int) -> Response:
    """Takes a request back, with the token that it was made for."""
    key = key_of(bearer(request))

    def withdraw(draft: Draft) -> None:
        draft.update(door=door.withdraw(draft.room.door, number, key, draft.now))

    await _changed(request, code, withdraw, has_token=True)
    return Response(status_code=204)


@router.post("/api/rooms/{code}/forget", **of_a_room(None, "bad_token", status=204, token="needed"))
async def forget(request: Request, code: str) -> Response:
    """Deletes the caller's name and chat. The token may be that of someone who has left or was removed."""
    key = key_of(bearer(request))
    services_of(request).limits.costly.spend(address_of(request))
    with live_room(request, code, has_token=True) as live:
        node, room = services_of(request).node, await live.copy.read()
        if await edit_party_of(node, room, partial(erasure.forget, key=key)):
            return Response(status_code=204)
    await _changed_by(request, code, key, lambda draft: leaving.forget_by_key(draft, key), has_token=True)
    return Response(status_code=204)
