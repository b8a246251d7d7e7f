"""The routes that make a party."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from typing_extensions import TypedDict

from app.effects import Encoded
from app.live.node import Node
from app.live.party.live_party import party_in_use
from app.party import documents, from_room, guests, schedule, terms
from app.party.state import MINUTES, NUMBERS, Party, Range
from app.room.draft import Draft
from app.room.kinds.party_table import KEPT_SECONDS
from app.room.model.room import Room
from app.room.people.tokens import key_of
from app.room.text import clean_title
from app.web.downloads.spreadsheets import known_language
from app.web.limits.passwords import require_password
from app.web.limits.rates import NEW_ROOM_BYTES, address_of
from app.web.routes.answers import bearer, described, json_response, live_room, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.routes.pages import likely_language
from app.web.routes.parties import Organised
from app.web.routes.party_bodies import NewParty
from app.web.routes.seats import link_to, new_secret
from app.web.services import services_of
from engine import Refused

router = APIRouter(route_class=JsonRoute)
log = logging.getLogger("lastcard.room")

_Body = Annotated[NewParty, Body(default_factory=NewParty)]
_MAKING = ("bad_password", "bad_title", "bad_rules")


class PartyChoices(TypedDict):
    numbers: dict[str, Range]
    minutes: Range
    clocks: dict[str, int]
    break_seconds: int


@router.get("/api/parties", **described(PartyChoices))
async def party_choices() -> Response:
    """What an organiser may choose, and what holds if they do not."""
    seconds = schedule.BREAK_MS // 1000
    return json_response(
        PartyChoices(numbers=NUMBERS, minutes=MINUTES, clocks=terms.CLOCKS, break_seconds=seconds)
    )


def _terms_in(request: Request, body: NewParty) -> terms.Terms:
    language = known_language(body.language) if body.language else likely_language(request)
    numbers = {name: getattr(body, name) for name in NUMBERS}
    title, classroom = clean_title(body.title or ""), language if body.classroom else ""
    return terms.terms_of(title, body.rules, numbers, body.minutes or 0, classroom)


async def _make(request: Request, body: NewParty, key: str, fill: Callable[[Party, int], Party]) -> str:
    (_, node, limits), address = services_of(request), address_of(request)
    require_password(request, body.password)
    chosen = _terms_in(request, body)
    limits.stored.check(address)
    limits.parties.spend(address)

    def make(code: str, now: int) -> Encoded:
        party = terms.new_party(code, chosen, key, secrets.token_hex(16), now)
        return Encoded(documents.encode(fill(party, now)), seconds=KEPT_SECONDS)

    code = (await node.create(make)).code
    limits.stored.charge(address, NEW_ROOM_BYTES)
    limits.welcome(address, code)
    log.info("Party %s was made.", code)
    return code


def _organised(request: Request, code: str, token: str) -> Response:
    return json_response(Organised(code=code, url=link_to(request, code), token=token), 201)


@router.post("/api/parties", **described(Organised, *_MAKING, "too_fast", "store_unavailable", status=201))
async def create_party(request: Request, body: _Body) -> Response:
    """The token is the organiser's, who has no seat unless they join too."""
    services_of(request).limits.requests.spend(address_of(request))
    token, key = new_secret()
    return _organised(request, await _make(request, body, key, lambda party, now: party), token)


async def _has_thrown_one(node: Node, room: Room, key: str) -> bool:
    """That still gathers. So a request that is sent twice makes one party."""
    with suppress(Refused), party_in_use(node, room.moved_to) as live:
        party = await live.copy.read()
        return party.status == "gathering" and guests.is_organiser(party, key)
    return False


_HOSTING = ("bad_token", "not_host", "only_standing_in", "round_running", "fixed_table", "party_table")


@router.post(
    "/api/rooms/{code}/parties",
    **of_a_room(Organised, *_MAKING, *_HOSTING, "device_full", status=201, token="needed"),
)
async def take_room_to_party(request: Request, code: str, body: _Body) -> Response:
    """For the host, who becomes the organiser. The room's people are guests, and keep their tokens."""
    token = bearer(request)
    with live_room(request, code) as live:
        from_room.require_host(room := live.as_found(await live.copy.read()), key := key_of(token))
        if room.moved_to and await _has_thrown_one(services_of(request).node, room, key):
            return _organised(request, room.moved_to, token)
        own = {"title": room.settings.title, "rules": from_room.rules_of(room), "minutes": MINUTES["usual"]}
        chosen = body.model_copy(update={name: own[name] for name in own if getattr(body, name) is None})
        party = await _make(
            request, chosen, key, lambda party, now: from_room.with_people_of(party, room, now)
        )

        def point_the_way(draft: Draft) -> None:
            same = draft.room.moved_to == room.moved_to  # or the same request has just overtaken this one
            draft.update(moved_to=party if same else draft.room.moved_to or party)

        await live.copy.change(partial(live.decide_as_found, point_the_way), address_of(request))
        return _organised(request, (await live.copy.read()).moved_to or party, token)
