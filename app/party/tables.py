"""A party's tables as rooms: how one is made, kept in line with the party, and read."""

from msgspec.structs import replace

from app.party.guests import with_return
from app.party.standings import points_for
from app.party.state import Guest, Party, Score, Table, is_playing, with_guests, with_table
from app.room import reservations, rounds, seating, whereabouts
from app.room.agenda import STAND_IN_AFTER_MS
from app.room.documents import ROOM_FORMAT
from app.room.seating import AVATARS
from app.room.state import Player, Reservation, Room, members, running_game
from engine import make_rules
from engine.core.endings import KNOCKED_OUT_POINTS, call_time, leftovers

ARRIVAL_MS = 20_000
_RECONNECT_MS = 15_000  # after a restart, a table that has not dealt is not given up sooner


def _players(guests: list[Guest], now: int) -> list[Player]:
    """Each keeps the animal that their id gives, unless someone at this table has it."""
    players: list[Player] = []
    for guest in guests:
        player, taken = Player(guest.id, guest.name, guest.key), {one.avatar for one in players}
        avatar = next((one for one in (seating.avatar_of(player), *AVATARS) if one not in taken), None)
        players.append(whereabouts.expected(replace(player, avatar=avatar), now))
    return players


def new_room(party: Party, number: int, now: int) -> Room:
    """It has no host: it deals by itself, and nobody can change it."""
    table, guests = party.tables[number - 1], {guest.id: guest for guest in party.guests}
    everyone = _players([guests[one] for one in (*table.players, *table.reserves) if one in guests], now)
    seated = tuple(player for player in everyone if player.id in table.players)
    reservation = Reservation(
        party.code,
        party.heat,
        number,
        deals_by=now + ARRIVAL_MS,
        final=party.status == "final",
        awaited=tuple(player.id for player in seated),
        reserves=tuple(everyone[len(seated) :]),
    )
    rules, chosen = make_rules({**party.rules, "seats": len(table.players)}), tuple(party.rules)
    room = Room(ROOM_FORMAT, table.code, "", rules, seated, locked=True, joins=party.joins, chosen=chosen)
    return replace(
        room, title=party.title, made_at=now, deals_at=reservation.deals_by, reservation=reservation
    )


def is_table_of(party: Party, number: int, room: Room) -> bool:
    held = room.reservation
    if not held or (held.party, held.heat, held.number) != (party.code, party.heat, number):
        return False
    return party.status == "over" or held.final == (party.status == "final")


def is_over(room: Room) -> bool:
    return bool(room.reservation and room.reservation.closed)


def _close(room: Room, now: int) -> Room:
    return rounds.abandon_round(room, now, "host") if running_game(room) else reservations.close(room)


def in_line(room: Room, table: Table, guests: set[str], is_wanted: bool, now: int) -> Room:
    """The room without those whom the organiser has removed, or closed if the party has ended."""
    if is_over(room):
        return room
    for removed in {*table.players, *table.reserves} - guests:
        room = reservations.without_reserve(room, removed)
        for player in members(room):
            room = seating.remove(room, player, "removed") if player.id == removed else room
    return room if is_wanted else _close(room, now)


def is_given_up(room: Room, deserted_ms: int, now: int) -> bool:
    """No clock runs in a room where nobody is connected, so the party must move it on."""
    if is_over(room) or not (room.reservation and whereabouts.is_waiting(room)):
        return False
    if running_game(room):
        return deserted_ms >= STAND_IN_AFTER_MS
    return now >= room.reservation.deals_by and deserted_ms >= _RECONNECT_MS


def give_up(room: Room, seed: str, now: int) -> Room:
    """The lightest hand wins a round. A table that has not dealt does so, if anyone may yet come to it."""
    if running_game(room):
        return rounds.end_on_time(room, now)
    assert room.reservation
    if not (reservations.those_who_came(room) or room.reservation.reserves):
        return reservations.close(room)
    room = reservations.last_call(room, now)
    return room if is_over(room) else rounds.start(room, seed, now)


def _outcome(room: Room) -> dict[str, int]:
    """Each player's leftover, best place first. Someone who was left alone wins without a deal."""
    if not (game := room.game):
        return {player.id: 0 for player in members(room)}
    ids, left = {player.seat: player.id for player in room.players}, leftovers(game)
    return {ids[seat]: left[seat] for seat in game.places or call_time(game)[0].places or ()}


def _has_gone(guest: Guest, room: Room) -> bool:
    """They missed or abandoned this table, and have not asked for the party since."""
    assert room.reservation
    since = room.reservation.gone.get(guest.id)
    return since is not None and guest.asked_at <= since


def with_result(party: Party, number: int, room: Room) -> Party:
    """Follows a table that is not done. Its result is recorded in the write that marks it done, so once."""
    table, held = party.tables[number - 1], room.reservation
    assert held
    if table.reserves and (room.game or held.closed):
        table = replace(table, players=tuple(player.id for player in room.players), reserves=())
        party = with_table(party, number, table)
    if not held.closed:
        return party
    party = with_table(party, number, replace(table, done=True))
    if not is_playing(party):
        return party
    outcome = _outcome(room)
    places = {player: place for place, player in enumerate(outcome, 1) if player not in held.awaited}
    if held.final:
        return replace(party, final=tuple(places))

    def scored(guest: Guest) -> Guest:
        score = Score(party.heat, number, 0, 0, KNOCKED_OUT_POINTS)
        if place := places.get(guest.id):
            score = Score(party.heat, number, place, points_for(place, len(outcome)), outcome[guest.id])
        missing = guest.missing or _has_gone(guest, room)
        return replace(guest, scores=(*guest.scores, score), missing=missing, asked_at=0)

    return with_guests(party, *(scored(guest) for guest in party.guests if guest.id in table.players))


def with_question(party: Party, guest: Guest, room: Room | None, now: int) -> Party:
    """A guest who asks for the party is here. `room` is their table, until its result is recorded."""
    if party.status == "over":
        return party
    if guest.missing:
        return with_return(party, guest, now)
    since = reservations.gone_since(room).get(guest.id) if room and (room.game or is_over(room)) else None
    return (
        party if since is None or guest.asked_at > since else with_guests(party, replace(guest, asked_at=now))
    )
