"""Reads a round's log back, a piece at a time."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec

from app.live.chores import Chore
from app.room.model.room import Room
from app.room.play.records import opening_record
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

    __slots__ = ("_notes", "_room")

    def __init__(self) -> None:
        self._notes: Notes | None = None
        self._room: Room | None = None  # the version that the notes are of

    def follow(self, room: Room, news: bytes) -> None:
        if not (self._notes and self._room) or room.version <= self._room.version:
            return
        before, self._room = self._room, room
        if (room.round, room.game) == (before.round, before.game):
            return
        events = [
            one for one in msgspec.json.decode(news) if "player" not in one and one["type"] != "timed_out"
        ]
        if room.round == before.round and room.version == before.version + 1 and events:
            for event in events:
                self._notes.add(event)
        else:
            self._notes = None

    async def notes_on(self, room: Room, log: RoundLog) -> Notes:
        playing = room.require_round()
        if self._notes and self._room and self._room.version == room.version:
            return self._notes
        notes = Notes(playing.game.rules, len(playing.game.hands))
        async for step, _ in log.steps(playing.moves):
            for event in step.events:
                notes.add(event)
        self._notes, self._room = notes, room
        return notes
