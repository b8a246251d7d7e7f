"""What the host chooses. Each field has a file of its name in engine/rules/."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from engine.book import Book

MIN_SEATS, MAX_SEATS = 2, 10
MAX_HEAD_START = 3


@dataclass(frozen=True)
class Rules:
    """Build one with `make_rules`, which fills in the defaults of the deck and edition, and the `book`."""

    deck: str = "classic"
    edition: str = "standard"
    stacking: Literal["off", "matching", "same", "all", "any"] = "off"
    opening: Literal["number", "lead", "action"] = "number"
    draw_limit: int = 1
    challenge: bool = False
    must_play: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    target_score: int = 0
    seats: int = 6
    turn_seconds: int = 45
    hand_size: int = 7
    play_drawn: bool = False
    multi_play: bool = False
    catch_cards: int = 2
    catch_seconds: int = 4
    knockout_at: int = 0
    play_on: bool = False
    round_minutes: int = 0
    scoring: Literal["winner", "lowest", "wins", "survivor"] = "winner"
    teams: int = 0
    open_hands: Literal["off", "partners", "all"] = "off"
    shuffle_seats: bool = False
    deflect: bool = False
    finish: Literal["any", "no_wild", "number"] = "any"
    extra_wild: Literal["off", "swap", "shuffle"] = "off"

    if TYPE_CHECKING:

        @property
        def book(self) -> "Book":
            """These rules' answers to the core's questions. It is no field, so it is never stored."""

    def __reduce__(self) -> tuple[object, ...]:
        return self.book.make_rules, (asdict(self),)  # the book's functions do not pickle
