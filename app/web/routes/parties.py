"""The routes of a party."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app.live.node import Node
from app.live.party.live_party import LiveParty, party_in_use
from app.party import erasure, guests, knocks
from app.party.spreadsheet import spreadsheet
from app.party.state import Party
from app.party.views import DoorView, PartyView, Scene
from app.room.codes import read_code
from app.room.people import door
from app.room.people.tokens import holder_of, key_of
from app.room.text import plain
from app.web.addresses.links import qr_code
from app.web.downloads.spreadsheets import BOM, Separator, csv_rows, download_headers, words_in
from app.web.limits.rates import Limits, address_of
from app.web.routes import party_bodies as bodies
from app.web.routes.answers import bearer, json_response, of_a_room
from app.web.routes.bodies import NewKnock
from app.web.routes.json_route import JsonRoute
from app.web.routes.party_commands import carried_out
from app.web.routes.seats import Knocked, Offer, Seated, link_to, new_secret, seated
from app.web.services import services_of

router = APIRouter(prefix="/api/parties", route_class=JsonRoute)


class Organised(TypedDict):
    code: str
    url: str
    token: str


@asynccontextmanager
async def opened_party(
    node: Node, limits: Limits, address: str, typed: str, key: str
) -> AsyncIterator[LiveParty]:
    """Past the limit of wrong codes, it opens only for a right token or an address that knows it."""
    limits.guest_requests.check(key)
    limits.requests.spend(address)
    with limits.guessing(address, has_token=True):
        code = read_code(typed)
    with party_in_use(node, code) as live:
        is_known = limits.venues.knows(address, code)
        with limits.guessing(address, bool(key) or is_known):
            party = await live.copy.read()
        if holder_of(party.guests, key):
            limits.guest_requests.charge(key, 1)
            limits.welcome(address, code, key)
        elif not (is_known or guests.is_organiser(party, key)):
            limits.wrong_codes.check(address)
        limits.welcome(address, code)
        if party.status not in ("gathering", "over"):
            node.watch(code)
        yield live


def _key(request: Request) -> str:
    return key_of(token) if (token := bearer(request)) else ""


def _opened(request: Request, code: str, key: str | None = None) -> AbstractAsyncContextManager[LiveParty]:
    _, node, limits = services_of(request)
    return opened_party(node, limits, address_of(request), code, _key(request) if key is None else key)


def _view(request: Request, live: LiveParty, scene: Scene) -> Response:
    party, key, now = scene.party, _key(request), services_of(request).node.heartbeat.now()
    view = {**scene.outline, "url": link_to(request, party.code), "now": now, **scene.lists}
    if guests.is_organiser(party, key):
        view |= {**live.door_view(party), "would_win": scene.would_win}
    else:
        view |= DoorView(knocks=[], askers=[])
    if key:
        is_removed = bool(holder_of(party.removed, key)) and not scene.row_of(key)
        view |= {**scene.caller(key), "knock": door.number_of(party.door, key, now), "removed": is_removed}
    return json_response(view)


_JOINING = (
    "bad_name",
    "party_full",
    "party_over",
    "party_locked",
    "namesake_away",
    "bad_token",
    "device_full",
)


@router.post("/{code}/players", **of_a_room(Seated, *_JOINING, status=201))
async def join_party(request: Request, code: str, body: bodies.NewGuest) -> Response:
    """The token opens the guest's seat at each of their tables."""
    (token, key), beside = new_secret(body.token), "" if body.beside is None else key_of(body.beside)

    def join(party: Party, now: int) -> Party:
        if body.unless_away:
            owner = holder_of(party.guests, beside)
            at_hand = guests.by_device(party).get(owner.device, [owner]) if owner else []
            knocks.require_no_namesake(
                party, body.name, key, live.connected(party) | {one.key for one in at_hand}
            )
        return guests.join(party, body.name, key, now, beside)

    async with _opened(request, code, key) as live:
        known = live.copy.document
        if body.unless_away and known and door.namesakes(plain(body.name), known.guests):
            await live.hear_from_other_nodes()
        party = (await live.change(join)).party
    services_of(request).limits.welcome(address_of(request), party.code, key)
    guest = guests.guest_with_key(party, key)
    return seated(request, party.code, token, guest.id, guest.name)


_KNOCKING = ("bad_name", "party_full", "party_over", "no_such_player", "seat_in_use", "turned_down")


@router.post("/{code}/knocks", **of_a_room(Knocked, *_KNOCKING, status=201))
async def knock_at_party(request: Request, code: str, body: NewKnock) -> Response:
    """Asks to come in, or says "That's me". After the organiser's yes, the token is a guest's."""
    (_, node, limits), address, key = services_of(request), address_of(request), key_of(body.token)
    body.require_one_wish()

    def ask(party: Party, now: int) -> Party:
        origin = door.origin_of(party.code, address)
        if body.name is None:
            return knocks.ask_to_be(party, body.player or "", key, origin, now, live.connected(party))
        return knocks.ask_to_come_in(party, body.name, key, origin, now)

    async with _opened(request, code, key) as live:
        if body.player:
            await live.hear_from_other_nodes()
        party = (await live.change(ask)).party
    limits.welcome(address, party.code, key)  # those who wait ask again and again
    return json_response(Knocked(number=door.number_of(party.door, key, node.heartbeat.now())), 201)


@router.delete("/{code}/knocks/{number}", **of_a_room(None, "bad_token", status=204, token="needed"))
async def withdraw_party_knock(request: Request, code: str, number: int) -> Response:
    """Takes a request back, with the token that it was made for."""
    async with _opened(request, code) as live:
        await live.change(lambda party, now: knocks.withdraw(party, number, _key(request), now))
    return Response(status_code=204)


@router.get("/{code}", **of_a_room(PartyView, token="optional"))
async def describe_party(request: Request, code: str) -> Response:
    """A guest who was left out for missing a table gets one again by asking here."""
    async with _opened(request, code) as live:
        return _view(request, live, await live.read(_key(request)))


_COMMANDING = ("not_organiser", "too_few_guests", "not_started", "no_such_player", "party_over")
_STEERING = ("paused", "party_started")
_ANSWERING = ("no_such_knock", "seat_in_use", "party_full", "bad_name")


@router.post(
    "/{code}/commands", **of_a_room(PartyView, *_COMMANDING, *_STEERING, *_ANSWERING, token="needed")
)
async def command_party(request: Request, code: str, command: bodies.PartyCommand) -> Response:
    """For the organiser. A command that has done its work already does nothing."""

    def carry_out(party: Party, now: int) -> Party:
        guests.require_organiser(party, _key(request))
        return carried_out(party, command, now, live.connected(party))

    async with _opened(request, code) as live:
        if command.type == "delete":
            services_of(request).limits.costly.spend(address_of(request))
            return _view(request, live, await live.delete(_key(request)))
        if command.type == "vouch" and command.allow:
            await live.hear_from_other_nodes()
        return _view(request, live, await live.change(carry_out))


@router.post("/{code}/leave", **of_a_room(PartyView, "bad_token", token="needed"))
async def leave_party(request: Request, code: str) -> Response:
    """Takes a guest off the list or, after the start, out of the heats that are to come."""
    async with _opened(request, code) as live:
        return _view(request, live, await live.change(lambda party, now: guests.leave(party, _key(request))))


@router.post("/{code}/relaxed", **of_a_room(None, "bad_token", status=204, token="needed"))
async def ask_relaxed(request: Request, code: str) -> Response:
    """A guest asks to play relaxed. The organiser answers with `set_player`."""
    async with _opened(request, code) as live:
        await live.change(lambda party, now: guests.ask_relaxed(party, _key(request)))
    return Response(status_code=204)


@router.post("/{code}/forget", **of_a_room(None, "bad_token", status=204, token="needed"))
async def forget_guest(request: Request, code: str) -> Response:
    """Deletes the caller's name and chat, at every table too. Also after leaving, or only asking."""
    services_of(request).limits.costly.spend(address_of(request))
    async with _opened(request, code) as live:
        await live.change(lambda party, now: erasure.forget(party, _key(request)))
    return Response(status_code=204)


@router.post("/{code}/transfers", **of_a_room(Offer, "not_organiser", status=201, token="needed"))
async def offer_role(request: Request, code: str) -> Response:
    """A link that moves the organiser's role. It works once, for ten minutes."""
    services_of(request).limits.costly.spend(address_of(request))
    secret, key = new_secret()
    async with _opened(request, code) as live:
        await live.change(lambda party, now: guests.offer_role(party, _key(request), key, now))
    url = f"{link_to(request, live.copy.code)}#organise={secret}"
    return json_response(Offer(key=secret, url=url, qr=await asyncio.to_thread(qr_code, url)), 201)


@router.post("/{code}/claims", **of_a_room(Organised, "bad_transfer", status=201))
async def claim_role(request: Request, code: str, body: bodies.RoleClaim) -> Response:
    """Uses such a link. The organiser's old token dies."""
    token, key = new_secret(body.token)
    async with _opened(request, code, "") as live:
        await live.change(lambda party, now: guests.claim_role(party, key_of(body.key), key, now))
    return json_response(
        Organised(code=live.copy.code, url=link_to(request, live.copy.code), token=token), 201
    )


@router.get("/{code}/standings.csv", **of_a_room(None, media_type="text/csv"))
async def standings_file(
    request: Request, code: str, language: str = "", separator: Separator = "comma"
) -> Response:
    """With a `language`, the header and the reasons for ties are in its words."""
    services_of(request).limits.costly.spend(address_of(request))
    words = words_in(language) if language else None
    async with _opened(request, code) as live:
        party = (await live.read()).party
    headers = download_headers(f"lastcard-party-{party.code}.csv")
    rows = spreadsheet(party, words)
    return Response(BOM + csv_rows(rows, separator), 200, headers, "text/csv")
