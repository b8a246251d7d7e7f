"""The routes that make rooms and give out seats."""

import asyncio
import logging
import secrets
import unicodedata
from hmac import compare_digest
from typing import NotRequired

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app.edge import frames
from app.edge.answers import OF_ANY_ROOM, bearer, described, json_response, live_room, read_body
from app.edge.limits import NEW_ROOM_BYTES, address_of
from app.edge.links import public_origin, qr_code
from app.edge.services import services_of
from app.live.room_copy import Edit
from app.room import seating, transfers
from app.room.codes import read_code
from app.room.state import Room, player_with_id
from app.room.views import RoomView, room_view
from engine import Refused, make_rules
from engine.rules import checked

COOKIE = "lastcard_"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter()
log = logging.getLogger("lastcard.room")


class Seated(TypedDict):
    code: str
    url: str
    token: str
    player: str


class Described(RoomView):
    url: str
    you: NotRequired[str | None]  # with a token: its player
    knock: NotRequired[int | None]  # with a token: its request for a seat, while that waits


class Link(TypedDict):
    url: str
    qr: str


class Offer(Link):
    key: str


class Knocked(TypedDict):
    number: int | None


class KeptSeats(TypedDict):
    tokens: dict[str, str]


def _secret(chosen: str | None = None) -> tuple[str, str]:
    secret = chosen or secrets.token_urlsafe(24)
    return secret, seating.key_of(secret)


def _link(request: Request, code: str) -> str:
    return f"{public_origin(request, services_of(request).settings)}/r/{code}"


def _seated(request: Request, room: Room, token: str) -> Response:
    player = seating.player_with_key(room, seating.key_of(token))
    return json_response(
        Seated(code=room.code, url=_link(request, room.code), token=token, player=player.id), 201
    )


async def _changed(request: Request, code: str, edit: Edit, has_token: bool = False) -> Room:
    with live_room(request, code, has_token) as live:
        return await live.copy.change(edit) or await live.copy.read()


def _require_password(request: Request, typed: str | None) -> None:
    settings, _, limits = services_of(request)
    if not (password := settings.password.get_secret_value()):
        return
    limits.wrong_passwords.check(address_of(request))
    # Hashed first, so that the time shows not even the length.
    right, given = (
        seating.key_of(unicodedata.normalize("NFKC", text.strip())) for text in (password, typed or "")
    )
    if not compare_digest(right, given):
        limits.wrong_passwords.charge(address_of(request), bool(typed))
        raise Refused("bad_password", "Making a room on this server needs its password.")


@router.post(
    "/api/rooms",
    **described(
        Seated,
        "bad_password",
        "bad_name",
        "bad_rules",
        "too_fast",
        "store_unavailable",
        status=201,
        body=frames.NewRoom,
    ),
)
async def create_room(request: Request) -> Response:
    """Makes a room, with the caller as its host."""
    (_, node, limits), address = services_of(request), address_of(request)
    limits.requests.spend(address)
    body = await read_body(request, frames.NewRoom)
    _require_password(request, body.password)
    rules, (token, key) = make_rules(body.rules), _secret(body.token)
    limits.stored.check(address)
    limits.rooms.spend(address)
    room = await node.create_room(rules, body.name, key, checked(body.rules))
    limits.stored.charge(address, NEW_ROOM_BYTES)
    log.info("Room %s was made.", room.code)
    return _seated(request, room, token)


@router.post(
    "/api/rooms/{code}/players",
    **described(Seated, *OF_ANY_ROOM, "bad_name", "room_locked", "room_full", status=201, body=frames.Join),
)
async def join_room(request: Request, code: str) -> Response:
    """Takes a seat. With the token of someone who has left, their points come back too."""
    body = await read_body(request, frames.Join)
    token, key = _secret(body.token)
    return _seated(
        request,
        await _changed(request, code, lambda room, now: seating.join(room, body.name, key, now)),
        token,
    )


@router.get("/api/rooms/{code}", **described(Described, *OF_ANY_ROOM, token="optional"))
async def describe_room(request: Request, code: str) -> Response:
    with live_room(request, code) as live:
        room = live.without_the_gone(await live.copy.read(), 0)
    answer = {**room_view(room), "url": _link(request, room.code)}
    if token := bearer(request):
        holder = seating.holder_of(room, seating.key_of(token))
        answer |= {"you": holder and holder.id, "knock": _knock_number(room, token)}
    return json_response(answer)


@router.get("/api/rooms/{code}/invitation", **described(Link, "no_such_room", "too_fast"))
async def invitation(request: Request, code: str) -> Response:
    """Made from the code alone, so it says nothing of whether the room exists."""
    services_of(request).limits.costly.spend(address_of(request))
    url = _link(request, read_code(code))
    return json_response(Link(url=url, qr=await asyncio.to_thread(qr_code, url)))


@router.post(
    "/api/rooms/{code}/transfers",
    **described(
        Offer,
        *OF_ANY_ROOM,
        *("bad_token", "not_host", "no_such_player", "seat_in_use"),
        status=201,
        body=frames.NewTransfer,
        token="needed",
    ),
)
async def offer_seat(request: Request, code: str) -> Response:
    """A link that moves a seat. It works once, for ten minutes."""
    body, (secret, key) = await read_body(request, frames.NewTransfer), _secret()
    services_of(request).limits.costly.spend(address_of(request))

    def offer(room: Room, now: int) -> Room:
        caller = seating.player_with_key(room, seating.key_of(bearer(request)))
        return transfers.offer_seat(room, caller, player_with_id(room, body.player or caller.id), key, now)

    url = f"{_link(request, (await _changed(request, code, offer, has_token=True)).code)}#move={secret}"
    return json_response(Offer(key=secret, url=url, qr=await asyncio.to_thread(qr_code, url)), 201)


@router.post(
    "/api/rooms/{code}/claims",
    **described(
        Seated, *OF_ANY_ROOM, "bad_transfer", "seat_in_use", "room_full", status=201, body=frames.Claim
    ),
)
async def claim_seat(request: Request, code: str) -> Response:
    """Uses such a link. The seat's old token dies."""
    body = await read_body(request, frames.Claim)
    token, key = _secret(body.token)

    def claim(room: Room, now: int) -> Room:
        is_retry = seating.holder_of(room, key)
        return room if is_retry else transfers.claim_seat(room, seating.key_of(body.key), key, now)

    return _seated(request, await _changed(request, code, claim), token)


def _knock_number(room: Room, token: str) -> int | None:
    return next((knock.number for knock in room.knocks if knock.key == seating.key_of(token)), None)


@router.post(
    "/api/rooms/{code}/knocks",
    **described(Knocked, *OF_ANY_ROOM, "no_such_player", "seat_in_use", status=201, body=frames.NewKnock),
)
async def knock(request: Request, code: str) -> Response:
    """Says "That's me". Once someone at the table has confirmed it, the token opens that seat."""
    body = await read_body(request, frames.NewKnock)
    services_of(request).limits.knocks.spend(address_of(request))
    key = seating.key_of(body.token)
    room = await _changed(request, code, lambda room, now: transfers.knock(room, body.player, key, now))
    return json_response(Knocked(number=_knock_number(room, body.token)), 201)


@router.get("/api/seats/kept", **described(KeptSeats))
async def kept_seats(request: Request) -> Response:
    """The seats in this browser's cookies. Safari drops what scripts store, but not what a server sets."""
    cookies = request.cookies.items()
    return json_response(
        {"tokens": {name.removeprefix(COOKIE): token for name, token in cookies if name.startswith(COOKIE)}}
    )


@router.post(
    "/api/seats/kept", **described(KeptSeats, *OF_ANY_ROOM, "bad_token", body=frames.KeptSeat, token="needed")
)
async def keep_seat(request: Request) -> Response:
    """Puts the caller's token into a cookie or, with `keep` false, deletes that."""
    body, token = await read_body(request, frames.KeptSeat), bearer(request)
    if not token.replace("-", "").replace("_", "").isalnum():
        raise Refused("bad_token", "This needs a seat's token.")
    if body.keep:
        with live_room(request, body.code, has_token=True) as live:
            seating.player_with_key(await live.copy.read(), seating.key_of(token))
    code = read_code(body.code)
    response = json_response({"tokens": {code: token} if body.keep else {}})
    # With no path it goes to this folder alone, wherever a proxy has put that.
    secure = request.headers.get("origin", "").startswith("https:")
    lifetime, value = (COOKIE_SECONDS, token) if body.keep else (0, "")
    response.set_cookie(
        COOKIE + code, value, lifetime, path=None, secure=secure, httponly=True, samesite="strict"
    )
    return response
