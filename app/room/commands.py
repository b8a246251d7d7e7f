"""A player's command, from who may give it to what it does."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from app.room import archive, hosting, lineup, matches, presence, rounds, seating, transfers
from app.room.state import (
    Player,
    Room,
    announce,
    member_with_id,
    people_in_round,
    player_with_id,
    require_no_round,
    require_round,
    tell,
    update,
)
from engine import Move, Refused

Command = Mapping[str, Any]  # a frame that has passed app.edge.frames
MOVES = frozenset({"play", "draw", "pass", "color", "uno", "catch", "challenge"})
FREE_IDS, LARGEST_STEP = 2**52, 1000  # above the first, an id may rise by the second, so they never run out


class Order(NamedTuple):
    room: Room
    player: Player
    fields: Command
    now: int
    new_seed: Callable[[], str]

    @property
    def named(self) -> Player:
        return member_with_id(self.room, self.fields["player"])

    def given(self, *names: str) -> tuple[Any, Any, Any]:
        first, second, third, *_ = *map(self.fields.get, names), None
        return first, second, third


def obey(room: Room, key: str, command: Command, now: int, new_seed: Callable[[], str]) -> Room:
    """Returns the very same room for a command that has been applied before."""
    player = seating.player_with_key(room, key)
    number, kind = command["id"], command["type"]
    if number <= player.ack:
        return room
    if number > max(FREE_IDS, player.ack + LARGEST_STEP):
        raise Refused("bad_frame", f'Above 2^52, "id" may be at most {LARGEST_STEP} more than your last ack.')
    if kind not in ("hold", "step_away"):
        room = presence.come_back(room, player, now)
    room = update(room, player, ack=number, timeouts=0)
    if kind in MOVES:
        return _move(room, player, command, now)
    if kind in _FOR_THE_HOST:
        seating.require_host(room, player)
    if not (handler := _FOR_ANYONE.get(kind) or _FOR_THE_HOST.get(kind)):
        raise Refused("bad_frame", "There is no such command.")
    return lineup.with_countdown(
        handler(Order(room, player_with_id(room, player.id), command, now, new_seed)), now
    )


def _move(room: Room, player: Player, command: Command, now: int) -> Room:
    if room.game and player.seat is None:
        raise Refused("not_dealt_in", "You will be dealt into the next round.")
    move = dict(command)
    del move["id"]
    room = replace(room, held=False) if room.held and move["type"] not in ("uno", "catch") else room
    return rounds.make_move(room, player.seat or 0, cast(Move, move), now, calls=player.relaxed)


def _ready(order: Order) -> Room:
    require_no_round(order.room)
    return update(order.room, order.player, ready=order.fields["ready"])


def _sit_out(order: Order) -> Room:
    room, player, sits_out = order.room, order.player, order.fields["sitting_out"]
    if sits_out == player.sitting_out:
        return room
    return announce(
        update(room, player, sitting_out=sits_out, ready=False), "sits_out" if sits_out else "sits_in", player
    )


def _hold(order: Order) -> Room:
    if order.fields["held"] and [player.id for player in people_in_round(order.room)] != [order.player.id]:
        raise Refused("not_alone", "Only someone who plays alone can hold the bots. Pause the game instead.")
    return replace(order.room, held=order.fields["held"], resumed_at=order.now)


def _skip_round(order: Order) -> Room:
    game = require_round(order.room)
    if any(player.seat not in game.out for player in people_in_round(order.room)):
        raise Refused("people_still_in", "A round can be skipped only once no person is left in it.")
    return presence.resume(replace(order.room, hurried=True, held=False), order.player, order.now)


def _delete_room(order: Order) -> Room:
    """The node deletes it, once the table has been told."""
    hosting.require_rightful(order.room)
    return tell(order.room, {"type": "deleted"})


def _hand_over(order: Order) -> Room:
    owner, heir = (player_with_id(order.room, order.fields[name]) for name in ("player", "to"))
    return transfers.hand_over(order.room, owner, heir, order.now)


_FOR_ANYONE: dict[str, Callable[[Order], Room]] = {
    "back": lambda order: order.room,
    "leave": lambda order: seating.remove(order.room, order.player, "left"),
    # The node reads what lies beside the room, and adds it to the command.
    "forget": lambda order: archive.forget(order.room, order.player, *order.given("headings", "chat")[:2]),
    "chat": lambda order: archive.say(order.room, order.player, order.fields["text"]),
    "react": lambda order: announce(order.room, "react", order.player, order.fields["reaction"]),
    "rename": lambda order: seating.rename(order.room, order.player, *order.given("name", "avatar")[:2]),
    "pause": lambda order: presence.pause(order.room, order.player, order.now),
    "resume": lambda order: presence.resume(order.room, order.player, order.now),
    "step_away": lambda order: hosting.step_away(order.room, order.player),
    "ready": _ready,
    "sit_out": _sit_out,
    "vouch": lambda order: transfers.answer_knock(
        order.room, order.player, order.fields["knock"], order.fields["allow"], order.now
    ),
    "hold": _hold,
    "skip_round": _skip_round,
}
_FOR_THE_HOST: dict[str, Callable[[Order], Room]] = {
    "start": lambda order: rounds.start(order.room, order.new_seed(), order.now),
    "rules": lambda order: rounds.set_rules(order.room, order.fields["rules"]),
    "add_bot": lambda order: seating.add_bot(order.room, order.fields.get("level", "normal")),
    "lock": lambda order: replace(order.room, locked=order.fields["locked"]),
    "kick": lambda order: hosting.kick(order.room, order.named),
    "hand_over": _hand_over,
    "end_round": lambda order: rounds.abandon_round(order.room, order.now, "host"),
    "new_match": lambda order: matches.new_match(order.room),
    "seat_order": lambda order: hosting.order_seats(order.room, order.fields["players"]),
    "make_host": lambda order: seating.make_host(order.room, order.named),
    "stand_in": lambda order: hosting.step_away(order.room, order.named),
    "set_player": lambda order: hosting.set_player(
        order.room, order.named, *order.given("head_start", "relaxed", "level"), order.now
    ),
    "set_room": lambda order: hosting.set_room(order.room, *order.given("title", "keep", "pace")),
    "stop_countdown": lambda order: lineup.unready(order.room),
    "delete_room": _delete_room,
}
