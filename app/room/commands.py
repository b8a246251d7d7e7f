"""A player's command, from who may give it to what it does."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from app.effects import Delete
from app.room import (
    chat,
    clocks,
    devices,
    forgetting,
    hosting,
    hosts,
    lineup,
    permissions,
    presence,
    rounds,
    seating,
    stand_ins,
    transfers,
)
from app.room.state import (
    Player,
    Room,
    announce,
    member_with_id,
    people_in_round,
    player_on_turn,
    player_with_id,
    tell,
    update,
    with_effect,
)
from engine import Move, Refused

Command = Mapping[str, Any]  # a frame that has passed app.web.socket.frames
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
    return obey_player(room, seating.player_with_key(room, key), command, now, new_seed)


def obey_player(room: Room, player: Player, command: Command, now: int, new_seed: Callable[[], str]) -> Room:
    number, kind = command["id"], command["type"]
    if number <= player.ack:
        return room
    if number > FREE_IDS and number > player.ack + LARGEST_STEP:
        raise Refused("bad_frame", f'Above 2^52, "id" may be at most {LARGEST_STEP} more than your last ack.')
    if player.stand_in and kind not in ("hold", "step_away", "share_device"):
        room = presence.come_back(room, player, now)
    room = stand_ins.acknowledge(room, player, number)
    if kind in MOVES:
        return _move(room, player, command, now)
    if kind not in _HANDLERS:
        raise Refused("bad_frame", "There is no such command.")
    permissions.require(room, player, kind)
    order = Order(room, player_with_id(room, player.id), command, now, new_seed)
    return lineup.with_countdown(_HANDLERS[kind](order), now)


def _move(room: Room, player: Player, command: Command, now: int) -> Room:
    if room.game and player.seat is None:
        raise Refused("not_dealt_in", "You will be dealt into the next round.")
    move = dict(command)
    del move["id"]
    if room.leftover:  # a program of release 1.1 knows no other way to choose
        room = clocks.resume(room, player, now)
    if room.held and move["type"] not in ("uno", "catch"):
        room = clocks.let_go(room)
    return rounds.make_move(room, player.seat or 0, cast(Move, move), now, calls=player.relaxed)


def _sit_out(order: Order) -> Room:
    room, player, sits_out = order.room, order.player, order.fields["sitting_out"]
    if sits_out == player.sitting_out:
        return room
    return announce(
        update(room, player, sitting_out=sits_out, ready=False), "sits_out" if sits_out else "sits_in", player
    )


def _hurry(order: Order) -> Room:
    """Someone who waits for the next deal may too, if nobody in the round is there to do it."""
    slow = player_on_turn(order.room)
    if order.player.seat is None and any(
        one.presence and one is not slow for one in people_in_round(order.room)
    ):
        raise Refused("not_dealt_in", "You will be dealt into the next round.")
    return clocks.hurry(order.room, order.player, order.now)


def _start(order: Order) -> Room:
    room = rounds.new_game(order.room, order.now) if order.room.leftover else order.room
    return rounds.start(room, order.new_seed(), order.now)


def _hand_over(order: Order) -> Room:
    owner, heir = (player_with_id(order.room, order.fields[name]) for name in ("player", "to"))
    return transfers.hand_over(order.room, owner, heir, order.now)


def _set_room(order: Order) -> Room:
    settings = order.given("title", "keep", "pace")
    return hosting.set_room(order.room, *settings, *order.given("private", "next_evening")[:2])


_HANDLERS: dict[str, Callable[[Order], Room]] = {
    "back": lambda order: order.room,
    "leave": lambda order: seating.remove(order.room, order.player, "left"),
    "forget": lambda order: forgetting.erase(order.room, order.player),
    "chat": lambda order: chat.say(order.room, order.player, order.fields["text"]),
    "react": lambda order: announce(order.room, "react", order.player, order.fields["reaction"]),
    "ask_relaxed": lambda order: announce(order.room, "asked_relaxed", order.player),
    "rename": lambda order: seating.rename(order.room, order.player, *order.given("name", "avatar")[:2]),
    "pause": lambda order: clocks.pause(order.room, order.player, order.now),
    "resume": lambda order: clocks.resume(order.room, order.player, order.now),
    "carry_on": lambda order: rounds.carry_on(order.room, order.player, order.new_seed(), order.now),
    "hurry": _hurry,
    "step_away": lambda order: stand_ins.step_away(order.room, order.player),
    "ready": lambda order: update(order.room, order.player, ready=order.fields["ready"]),
    "sit_out": _sit_out,
    "share_device": lambda order: devices.share(order.room, order.player, order.fields["device"]),
    "vouch": lambda order: transfers.answer_knock(
        order.room, order.player, order.fields["knock"], order.fields["allow"], order.now
    ),
    "hold": lambda order: clocks.hold(order.room, order.player, order.fields["held"], order.now),
    "skip_round": lambda order: clocks.skip_round(order.room, order.player, order.now),
    "start": _start,
    "rules": lambda order: rounds.set_rules(order.room, order.fields["rules"]),
    "add_bot": lambda order: seating.add_bot(order.room, order.fields.get("level", "normal")),
    "lock": lambda order: replace(order.room, locked=order.fields["locked"]),
    "kick": lambda order: hosting.kick(order.room, order.named),
    "hand_over": _hand_over,
    "end_round": lambda order: rounds.abandon_round(order.room, order.now, "host"),
    "new_match": lambda order: rounds.new_game(order.room, order.now),
    "seat_order": lambda order: hosting.order_seats(order.room, order.fields["players"]),
    "make_host": lambda order: hosts.make_host(order.room, order.named),
    "stand_in": lambda order: stand_ins.step_away(order.room, order.named),
    "set_player": lambda order: hosting.set_player(
        order.room, order.named, *order.given("head_start", "relaxed", "level"), order.now
    ),
    "set_room": _set_room,
    "stop_countdown": lambda order: lineup.unready(order.room),
    "delete_room": lambda order: with_effect(tell(order.room, {"type": "deleted"}), Delete()),
}
