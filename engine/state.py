"""The values that the engine takes and returns. A `Game` is never changed; a move makes a new one."""

from typing import Literal, NotRequired, Required

from msgspec import Struct
from typing_extensions import TypedDict  # pydantic cannot describe typing's own before Python 3.12

from engine.cards import Cards, Side
from engine.choices import Rules

MAX_ROUND_MOVES = 5000  # where the server and the arena give up on a round

Phase = Literal["play", "drawn", "more", "color", "over"]


class Move(TypedDict):
    """`seat` defaults to the seat on turn, and `at` (milliseconds) to the time of the last move."""

    type: str
    seat: NotRequired[int]
    at: NotRequired[int]
    card: NotRequired[str]
    color: NotRequired[str]
    target: NotRequired[int]
    uno: NotRequired[bool]
    more: NotRequired[bool]
    by: NotRequired[str]  # in a record, who moved for the seat


class Event(TypedDict, total=False):
    """Something that the whole table saw. No event holds a hidden face."""

    type: Required[str]
    seat: int
    target: int
    card: str
    cards: list[str]
    color: str
    count: int
    why: str
    side: Side
    direction: int
    bluff: bool
    points: int
    by: str


class Penalty(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Cards that the seat on turn must take, pass on or challenge."""

    count: int  # 0: until the colour in play comes
    by: int
    bluff: bool | None = None  # None: it cannot be challenged

    card: str | None = None  # the face of its newest draw card, once that is no longer the top card
    color: str | None = None  # the colour that was in play, on which a challenge is judged


class Game(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Rooms store its fields by position, so a new one comes last."""

    rules: Rules
    seed: str
    hands: tuple[Cards, ...]
    discard: Cards
    draw: Cards
    turn: int  # once the round is over, the seat that moved last
    color: str | None = None
    side: Side = "light"
    direction: int = 1
    phase: Phase = "play"
    pending: Penalty | None = None
    blocked: bool = False  # a card was blocked this turn
    exposed: tuple[tuple[int, int], ...] = ()  # (seat, since)
    shuffles: int = 2  # the number of the next shuffle
    turns: int = 0  # turns begun, so 0 only while an opening wild waits for its colour
    at: int = 0
    winner: int | None = None
    points: int = 0
    out: tuple[int, ...] = ()  # the seats that have left the round, oldest first
    knocked: tuple[int, ...] = ()  # those of them that were knocked out
    aside: Cards = ()  # their hands, until the next reshuffle
    inherited: bool = False  # the colour is named for a seat that is out, so its namer moves next
    places: tuple[int, ...] | None = None
