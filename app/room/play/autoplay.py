"""Moves that the server makes: for the turn clock, for stand-ins and for bots."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.room.draft import Draft
from app.room.model.kinds import Daily
from app.room.model.members import Member
from app.room.model.phases import Playing
from app.room.model.room import Room
from app.room.people import stand_ins
from app.room.play import clocks, listening
from app.room.play.rounds import make_move
from engine import Event, Game, Move, legal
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


def _thinking_ms(room: Room, playing: Playing) -> int:
    low, high = (900, 1700) if playing.game.phase == "play" else (600, 900)
    usual = _dice(room, "think", playing.moves).randint(low, high)
    pace = PACES[room.settings.pace]
    if listening.heard_at(playing):  # a fast bot would move before the listener's next request has come
        pace = max(pace, PACES["normal"])
    return round((usual + (0 if playing.moves else PAUSE_AFTER_DEAL_MS)) * pace)


def moves_at(room: Room, playing: Playing) -> int:
    """However fast the pace, a bot that missed its call leaves half the window for catching it."""
    game = playing.game
    if playing.skipped:
        return game.at
    ready = max(clocks.last_active(room) + _thinking_ms(room, playing), listening.heard_at(playing))
    exposed = [since for seat, since in game.exposed if seat == game.turn]
    return max(ready, exposed[0] + game.rules.book.catch_ms // 2) if exposed else ready


def reaction_ms(room: Room, level: str, *about: object) -> int | None:
    """How long a bot takes to notice something; None if it does not."""
    dice, manner = _dice(room, "react", *about), MANNERS[level]
    return dice.randint(*manner.reaction_ms) if dice.random() < manner.notices else None


def needs_history(room: Room) -> bool:
    level = member.level if (member := room.on_turn) else None
    return level is not None and MANNERS[level].remembers


def think(room: Room, now: int, history: Sequence[Event] = ()) -> Move:
    """The choice of the bot or stand-in on turn. Where `needs_history`, give it."""
    playing, member = room.require_round(), room.on_turn
    if isinstance(room.kind, Daily):
        return rivals.move_in(playing.game, table_of(room.kind.day).skill)
    bot, dice = BOTS[(member and member.level) or STAND_IN_LEVEL], _dice(room, "choose", playing.moves)
    ms_left = clocks.round_left(playing.clocks, max(now, playing.game.at))
    return choose(bot, playing.game, history, dice, ms_left)


def play_for(draft: Draft, member: Member, move: Move) -> None:
    """A bot may forget UNO. A stand-in never does, since the cost would be someone else's."""
    room, playing, level = draft.room, draft.room.require_round(), member.level
    forgets = level and _dice(room, "uno", playing.moves).random() < MANNERS[level].forgets_uno
    calls_uno = member.options.relaxed or playing.skipped or isinstance(room.kind, Daily) or not forgets
    make_move(draft, room.seats.index(member.id), move, "bot" if level else "stand_in", calls_uno)


def run_out_clock(draft: Draft, member: Member) -> None:
    """Finishes the turn, whatever its phase."""
    began = draft.room.require_round().game
    draft.tell({"type": "timed_out", "seat": began.turn})
    while (playing := draft.room.playing) and playing.game.turns == began.turns:
        make_move(draft, playing.game.turn, _most_harmless(playing.game), "clock", calls_uno=True)
    stand_ins.count_timeout(draft, member)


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
