"""Who is connected, and what that means for the clocks."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from app.room.state import Player, Presence, Room, announce, player_in_seat, running_game, update

LEAST_TURN_MS = 5000
NEW_EVENING_MS = 10 * 60_000

_presence_of = attrgetter("presence")


def is_waiting(room: Room) -> bool:
    """With nobody connected, no deadline acts."""
    return not any(map(_presence_of, room.players))


def full_turn(room: Room, now: int) -> int | None:
    game = running_game(room)
    if not (game and room.rules.turn_seconds):
        return None
    player = player_in_seat(room, game.turn)
    return None if player.relaxed or player.cut_off else now + room.rules.turn_seconds * 1000


def stop_clocks(room: Room, now: int) -> Room:
    return replace(room, stopped_at=now) if room.stopped_at is None else room


def run_clocks(room: Room, now: int) -> Room:
    """Each goes on from where it stopped, unless the table is still paused."""
    if room.stopped_at is None or room.paused:
        return room
    lost = max(0, now - room.stopped_at)
    players = [
        replace(one, away_since=min(now, one.away_since + lost)) if one.key else one for one in room.players
    ]
    return replace(
        room,
        players=tuple(
            one if one.presence else later for one, later in zip(room.players, players, strict=True)
        ),
        deadline=room.deadline and max(room.deadline + lost, now + LEAST_TURN_MS),
        ends_at=room.ends_at and room.ends_at + lost,
        deals_at=room.deals_at and room.deals_at + lost,
        stopped_at=None,
        resumed_at=now,
    )


def _last_active(room: Room) -> int:
    return max(room.resumed_at, room.game.at if room.game else 0)


def restart_clocks(room: Room, now: int, stalled_since: int | None = None) -> Room:
    """After a time in which nobody could play, that time counts against nobody."""
    if stalled_since is not None:
        room = _reopen_windows(room, stalled_since, now)
    if room.paused:
        return room
    room = run_clocks(stop_clocks(room, max(stalled_since or 0, _last_active(room))), now)
    players = [replace(one, away_since=now) if one.key and not one.presence else one for one in room.players]
    return replace(room, players=tuple(players), deadline=full_turn(room, now))


def _reopen_windows(room: Room, since: int, now: int) -> Room:
    """The record's clock goes back to the oldest of them, so a replay finds each catch in its window."""
    if not (game := running_game(room)):
        return room
    window = game.rules.book.catch_ms
    if not (caught_up := [(seat, at) for seat, at in game.exposed if max(since, game.at) - at < window]):
        return room
    return replace(
        room,
        game=replace(game, at=now, exposed=tuple((seat, now) for seat, _ in caught_up)),
        logged_at=max(room.logged_at, game.at - room.dealt_at),
        dealt_at=room.dealt_at + now - min(at for _, at in caught_up),
    )


def connect(room: Room, player: Player, node: str, now: int) -> Room:
    since = max(now, player.presence.since + 1) if player.presence else now
    return restore(room, player, Presence(node, since), now)


def restore(room: Room, player: Player, socket: Presence, now: int) -> Room:
    was_waiting = is_waiting(room)
    if was_waiting and room.keep and now - _last_active(room) > NEW_EVENING_MS:
        room = replace(
            room, players=tuple(replace(one, absent=bool(one.key), ready=False) for one in room.players)
        )
    room = update(room, player, presence=socket, away_since=0, cut_off=False, absent=False)
    # An overdue deadline means that no live node was there to act on it.
    if was_waiting or (room.deadline is not None and room.deadline <= now):
        room = restart_clocks(room, now)
    elif player.cut_off and room.game and room.game.turn == player.seat:
        room = replace(room, deadline=full_turn(room, now))
    if room.rightful_host == player.id:
        room = announce(replace(room, host=player.id, rightful_host=None), "host", player)
    room = replace(room, held=False)
    return room if player.stepped_away else come_back(room, player, now)


def come_back(room: Room, player: Player, now: int) -> Room:
    """Sends a player's stand-in away."""
    if not player.stand_in:
        return room
    if room.game and room.deadline and room.game.turn == player.seat:
        room = replace(room, deadline=max(room.deadline, now + LEAST_TURN_MS))
    return announce(update(room, player, stand_in=False, stepped_away=False, timeouts=0), "back", player)


def disconnect(room: Room, is_gone: Callable[[Presence], bool], now: int, cut_off: bool = False) -> Room:
    """`cut_off`: their node is at fault, so their turn clock stops."""
    for player in room.players:
        if player.presence and is_gone(player.presence):
            room = update(room, player, presence=None, away_since=now, cut_off=cut_off)
            if cut_off and room.game and room.game.turn == player.seat:
                room = replace(room, deadline=None)
            if is_waiting(room):
                room = stop_clocks(room, _last_active(room) if cut_off else now)
    return room


def pause(room: Room, player: Player, now: int) -> Room:
    return (
        room if room.paused else announce(stop_clocks(replace(room, paused=player.id), now), "paused", player)
    )


def resume(room: Room, player: Player, now: int) -> Room:
    return announce(run_clocks(replace(room, paused=None), now), "resumed", player) if room.paused else room
