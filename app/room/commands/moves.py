"""A seat's moves. The engine judges them, and the view's `legal` lists them."""

from typing import Any, Literal

from pydantic import Field

from app.room.commands.command import Command
from app.room.draft import Draft
from app.room.fields import Millis, Whole, Word
from app.room.model.members import Member
from app.room.model.phases import Running
from app.room.play import clocks, races, rounds
from engine import Refused


class MoveCommand(Command):
    # What its client says of the tap, which is no part of the move.
    at: Millis | None = Field(None, exclude=True)
    seen: Whole | None = Field(None, exclude=True)
    took: Millis | None = Field(None, exclude=True)
    is_move = True

    def apply(self, draft: Draft, actor: Member) -> None:
        room = draft.room
        if (seat := room.seat_of(actor.id)) is None and room.game:
            raise Refused("not_dealt_in", "You will be dealt into the next round.")
        move: Any = self.__pydantic_serializer__.to_python(self, exclude_none=True)
        del move["id"]
        playing, is_call, at = room.require_round(), move["type"] in races.CALLS, 0
        if is_call or playing.game.exposed or playing.game.rules.book.out_of_turn:
            tap = races.Tap(draft.now - draft.waited_ms, self.at, self.seen, self.took)
            at = races.judge(room, actor, move, tap, draft.now)
        if not isinstance(times := playing.clocks, Running):
            if clocks.is_leftover(room):
                clocks.resume(draft, actor)
        elif times.held and not is_call:
            clocks.hold(draft, False)
        rounds.make_move(draft, seat or 0, move, calls_uno=actor.options.relaxed, at=at)


class Play(MoveCommand):
    type: Literal["play"]
    card: Word
    color: Word | None = None
    target: Whole | None = None
    uno: bool | None = None
    more: bool | None = None


class NameColor(MoveCommand):
    type: Literal["color"]
    color: Word


class Catch(MoveCommand):
    type: Literal["catch"]
    target: Whole


class PlainMove(MoveCommand):
    type: Literal["draw", "pass", "uno", "challenge"]
