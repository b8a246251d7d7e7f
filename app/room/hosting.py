"""What the host does to the table and its players."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.room import permissions, seating, stand_ins
from app.room.clocks import full_turn
from app.room.lineup import has_come
from app.room.stand_ins import step_away as step_away
from app.room.state import (
    Level,
    Pace,
    Player,
    Room,
    announce,
    members,
    player_with_id,
    require_no_round,
    tell,
    update,
)
from app.room.text import clean_title
from engine import Refused


def kick(room: Room, player: Player) -> Room:
    if player.id == room.host:
        raise Refused("own_seat", "To go yourself, leave the room.")
    permissions.require_rank(room, player_with_id(room, room.host), permissions.rank_to_remove(room, player))
    return seating.remove(room, player, "removed")


def order_seats(room: Room, ids: Sequence[str]) -> Room:
    """Whoever has left, or has not come, may be left out."""
    require_no_round(room)
    by_id = {player.id: player for player in room.players}
    needed = {player.id for player in members(room) if has_come(room, player)}
    if len({*ids}) != len(ids) or not needed <= {*ids} <= by_id.keys():
        raise Refused("bad_order", "The order must name every player once.")
    listed = [by_id.pop(player_id) for player_id in ids]
    return replace(room, players=(*listed, *by_id.values()))


def set_player(
    room: Room, player: Player, head_start: int | None, relaxed: bool | None, level: Level | None, now: int
) -> Room:
    if level:
        room = stand_ins.set_level(room, player, level)
    if head_start is not None:
        room = update(room, player, head_start=head_start)
    if relaxed is not None and relaxed != player.relaxed:
        room = announce(update(room, player, relaxed=relaxed), "relaxed" if relaxed else "unrelaxed", player)
        if room.game and room.game.turn == player.seat:
            room = replace(room, deadline=full_turn(room, now))
    return room


def set_room(
    room: Room,
    title: str | None,
    keep: bool | None,
    pace: Pace | None,
    private: bool | None = None,
    next_evening: int | None = None,
) -> Room:
    """None leaves a setting as it is. A `next_evening` of 0 takes the date away."""

    def changes(setting: str, value: object) -> bool:
        if value is None or value == (getattr(room, setting) or type(value)()):
            return False
        permissions.require(room, player_with_id(room, room.host), setting)
        return True

    if title is not None and changes("title", clean_title(title)):
        room = replace(room, title=clean_title(title))
    if changes("keep", keep):
        if keep and room.round - (room.status == "playing") < 1:
            raise Refused("too_early_to_keep", "A room can be kept once a round has been played in it.")
        room = tell(replace(room, keep=keep, next_evening=None), {"type": "kept" if keep else "unkept"})
    if changes("private", private):
        room = tell(replace(room, private=private), {"type": "private" if private else "public"})
    if changes("next_evening", next_evening):
        if not room.keep:
            raise Refused("not_kept", "Only a standing table can have a next evening.")
        room = replace(room, next_evening=next_evening or None)
    return replace(room, pace=pace or room.pace)
