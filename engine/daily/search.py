"""Finds a day's deal: the first that is as hard as its weekday asks, with the shortest win that was seen."""

from collections.abc import Generator, Iterator
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from engine.core.moves import apply
from engine.daily.rivals import move_in
from engine.daily.week import TRIES, Table, table_of
from engine.dealing import deal
from engine.state import Game, Move

PLAYER = 0  # the person's seat, which moves first
_MOST_MOVES = 120  # a longer try counts as lost, so that a day's round is a short one
_LEAST_PAR = 9  # a hand that merely runs out is no puzzle
_WHIMS = 4  # in one of this many turns a try plays any card, which is how it finds other lines


class Line(NamedTuple):
    """A way to win a deal."""

    seed: str
    par: int
    moves: tuple[Move, ...]  # of every seat


def ends_turn(before: Game, after: Game) -> bool:
    return after.turns != before.turns or after.phase == "over"


def search(day: str) -> Iterator[Line | None]:
    """Yields None after each small step, so that the caller can rest, and last of all the day's line."""
    table = table_of(day)
    for number in count():
        seed = sha256(f"lastcard:{day}:{number}".encode()).hexdigest()[:32]
        if line := (yield from _judged(table, seed)):
            yield line
            return


def _judged(table: Table, seed: str) -> Generator[None, None, Line | None]:
    opening, wins = deal(table.rules, table.rivals + 1, seed, PLAYER)[0], []
    for number in range(TRIES):
        if line := (yield from _tried(table, opening, number)):
            wins.append(line)
        if len(wins) >= table.wins.stop or len(wins) + TRIES - 1 - number < table.wins.start:
            return None
    best = min(wins, key=lambda line: line.par)
    return best if best.par >= _LEAST_PAR else None


def _tried(table: Table, game: Game, number: int) -> Generator[None, None, Line | None]:
    moves: list[Move] = []
    turns = 0
    while game.phase != "over" and PLAYER not in game.out and len(moves) < _MOST_MOVES:
        if game.turn == PLAYER:
            is_whim = sha256(f"{number}:{game.turns}".encode()).digest()[0] % _WHIMS == 0
            move = move_in(game, "easy" if is_whim else "normal", str(number))
        else:
            move = move_in(game, table.skill)
        moves.append({"seat": game.turn, "at": 0, **move})
        before, game = game, apply(game, move)[0]
        turns += before.turn == PLAYER and ends_turn(before, game)
        yield None
    return Line(game.seed, turns, tuple(moves)) if game.winner == PLAYER else None
