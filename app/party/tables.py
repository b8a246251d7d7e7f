"""A party's tables as rooms: how one is made, kept in line with the party, and read."""

from math import ceil

from msgspec.structs import replace

from app.party.guests import with_return
from app.party.schedule import arrival_ms, party_time
from app.party.standings import points_for
from app.party.state import Guest, Party, Score, Table, is_playing, with_guests, with_table
from app.room.agenda import STAND_IN_AFTER_MS
from app.room.draft import Draft
from app.room.kinds import party_table
from app.room.kinds.party_table import table_of
from app.room.model.door import Door
from app.room.model.kinds import PartyTable
from app.room.model.members import Away, Member, Options, Person
from app.room.model.phases import Lobby, Wait
from app.room.model.room import Room, Settings
from app.room.people import seating
from app.room.play import clocks, dealing, rounds
from engine import Rules, make_rules
from engine.core.endings import KNOCKED_OUT_POINTS, call_time, leftovers

_RECONNECT_MS = 15_000  # after a restart, a table that has not dealt is not given up sooner


def _members(guests: list[Guest], now: int) -> tuple[Member, ...]:
    """Each keeps the animal that they brought, or else the one of their id, unless someone here has that."""
    members: tuple[Member, ...] = ()
    taken = {guest.avatar for guest in guests if guest.avatar}
    for guest in guests:
        taken.add(avatar := guest.avatar or seating.free_avatar(guest.id, taken))
        members += (
            Member(
                guest.id, guest.name, avatar, Person(guest.key, Away(now)), Options(relaxed=guest.relaxed)
            ),
        )
    return members


def _rules_at(party: Party, table: Table, now: int) -> Rules:
    """A table that must end in time has a limit on its round, so that its rulebook says what happens then."""
    rules = {**party.rules, "seats": len(table.players)}
    if party.stage_ends and not rules["round_minutes"]:
        rules["round_minutes"] = max(1, min(60, ceil((party.stage_ends - party_time(party, now)) / 60_000)))
    return make_rules(rules)


def new_room(party: Party, number: int, now: int) -> Room:
    """It has no host: it deals by itself, and nobody can change it."""
    table, guests = party.tables[number - 1], {guest.id: guest for guest in party.guests if guest.key}
    everyone = _members([guests[one] for one in (*table.players, *table.reserves) if one in guests], now)
    seated = tuple(member for member in everyone if member.id in table.players)
    kind = PartyTable(
        party.code,
        party.heat,
        number,
        deals_by=now + arrival_ms(party, now),
        final=party.status == "final",
        awaited=tuple(member.id for member in seated),
        reserves=everyone[len(seated) :],
        ends_by=party.stage_ends,
        classroom=bool(party.classroom),
        edition=party.edition,
    )
    settings = Settings(_rules_at(party, table, now), tuple(party.rules), party.title)
    wait = Wait(now, halt=party_table.PAUSE) if party.paused_at else Wait(now, deals_at=kind.deals_by)
    door = Door(locked=True, joins=party.joins)
    return Room(1, Lobby(wait), {}, table.code, now, settings, kind, door, members=seated)


def is_table_of(party: Party, number: int, room: Room) -> bool:
    kind = room.kind
    if not isinstance(kind, PartyTable) or (kind.party, kind.heat, kind.number) != (
        party.code,
        party.heat,
        number,
    ):
        return False
    return party.status == "over" or kind.final == (party.status == "final")


def follow_course(draft: Draft, table: Table, guests: set[str], is_wanted: bool) -> None:
    """Takes out those whom the organiser has removed, and closes the table if the party has ended."""
    if table_of(draft.room).closed:
        return
    for removed in {*table.players, *table.reserves} - guests:
        party_table.remove(draft, removed)
    if not is_wanted and draft.room.playing:
        rounds.abandon_round(draft, "host")
    elif not is_wanted:
        party_table.close(draft)


def catch_up(draft: Draft, party: Party) -> None:
    """Brings a table of any heat in line with the party: see `Backlog`."""
    table = table_of(draft.room)
    if table.edition < party.edition:
        draft.delete()
        return
    is_newer = party.version > table.party_version  # a slow node must not bring back an old name or pause
    _follow_guests(draft, party, is_newer)
    if not is_newer:
        return
    draft.update(kind=replace(table_of(draft.room), party_version=party.version))
    if table.closed:
        return
    if party.paused_at:
        party_table.pause(draft)
    else:
        party_table.resume(draft, draft.now + arrival_ms(party, draft.now), party.stage_ends)


def _follow_guests(draft: Draft, party: Party, is_newer: bool) -> None:
    """Gives it the party's names and tokens, and takes out the removed and the forgotten."""
    guests = {guest.id: guest for guest in (*party.removed, *party.guests)}
    staying, table = {guest.id for guest in party.guests}, table_of(draft.room)
    for member in (*draft.room.everyone, *table.reserves):
        guest = guests.get(member.id)
        if not (guest and guest.name):
            party_table.forget(draft, member)
        elif member.id not in staying:
            party_table.remove(draft, member.id)
        elif is_newer:
            party_table.identify(draft, member, guest.name, guest.key)
            party_table.relax(draft, member.id, guest.relaxed)


def is_given_up(room: Room, deserted_ms: int, now: int) -> bool:
    """No clock runs in a room where nobody is connected, so the party must move it on."""
    table = table_of(room)
    if table.closed or room.first_socket or clocks.halt_of(room):
        return False
    if 0 < table.ends_by <= now:
        return True
    if room.playing:  # phones that slept through a pause have their full time after it
        return min(deserted_ms, now - table.resumed_at) >= STAND_IN_AFTER_MS
    return now >= table.deals_by and deserted_ms >= _RECONNECT_MS


def give_up(draft: Draft) -> None:
    """The lightest hand wins a round. A table that has not dealt does so, if anyone may yet come to it."""
    if draft.room.playing:
        rounds.end_on_time(draft)
    elif not (party_table.those_who_came(draft.room) or table_of(draft.room).reserves):
        party_table.close(draft)
    elif party_table.last_call(draft):
        dealing.start(draft)


def _outcome(room: Room) -> dict[str, int]:
    """Each player's leftover, best place first. Someone who was left alone wins without a deal."""
    if not (game := room.game):
        return {member.id: 0 for member in room.staying}
    left = leftovers(game)
    return {room.seats[seat]: left[seat] for seat in game.places or call_time(game)[0].places or ()}


def _has_gone(guest: Guest, room: Room) -> bool:
    """They missed or abandoned this table, and have not asked for the party since."""
    since = table_of(room).gone.get(guest.id)
    return since is not None and guest.asked_at <= since


def with_result(party: Party, number: int, room: Room) -> Party:
    """Follows a table that is not done. Its result is recorded in the write that marks it done, so once."""
    table, kind = party.tables[number - 1], table_of(room)
    if table.reserves and (room.game or kind.closed):
        table = replace(table, players=tuple(member.id for member in room.members), reserves=())
        party = with_table(party, number, table)
    if not kind.closed:
        return party
    party = with_table(party, number, replace(table, done=True))
    if not is_playing(party):
        return party
    outcome = _outcome(room)
    places = {player: place for place, player in enumerate(outcome, 1) if player not in kind.awaited}
    if kind.final:
        return replace(party, final=tuple(places))

    def scored(guest: Guest) -> Guest:
        score = Score(party.heat, number, 0, 0, KNOCKED_OUT_POINTS)
        if place := places.get(guest.id):
            score = Score(party.heat, number, place, points_for(place, len(outcome)), outcome[guest.id])
        missing = guest.missing or _has_gone(guest, room)
        return replace(guest, scores=(*guest.scores, score), missing=missing, asked_at=0)

    # Those who were removed get theirs too: they may be let back in, and it says where their name is.
    removed = tuple(scored(guest) if guest.id in table.players else guest for guest in party.removed)
    staying = (scored(guest) for guest in party.guests if guest.id in table.players)
    return with_guests(replace(party, removed=removed), *staying)


def with_question(party: Party, guest: Guest, room: Room | None, now: int) -> Party:
    """A guest who asks for the party is here. `room` is their table, until its result is recorded."""
    if party.status == "over":
        return party
    if guest.missing:
        return with_return(party, guest, now)
    has_begun = room and (room.game or table_of(room).closed)
    since = party_table.gone_since(room).get(guest.id) if room and has_begun else None
    if since is None or guest.asked_at > since:
        return party
    return with_guests(party, replace(guest, asked_at=now))
