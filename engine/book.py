"""The questions that the core asks of the rules. A rule answers only those that it changes."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from engine.cards import Face
from engine.choices import Rules
from engine.kinds import Deck, Effect, Kind, Played, Rows
from engine.state import Event, Game


class Facing(NamedTuple):
    """What lies before the seat that must answer a penalty."""

    newest: Kind  # the penalty's newest draw card
    top: Face
    color: str | None


class Reply(NamedTuple):
    """A way to answer a penalty with a card."""

    meets: Callable[[Kind], bool]  # whether a penalty from this kind can be answered so, and therefore waits
    fits: Callable[[Facing, Face, Kind], bool]
    effect: Effect | None = None  # in place of the card's own


class Attempt(NamedTuple):
    """A card that would otherwise fit. It holds only what its player knows, so bots can ask too."""

    face: Face
    kind: Kind
    hand: Sequence[Face]  # with the card in it
    top: Face | None
    color: str | None


class Bar(NamedTuple):
    """Keeps a card from fitting. A refusal gives `why` and `message`."""

    holds: Callable[[Attempt], bool]
    why: str
    message: str


class Challenge(NamedTuple):
    is_bluff: Callable[[Game, Played], bool | None]  # None: this card cannot be challenged
    settle: Callable[[Game, list[Event]], Game]


class Answers(TypedDict, total=False):
    """Lists from several rules are joined, in an order that never matters. Any other has one answer."""

    # Which cards are there, and what does each do?
    kinds: list[Callable[[Rows], Iterable[Kind]]]
    # How does a round begin?
    hand_size: int
    opening: Callable[[Game, list[Event]], Game]
    # Does this card fit?
    also_fits: list[Callable[[Face, Face], bool]]  # (the top card, this card)
    bars: list[Bar]
    out_of_turn: Callable[[Game], Set[Face]]
    follows: Callable[[Face, Face], bool]  # whether the second card may follow the first in one turn
    # Must it be played, and how long is the draw?
    must_play: bool
    must_play_drawn: bool
    draw_limit: int
    # What answers a penalty?
    replies: list[Reply]
    challenge: Challenge
    # What else follows from a move? Each is given the mover's seat, and the move's events to add to.
    after_move: list[Callable[[Game, int, list[Event]], Game]]
    # What does a missed call cost?
    catch_cards: int
    catch_ms: int
    # Who is out, and is the round over?
    hand_limit: int
    plays_on: bool
    teams: int
    # Whose hand may this seat see? A spectator is None.
    sees: Callable[[Game, int | None, int], bool]


@dataclass(frozen=True, slots=True, eq=False)
class Book:
    """The `Answers` of all rules, with the `kinds` built into the deck. What is left out changes nothing."""

    deck: Deck
    make_rules: Callable[[Mapping[str, object]], Rules]  # with which copied or unpickled rules get their book
    opening: Callable[[Game, list[Event]], Game]
    hand_size: int
    catch_ms: int
    also_fits: tuple[Callable[[Face, Face], bool], ...] = ()
    bars: tuple[Bar, ...] = ()
    out_of_turn: Callable[[Game], Set[Face]] | None = None
    follows: Callable[[Face, Face], bool] | None = None
    must_play: bool = False
    must_play_drawn: bool = False
    draw_limit: int = 0
    replies: tuple[Reply, ...] = ()
    challenge: Challenge | None = None
    catch_cards: int = 0
    hand_limit: int = 0
    plays_on: bool = False
    teams: int = 0
    sees: Callable[[Game, int | None, int], bool] | None = None
    after_move: tuple[Callable[[Game, int, list[Event]], Game], ...] = ()

    def team_of(self, seat: int) -> int:
        return seat % self.teams if self.teams else seat
