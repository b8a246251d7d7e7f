"""Reads a round's log back, a piece at a time."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec

from app.live.chores import Chore
from app.room.rounds import opening_record
from app.room.state import Room
from app.store.contract import Store
from engine import Game, Move, Refused, apply
from engine.bots.memory import Notes
from engine.records.record import opening_of
from engine.records.replays import Step, ending_of

PIECE_LINES = 200


def no_such_round() -> Refused:
    return Refused("no_such_round", "This room keeps no finished round with that number.")


class RoundLog:
    def __init__(self, store: Store, code: str, number: int, chore: Chore) -> None:
        self._store, self._code, self._number, self._chore = store, code, number, chore
        self.heading: dict[str, Any] = {}

    async def lines(self) -> AsyncIterator[Any]:
        start = 0
        while piece := await self._store.read_log(self._code, self._number, start, PIECE_LINES):
            for line in piece:
                yield msgspec.json.decode(line)
                await self._chore.rest()
            start += len(piece)
            if len(piece) < PIECE_LINES:
                return
        if not start:
            raise no_such_round()

    async def steps(self, moves: int | None = None) -> AsyncIterator[tuple[Step, Move | None]]:
        """The deal and then each move, up to `moves` of them, as `engine.replay` gives them."""
        lines = self.lines()
        self.heading = await anext(lines)
        game, events = opening_of(opening_record(self.heading, {}, []))
        yield Step(None, game, events), None
        index = 0
        async for line in lines:
            if index == moves:
                return
            if "seat" in line:
                step, index = _step(game, line, index), index + 1
                game = step.game
                yield step, line
            elif end := ending_of(opening_record(self.heading, line, []), game):
                yield end, None


def _step(game: Game, move: Move, index: int) -> Step:
    try:
        return Step(index, *apply(game, move))
    except Refused as refusal:
        return Step(index, game, [], refusal)


class BotMemory:
    """The notes that a bot keeps on the running round. They follow each change, so a log is seldom read."""

    __slots__ = ("_moves", "_notes", "_round")

    def __init__(self) -> None:
        self._notes: Notes | None = None
        self._round = self._moves = 0

    def follow(self, room: Room) -> None:
        if not self._notes or (room.round, room.moves) == (self._round, self._moves):
            return
        new_moves = sum("seat" in line for line in room.logged)
        if (room.round, room.moves - new_moves) != (self._round, self._moves):
            self._notes = None
            return
        self._moves = room.moves
        for event in room.events:
            if "player" not in event and event["type"] != "timed_out":
                self._notes.add(event)

    async def notes_on(self, room: Room, log: RoundLog) -> Notes:
        assert room.game
        if self._notes and (room.round, room.moves) == (self._round, self._moves):
            return self._notes
        notes = Notes(room.game.rules, len(room.game.hands))
        async for step, _ in log.steps(room.moves):
            for event in step.events:
                notes.add(event)
        self._notes, self._round, self._moves = notes, room.round, room.moves
        return notes
