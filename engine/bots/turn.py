"""What a bot is told when it is on turn."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, NotRequired, cast

from engine.book import Attempt
from engine.cards import Face, face_of
from engine.choices import Rules
from engine.core.views import View, view
from engine.kinds import Kind
from engine.state import Event, Game, Move

_LAST_MOMENTS_MS = 30_000


class TurnView(View):
    ms_left: NotRequired[int]  # on the round's clock, where it has one


class Turn(NamedTuple):
    view: TurnView
    rules: Rules
    history: Sequence[Event]  # every public event of this round, oldest first
    rng: Random

    def others(self) -> list[int]:
        """The other seats that are still in, in playing order."""
        view, size = self.view, len(self.view["counts"])
        assert view["seat"] is not None
        ring = ((view["seat"] + steps * view["direction"]) % size for steps in range(1, size))
        return [seat for seat in ring if seat not in view.get("out", ())]

    def seat_after(self, steps: int = 1) -> int:
        assert self.view["seat"] is not None
        ring = [self.view["seat"], *self.others()]
        return ring[steps % len(ring)]

    def is_partner(self, seat: int) -> bool:
        """A seat is its own partner, too."""
        return self.rules.book.team_of(seat) == self.rules.book.team_of(self.view["seat"] or 0)

    def kind_of(self, face: Face) -> Kind:
        return self.rules.book.deck.kinds[self.view["side"]][face]

    def victim_of(self, kind: Kind) -> int:
        """Who would take the cards of an attack, or be skipped."""
        if not kind.reverses:
            return self.seat_after()
        return self.seat_after(0 if len(self.others()) == 1 else -1)

    def left_after(self, move: Move) -> list[Face]:
        """The hand after a play, and after the run that it begins."""
        face, rest = face_of(move["card"]), [*map(face_of, self.view["hand"])]
        rest.remove(face)
        goes_along = self.rules.book.follows if move.get("more") else self.kind_of(face).sheds
        return [other for other in rest if not goes_along(face, other)] if goes_along else rest

    def can_finish_on(self, face: Face) -> bool:
        attempt = Attempt(face, self.kind_of(face), [face], None, None)
        return not any(bar.holds(attempt) for bar in self.rules.book.bars)

    @property
    def time_is_short(self) -> bool:
        return self.view.get("ms_left", _LAST_MOMENTS_MS) < _LAST_MOMENTS_MS


Bot = Callable[[Turn], Move]


def turn_in(game: Game, history: Sequence[Event], rng: Random, ms_left: int | None = None) -> Turn:
    """For the seat on turn. Calling and catching UNO are not a bot's business."""
    seen = cast(TurnView, view(game, game.turn))
    seen["legal"] = [move for move in seen["legal"] if move["type"] not in ("uno", "catch")]
    if ms_left is not None:
        seen["ms_left"] = ms_left
    return Turn(seen, game.rules, history, rng)


def choose(bot: Bot, game: Game, history: Sequence[Event], rng: Random, ms_left: int | None = None) -> Move:
    """Asks a bot for the move of the seat on turn."""
    return bot(turn_in(game, history, rng, ms_left))
