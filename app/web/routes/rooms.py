"""The routes that make rooms, and list the public ones."""

import logging
from typing import Any

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.effects import Change, Encoded
from app.live.room.listing import ListedRoom
from app.live.room.live_room import new_seed
from app.live.room.room_copy import encoded
from app.room.changes import Edit, decide
from app.room.fields import NewToken, Word
from app.room.kinds import daily
from app.room.model.room import Settings
from app.room.people import seating
from app.web.limits.passwords import require_password
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes.answers import chore_for, described, json_response, patience_of
from app.web.routes.json_route import JsonRoute
from app.web.routes.seats import Seated, link_to, new_secret, seated
from app.web.services import services_of
from engine import Refused, make_rules
from engine.rules import checked

router = APIRouter(route_class=JsonRoute)
log = logging.getLogger("lastcard.room")


class NewRoom(BaseModel):
    name: str | None = Field(None, description="The host's. It is needed unless the room is `empty`.")
    token: NewToken | None = None
    rules: dict[str, Any] | None = None
    password: str | None = None
    daily: Word | None = Field(None, description="A date. Its deal of the day decides the rules.")
    practice: bool = Field(False, description="With `daily`: this is no first try, so it has hints.")
    empty: bool = Field(False, description="Nobody is seated, and the first person to join is the host.")


class EmptyRoom(TypedDict):
    code: str
    url: str


class ListedRooms(TypedDict):
    rooms: list[ListedRoom]


async def _make_room(request: Request, settings: Settings, set_up: Edit) -> str:
    """Makes a room, within the caller's limits, and returns its code."""
    (_, node, limits), address = services_of(request), address_of(request)
    limits.stored.check(address)
    limits.rooms.spend(address)

    def make(code: str, now: int) -> Encoded:
        room = seating.empty_room(code, settings, now)
        return encoded(decide(room, set_up, now, new_seed) or Change(replace(room, version=1)))

    write = await node.create(make)
    limits.stored.charge(address, NEW_ROOM_BYTES + sum(map(len, write.lines)))
    log.info("Room %s was made.", write.code)
    return write.code


async def open_room(request: Request, token: str, settings: Settings, set_up: Edit) -> Response:
    """Makes a room with the caller as its host. `set_up` seats the caller first."""
    return seated(request, await _make_room(request, settings, set_up), token, "p1")


async def _open_empty_room(request: Request, body: NewRoom, settings: Settings) -> Response:
    for field, value in (("token", body.token), ("daily", body.daily)):
        if value is not None:
            raise Refused(
                "bad_request", f'The field "{field}" is for a seat, and an empty room gives you none.'
            )
    code = await _make_room(request, settings, lambda draft: None)
    return json_response(EmptyRoom(code=code, url=link_to(request, code)), 201)


_MAKING = (
    "bad_password",
    "bad_name",
    "bad_rules",
    "bad_day",
    "still_dealing",
    "too_fast",
    "store_unavailable",
)


@router.post("/api/rooms", **described(Seated | EmptyRoom, *_MAKING, status=201))
async def create_room(request: Request, body: NewRoom) -> Response:
    """Makes a room, with the caller as its host unless it is `empty`."""
    _, node, limits = services_of(request)
    limits.requests.spend(address_of(request))
    require_password(request, body.password)
    settings = Settings(make_rules(body.rules), tuple(checked(body.rules)))
    if body.practice and body.daily is None:
        raise Refused("bad_request", 'The field "practice" is for a deal of the day, and needs "daily".')
    if body.empty:
        return await _open_empty_room(request, body, settings)
    if (name := body.name) is None:
        raise Refused("bad_request", 'The field "name" is wrong: Field required. An "empty" room needs none.')
    token, key = new_secret(body.token)
    if (day := body.daily) is None:
        return await open_room(request, token, settings, lambda draft: seating.join(draft, name, key))
    async with chore_for(request) as chore:
        line = await node.days.winning_line(day, node.heartbeat.now(), chore, patience_of(request))
    return await open_room(
        request, token, settings, lambda draft: daily.set_up(draft, name, key, day, line, body.practice)
    )


@router.get("/api/rooms", **described(ListedRooms, "too_fast", "store_unavailable"))
async def list_rooms(request: Request) -> Response:
    """The rooms that are open to anyone on this server, and have someone connected."""
    _, node, limits = services_of(request)
    limits.requests.spend(address_of(request))
    return json_response(ListedRooms(rooms=await node.listing.entries()))
