"""Moves that the server makes: for the turn clock, for stand-ins and for bots."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.room.rounds import make_move, record_of
from app.room.stand_ins import TIMEOUTS_TO_STAND_IN as TIMEOUTS_TO_STAND_IN
from app.room.stand_ins import call_stand_in as call_stand_in
from app.room.stand_ins import count_timeout
from app.room.state import Player, Room, player_in_seat, running_game, tell
from engine import Event, Game, Move, legal, parse_record, replay
from engine.bots import BOTS, choose
from engine.cards import FACES, face_of
from engine.daily import rivals
from engine.daily.week import table_of

STAND_IN_LEVEL = "normal"
PAUSE_AFTER_DEAL_MS = 1200
PACES = {"slow": 1.8, "normal": 1, "fast": 0.22}  # times the usual thinking


class Manner(NamedTuple):
    forgets_uno: float
    notices: float  # the chance to catch someone, or to jump in
    reaction_ms: tuple[int, int]
    remembers: bool = False  # needs the round's history


MANNERS = {
    "easy": Manner(0.35, 0.35, (2800, 3600)),
    "normal": Manner(0.15, 0.65, (2000, 3000)),
    "hard": Manner(0.03, 0.95, (1400, 2200), remembers=True),
}


def _dice(room: Room, *about: object) -> Random:
    """The same on every node, so that they agree on when a bot acts. It owes nothing to the secret seed."""
    return Random(f"{room.code}:{room.round}:{about}")


def thinking_ms(room: Room, game: Game) -> int:
    low, high = (900, 1700) if game.phase == "play" else (600, 900)
    usual = _dice(room, "think", room.moves).randint(low, high) + (0 if room.moves else PAUSE_AFTER_DEAL_MS)
    return round(usual * PACES[room.pace])


def moves_at(room: Room, game: Game) -> int:
    """However fast the pace, a bot that missed its call leaves half the window for catching it."""
    if room.hurried:
        return game.at
    ready = max(game.at, room.resumed_at) + thinking_ms(room, game)
    exposed = [since for seat, since in game.exposed if seat == game.turn]
    return max(ready, exposed[0] + game.rules.book.catch_ms // 2) if exposed else ready


def reaction_ms(room: Room, level: str, *about: object) -> int | None:
    """How long a bot takes to notice something; None if it does not."""
    dice, manner = _dice(room, "react", *about), MANNERS[level]
    return dice.randint(*manner.reaction_ms) if dice.random() < manner.notices else None


def needs_history(room: Room) -> bool:
    game = running_game(room)
    level = player_in_seat(room, game.turn).bot if game else None
    return level is not None and MANNERS[level].remembers


def ms_left(room: Room, now: int) -> int | None:
    return room.ends_at and room.ends_at - (room.stopped_at or now)


def think(room: Room, log: Sequence[bytes] = (), history: Sequence[Event] = (), now: int = 0) -> Move:
    """The choice of the bot or stand-in on turn. Where `needs_history`, give the log or the history."""
    assert room.game
    if log:
        history = [event for step in replay(parse_record(record_of(log))) for event in step.events]
    level = player_in_seat(room, room.game.turn).bot or STAND_IN_LEVEL
    if room.daily:
        return rivals.move_in(room.game, table_of(room.daily.day).skill)
    dice = _dice(room, "choose", room.moves)
    return choose(BOTS[level], room.game, history, dice, ms_left(room, max(now, room.game.at)))


def play_for(room: Room, player: Player, move: Move, now: int) -> Room:
    """A bot may forget UNO. A stand-in never does, since the cost would be someone else's."""
    assert player.seat is not None
    forgets = player.bot and _dice(room, "uno", room.moves).random() < MANNERS[player.bot].forgets_uno
    calls = player.relaxed or room.hurried or bool(room.daily) or not forgets
    return make_move(room, player.seat, move, now, "bot" if player.bot else "stand_in", calls)


def run_out_clock(room: Room, now: int) -> Room:
    """Finishes the turn, whatever its phase."""
    assert room.game
    turn, player = room.game.turns, player_in_seat(room, room.game.turn)
    room = tell(room, {"type": "timed_out", "seat": room.game.turn})
    while (game := running_game(room)) and game.turns == turn:
        room = make_move(room, game.turn, _most_harmless(game), now, "clock", calls=True)
    return count_timeout(room, player)


def _most_harmless(game: Game) -> Move:
    held = Counter(FACES[game.side][card].color for card in game.hands[game.turn])

    def harm(move: Move) -> tuple[int, ...]:
        if move["type"] in ("draw", "pass"):
            return (0,)
        if move["type"] == "color":
            return (1, -held[move["color"]])
        face = face_of(move["card"])
        kind = game.rules.book.deck.kinds[game.side][face]
        upset = abs(len(game.hands[move.get("target", game.turn)]) - len(game.hands[game.turn]))
        fuss = (kind.attacks, kind.moves_hands, not face.is_number, "more" in move, upset)
        return (1, *fuss, -held[move.get("color", face.color)])

    return min((move for move in legal(game) if move["type"] in ("draw", "pass", "color", "play")), key=harm)
