"""A kind of card, and a deck as rows of kinds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from engine.cards import COLORS, Cards, Face, Side, add_cards, face_of
from engine.state import Event, Game
from engine.steps import begin_turn, next_seat


class Played(Struct, frozen=True, gc=False):
    face: Face
    last: bool = False
    color_before: str | None = None
    target: int | None = None
    ends: bool = False  # a last card that ends the round, so nobody answers it


Effect = Callable[[Game, Played, list[Event]], Game]  # it also says whose turn is next


def move_on(game: Game, played: Played, events: list[Event]) -> Game:
    return begin_turn(game, next_seat(game))


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    rank: str
    copies: int  # in each colour or, of a wild, in all
    points: int
    effect: Effect = move_on
    wild: bool = False
    draws: int = 0  # the size of a numbered draw card
    asks_color: bool = False
    asks_target: bool = False
    moves_hands: bool = False  # so it does nothing as a last or an opening card
    sheds: Callable[[Face, Face], bool] | None = None  # whether another card of the hand goes along with it
    blocked_by: Callable[[Game, str], int | None] | None = None  # the seat that stops it, given its colour
    once_named: Callable[[Game, list[Event]], Game] | None = None  # follows a `color` move on it
    # What bots and the turn clock need to know of the effect.
    attacks: bool = False  # the next player takes cards
    skips: bool = False
    again: bool = False
    reverses: bool = False
    flips: bool = False

    def faces(self, side: Side) -> list[Face]:
        if self.wild:
            return [face_of("wild" if self.rank == "wild" else f"wild-{self.rank}")]
        return [face_of(f"{color}-{self.rank}") for color in COLORS[side]]

    def is_last(self, face: Face, hand: Sequence[Face]) -> bool:
        """Whether playing it would empty the hand that holds it."""
        return len(hand) == 1 or bool(self.sheds and all(self.sheds(face, other) for other in hand))


class Rows:
    """One side of a deck."""

    def __init__(self, *kinds: Kind) -> None:
        self.kinds = {(kind.wild, kind.rank): kind for kind in kinds}


class Deck:
    def __init__(self, sides: Mapping[Side, Rows], defaults: Mapping[str, object] | None = None) -> None:
        self.sides, self.defaults = dict(sides), dict(defaults or {})
        self.kinds: dict[Side, dict[Face, Kind]] = {
            side: {face: kind for kind in rows.kinds.values() for face in kind.faces(side)}
            for side, rows in sides.items()
        }
        self.all_faces = frozenset[Face]().union(*self.kinds.values())
        add_cards({side: kinds.keys() for side, kinds in self.kinds.items()})

    @cache  # noqa: B019 - decks live for ever
    def faces(self, side: Side) -> Cards:
        """All faces of one side, in the order of a new deck."""
        return tuple(sorted(face.name for face, kind in self.kinds[side].items() for _ in range(kind.copies)))

    @cache  # noqa: B019
    def changed_by(self, changes: "tuple[Callable[[Rows], Iterable[Kind]], ...]") -> "Deck":
        """Each change gives kinds that join a side, or that replace the kind of their rank."""
        sides = {
            side: Rows(*rows.kinds.values(), *(kind for change in changes for kind in change(rows)))
            for side, rows in self.sides.items()
        }
        return Deck(sides, self.defaults)
