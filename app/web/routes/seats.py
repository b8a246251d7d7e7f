"""The routes that make rooms and give out seats."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from functools import partial
from typing import Annotated, NotRequired

import msgspec
from fastapi import APIRouter, Body, Request, Response
from typing_extensions import TypedDict

from app.live.days import winning_line
from app.live.room.room_copy import Edit
from app.room import documents, forgetting, privacy, seating, transfers
from app.room.codes import read_code
from app.room.daily import daily_room
from app.room.state import Room, player_with_id
from app.room.views import RoomView, room_view
from app.web.addresses.links import public_origin, qr_code
from app.web.assets import file_of, serve
from app.web.limits.passwords import require_password
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, chore_for, described, json_response, live_room, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.services import services_of
from engine import Refused, make_rules
from engine.rules import checked

COOKIE = "lastcard_"
_COMPANY_COOKIE = "lastcard-company_"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter(route_class=JsonRoute)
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
    screen: NotRequired[str | None]  # with a token: the pass that lets a TV watch even a private room


class Link(TypedDict):
    url: str
    qr: str


class Offer(Link):
    key: str


class Knocked(TypedDict):
    number: int | None


class KeptSeats(TypedDict):
    tokens: dict[str, str]
    company: NotRequired[dict[str, list[str]]]  # the other seats of a shared device


def new_secret(chosen: str | None = None) -> tuple[str, str]:
    secret = chosen or secrets.token_urlsafe(24)
    return secret, seating.key_of(secret)


def link_to(request: Request, code: str) -> str:
    return f"{public_origin(request, services_of(request).settings)}/r/{code}"


def seated(request: Request, room: Room, token: str) -> Response:
    player = seating.player_with_key(room, seating.key_of(token))
    return json_response(
        Seated(code=room.code, url=link_to(request, room.code), token=token, player=player.id), 201
    )


async def open_room(request: Request, make: Callable[[str, int], Room]) -> Room:
    """Stores what `make` makes of a free code and the time, within the caller's limits."""
    (_, node, limits), address = services_of(request), address_of(request)
    limits.stored.check(address)
    limits.rooms.spend(address)
    room = await node.create(lambda code: make(code, node.heartbeat.now()), documents.encode)
    limits.stored.charge(address, NEW_ROOM_BYTES)
    log.info("Room %s was made.", room.code)
    return room


async def _changed(request: Request, code: str, edit: Edit, has_token: bool = False) -> Room:
    with live_room(request, code, has_token) as live:

        def edit_as_found(room: Room, now: int) -> Room:
            """After a restart, the room may still show the sockets of a node that has gone."""
            found = live.as_found(room, now)
            return room if (edited := edit(found, now)) is found else edited

        return await live.copy.change(edit_as_found) or await live.copy.read()


_MAKING = ("bad_password", "bad_name", "bad_rules", "bad_day", "too_fast", "store_unavailable")


@router.post("/api/rooms", **described(Seated, *_MAKING, status=201))
async def create_room(request: Request, body: bodies.NewRoom) -> Response:
    """Makes a room, with the caller as its host."""
    _, node, limits = services_of(request)
    limits.requests.spend(address_of(request))
    require_password(request, body.password)
    rules, (token, key) = make_rules(body.rules), new_secret(body.token)
    if (day := body.daily) is None:
        make = partial(seating.new_room, rules=rules, chosen=checked(body.rules))
    else:
        async with chore_for(request) as chore:
            make = partial(daily_room, day=day, line=await winning_line(day, node.heartbeat.now(), chore))
    room = await open_room(request, lambda code, now: make(code, name=body.name, key=key, now=now))
    return seated(request, room, token)


@router.post(
    "/api/rooms/{code}/players", **of_a_room(Seated, "bad_name", "room_locked", "room_full", status=201)
)
async def join_room(request: Request, code: str, body: bodies.NewPlayer) -> Response:
    """Takes a seat. With the token of someone who has left, their points come back too."""
    token, key = new_secret(body.token)
    room = await _changed(
        request, code, lambda room, now: seating.join(room, body.name, key, now, body.avatar)
    )
    return seated(request, room, token)


@router.get("/api/rooms/{code}", **of_a_room(Described, token="optional"))
async def describe_room(request: Request, code: str) -> Response:
    with live_room(request, code) as live:
        room = live.as_found(await live.copy.read(), services_of(request).node.heartbeat.now())
    answer = {**room_view(room), "url": link_to(request, room.code)}
    if token := bearer(request):
        holder = seating.holder_of(room, seating.key_of(token))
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

    def offer(room: Room, now: int) -> Room:
        caller = seating.player_with_key(room, seating.key_of(bearer(request)))
        return transfers.offer_seat(room, caller, player_with_id(room, body.player or caller.id), key, now)

    url = f"{link_to(request, (await _changed(request, code, offer, has_token=True)).code)}#move={secret}"
    return json_response(Offer(key=secret, url=url, qr=await asyncio.to_thread(qr_code, url)), 201)


@router.post(
    "/api/rooms/{code}/claims",
    **of_a_room(Seated, "bad_transfer", "seat_in_use", "room_full", "bad_name", status=201),
)
async def claim_seat(request: Request, code: str, body: bodies.Claim) -> Response:
    """Uses such a link. The seat's old token dies."""
    token, key = new_secret(body.token)

    def claim(room: Room, now: int) -> Room:
        is_retry = seating.holder_of(room, key)
        return room if is_retry else transfers.claim_seat(room, seating.key_of(body.key), key, now, body.name)

    return seated(request, await _changed(request, code, claim), token)


def _knock_number(room: Room, token: str) -> int | None:
    return next((knock.number for knock in room.knocks if knock.key == seating.key_of(token)), None)


@router.post("/api/rooms/{code}/knocks", **of_a_room(Knocked, "no_such_player", "seat_in_use", status=201))
async def knock(request: Request, code: str, body: bodies.NewKnock) -> Response:
    """Says "That's me". Once someone at the table has confirmed it, the token opens that seat."""
    services_of(request).limits.knocks.spend(address_of(request))
    key = seating.key_of(body.token)
    room = await _changed(request, code, lambda room, now: transfers.knock(room, body.player, key, now))
    return json_response(Knocked(number=_knock_number(room, body.token)), 201)


@router.delete(
    "/api/rooms/{code}/knocks/{number}", **of_a_room(None, "bad_token", status=204, token="needed")
)
async def withdraw_knock(request: Request, code: str, number: int) -> Response:
    """Takes back "That's me", with the token that it was said for."""
    key = seating.key_of(bearer(request))
    await _changed(
        request, code, lambda room, now: transfers.withdraw_knock(room, number, key), has_token=True
    )
    return Response(status_code=204)


@router.post("/api/rooms/{code}/forget", **of_a_room(None, "bad_token", status=204, token="needed"))
async def forget(request: Request, code: str) -> Response:
    """Deletes the caller's name and chat. The token may be that of someone who has left or was removed."""
    (_, node, limits), key = services_of(request), seating.key_of(bearer(request))
    limits.costly.spend(address_of(request))
    [note] = await node.store.read_notes(read_code(code), [seating.leaver_note(key)])
    await _changed(request, code, lambda room, now: forgetting.erase_by_key(room, key, note), has_token=True)
    return Response(status_code=204)


@router.get("/api/seats/kept", **described(KeptSeats))
async def kept_seats(request: Request) -> Response:
    """The seats in this browser's cookies. Safari drops what scripts store, but not what a server sets."""
    tokens, company = (
        {name.removeprefix(kind): value for name, value in request.cookies.items() if name.startswith(kind)}
        for kind in (COOKIE, _COMPANY_COOKIE)
    )
    shared = {code: joined.split(".") for code, joined in company.items()}
    return json_response(KeptSeats(tokens=tokens, company=shared) if shared else KeptSeats(tokens=tokens))


@router.post("/api/seats/kept", **of_a_room(KeptSeats, "bad_token", token="needed"))
async def keep_seat(request: Request, body: bodies.KeptSeat) -> Response:
    """Puts the caller's token into a cookie or, with `keep` false, deletes that."""
    token = bearer(request)
    if not token.replace("-", "").replace("_", "").isalnum():
        raise Refused("bad_token", "This needs a seat's token.")
    if body.keep:
        with live_room(request, body.code, has_token=True) as live:
            seating.player_with_key(await live.copy.read(), seating.key_of(token))
    code = read_code(body.code)
    response = json_response({"tokens": {code: token} if body.keep else {}})
    # With no path it goes to this folder alone, wherever a proxy has put that.
    secure = request.headers.get("origin", "").startswith("https:")
    cookies = {COOKIE + code: token}
    if body.company or _COMPANY_COOKIE + code in request.cookies:
        cookies[_COMPANY_COOKIE + code] = ".".join(body.company)
    for name, kept in cookies.items():
        lifetime, value = (COOKIE_SECONDS, kept) if body.keep and kept else (0, "")
        response.set_cookie(name, value, lifetime, path=None, secure=secure, httponly=True, samesite="strict")
    return response
