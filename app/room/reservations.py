"""A party's table: its seats are reserved, and it deals one round by itself. Only this module writes that."""

from msgspec.structs import replace

from app.room import stand_ins, whereabouts
from app.room.state import Player, Room, members
from engine import Refused
from engine.choices import MIN_SEATS

KEPT_SECONDS = 7 * 24 * 3600  # a party and each of its tables, after its last change

# Nothing with which one person could hold up the party, or change what the table plays.
_ALLOWED = frozenset(
    {"back", "leave", "forget", "chat", "react", "step_away", "hold", "skip_round", "hurry", "share_device"}
)


def _with(room: Room, **fields: object) -> Room:
    assert room.reservation
    return replace(room, reservation=replace(room.reservation, **fields))


def require_allowed(room: Room, command: str) -> None:
    if room.reservation and command not in _ALLOWED:
        raise Refused("party_table", "That cannot be done at a party's table, which runs by itself.")


def arrived(room: Room, player: Player) -> Room:
    held = room.reservation
    if not held or held.closed or player.id not in held.awaited:
        return room
    return _with(room, awaited=tuple(one for one in held.awaited if one != player.id))


def with_deal_time(room: Room, now: int) -> Room:
    """As soon as all are connected, and otherwise when their time to come is up."""
    assert room.reservation
    at: int | None = room.reservation.deals_by
    if room.reservation.closed:
        at = None
    elif all(player.presence for player in members(room)):
        at = min(room.deals_at or now, now)
    return room if at == room.deals_at else replace(room, deals_at=at)


def those_who_came(room: Room) -> list[Player]:
    assert room.reservation
    return [player for player in members(room) if player.id not in room.reservation.awaited]


def last_call(room: Room, now: int) -> Room:
    """Before the deal, reserves replace those who never came, and whoever is away gets a stand-in."""
    if not (held := room.reservation):
        return room
    came = those_who_came(room)
    claims = [*came, *held.reserves, *(player for player in members(room) if player not in came)]
    seated = claims[: room.rules.seats]
    called = [whereabouts.expected(player, now) for player in held.reserves if player in seated]
    room = replace(room, players=(*(player for player in room.players if player in seated), *called))
    room = _with(room, awaited=(*held.awaited, *(player.id for player in called)), reserves=())
    if len(members(room)) < MIN_SEATS:
        return close(room)
    for player in members(room):
        room = room if player.presence or player.stand_in else stand_ins.call_stand_in(room, player)
    return room


def without_reserve(room: Room, player_id: str) -> Room:
    assert room.reservation
    reserves = tuple(player for player in room.reservation.reserves if player.id != player_id)
    return room if reserves == room.reservation.reserves else _with(room, reserves=reserves)


def gone_since(room: Room) -> dict[str, int]:
    """Who is away from the table, or was when it closed. A node's fault counts only once a stand-in plays."""
    assert room.reservation
    if room.reservation.closed:
        return room.reservation.gone
    began = room.dealt_at or room.reservation.deals_by
    return {
        player.id: began if player.id in room.reservation.awaited else max(began, player.away_since)
        for player in room.players
        if not player.presence and (player.stand_in or not player.cut_off)
    }


def close(room: Room) -> Room:
    """From now on, who comes or goes changes nothing for the party."""
    if not room.reservation:
        return room
    return _with(replace(room, deals_at=None), closed=True, gone=gone_since(room))
