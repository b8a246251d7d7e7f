"""The routes that make rooms."""

import logging

from fastapi import APIRouter, Request, Response

from app.effects import Encoded
from app.live.days import winning_line
from app.live.room.live_room import new_seed
from app.live.room.room_copy import encoded
from app.room.changes import Edit, decide
from app.room.kinds import daily
from app.room.model.room import Settings
from app.room.people import seating
from app.web.limits.passwords import require_password
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes import bodies
from app.web.routes.answers import chore_for, described
from app.web.routes.json_route import JsonRoute
from app.web.routes.seats import Seated, new_secret, seated
from app.web.services import services_of
from engine import make_rules
from engine.rules import checked

router = APIRouter(route_class=JsonRoute)
log = logging.getLogger("lastcard.room")


async def open_room(request: Request, token: str, settings: Settings, set_up: Edit) -> Response:
    """Makes a room, within the caller's limits. `set_up` seats the caller first."""
    (_, node, limits), address = services_of(request), address_of(request)
    limits.stored.check(address)
    limits.rooms.spend(address)

    def make(code: str, now: int) -> Encoded:
        change = decide(seating.empty_room(code, settings, now), set_up, now, new_seed)
        assert change
        return encoded(change)

    write = await node.create(make)
    limits.stored.charge(address, NEW_ROOM_BYTES + sum(map(len, write.lines)))
    log.info("Room %s was made.", write.code)
    return seated(request, write.code, token, "p1")


_MAKING = ("bad_password", "bad_name", "bad_rules", "bad_day", "too_fast", "store_unavailable")


@router.post("/api/rooms", **described(Seated, *_MAKING, status=201))
async def create_room(request: Request, body: bodies.NewRoom) -> Response:
    """Makes a room, with the caller as its host."""
    _, node, limits = services_of(request)
    limits.requests.spend(address_of(request))
    require_password(request, body.password)
    settings, (token, key) = (
        Settings(make_rules(body.rules), tuple(checked(body.rules))),
        new_secret(body.token),
    )
    if (day := body.daily) is None:
        return await open_room(request, token, settings, lambda draft: seating.join(draft, body.name, key))
    async with chore_for(request) as chore:
        line = await winning_line(day, node.heartbeat.now(), chore)
    return await open_room(
        request, token, settings, lambda draft: daily.set_up(draft, body.name, key, day, line)
    )
