"""What the host does to the table and its players."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.room import seating
from app.room.autoplay import call_stand_in
from app.room.lineup import has_come
from app.room.presence import full_turn
from app.room.state import Level, Pace, Player, Room, announce, members, require_no_round, tell, update
from app.room.text import clean_title
from engine import Refused


def require_rightful(room: Room) -> None:
    if room.keep and room.rightful_host:
        raise Refused("only_standing_in", "That has to wait for the table's own host, who is away.")


def kick(room: Room, player: Player) -> Room:
    if player.id == room.host:
        raise Refused("own_seat", "To go yourself, leave the room.")
    if player.id == room.rightful_host:
        require_rightful(room)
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


def step_away(room: Room, player: Player) -> Room:
    if player.bot:
        raise Refused("not_a_person", "That is only for people, and not for bots.")
    room = update(room, player, stepped_away=player.presence is not None, ready=False)
    return room if player.stand_in else call_stand_in(room, player)


def set_player(
    room: Room, player: Player, head_start: int | None, relaxed: bool | None, level: Level | None, now: int
) -> Room:
    if level and not player.bot:
        raise Refused("not_a_bot", "Only a bot has a level.")
    if level:
        room = update(room, player, bot=level)
    if head_start is not None:
        room = update(room, player, head_start=head_start)
    if relaxed is not None and relaxed != player.relaxed:
        room = announce(update(room, player, relaxed=relaxed), "relaxed" if relaxed else "unrelaxed", player)
        if room.game and room.game.turn == player.seat:
            room = replace(room, deadline=full_turn(room, room.stopped_at or now))
    return room


def set_room(room: Room, title: str | None, keep: bool | None, pace: Pace | None) -> Room:
    if title is not None:
        room = replace(room, title=clean_title(title))
    if keep is not None and keep != room.keep:
        require_rightful(room)
        if keep and room.round - (room.status == "playing") < 1:
            raise Refused("too_early_to_keep", "A room can be kept once a round has been played in it.")
        room = tell(replace(room, keep=keep), {"type": "kept" if keep else "unkept"})
    return replace(room, pace=pace or room.pace)
