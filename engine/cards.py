"""Cards are plain strings, `red-5` or `red-5/teal-skipall`; this module reads them."""

from collections.abc import Mapping, Set
from functools import cache
from itertools import product
from typing import Literal

from msgspec import Struct

Side = Literal["light", "dark"]
Cards = tuple[str, ...]

COLORS: dict[Side, tuple[str, ...]] = {
    "light": ("red", "yellow", "green", "blue"),
    "dark": ("teal", "pink", "orange", "purple"),
}
OTHER_SIDE: dict[Side, Side] = {"light": "dark", "dark": "light"}


class Face(Struct, eq=False, gc=False):
    """Only `face_of` makes one, so equal faces are the same object."""

    name: str
    color: str | None  # None on a wild
    rank: str  # "5", "skip", "draw4"; a plain wild's rank is "wild"

    @property
    def is_number(self) -> bool:
        return self.rank.isdigit()


@cache
def face_of(name: str) -> Face:
    """Parses the name of a single face, such as one from a view."""
    color, _, rank = name.partition("-")
    return Face(name, None if color == "wild" else color, rank or "wild")


# What each card of every deck shows, on each side.
FACES: dict[Side, dict[str, Face]] = {"light": {}, "dark": {}}


def add_cards(sides: Mapping[Side, Set[Face]]) -> None:
    """Adds to `FACES` every card that a deck with these faces can hold."""
    for faces in product(*sides.values()):
        card = "/".join(face.name for face in faces)
        for side, face in zip(sides, faces, strict=True):
            FACES[side][card] = face


def faces_of(cards: Cards, side: Side) -> list[Face]:
    return [*map(FACES[side].__getitem__, cards)]


def showing(cards: Cards, side: Side) -> list[str]:
    faces = FACES[side]
    return [faces[card].name for card in cards]


def has_color(cards: Cards, side: Side, color: str | None) -> bool:
    faces = FACES[side]
    return color is not None and any(faces[card].color == color for card in cards)
