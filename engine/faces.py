"""What each card of every deck shows, on each side."""

from collections.abc import Mapping, Set
from itertools import product

from engine.cards import Cards, Face, Side

FACES: dict[Side, dict[str, Face]] = {"light": {}, "dark": {}}
ALL_FACES: set[Face] = set()


def learn(sides: Mapping[Side, Set[Face]]) -> None:
    """Adds every card that a deck with these faces can hold."""
    for faces in product(*sides.values()):
        card = "/".join(face.name for face in faces)
        for side, face in zip(sides, faces, strict=True):
            FACES[side][card] = face
    ALL_FACES.update(*sides.values())


def faces_of(cards: Cards, side: Side) -> list[Face]:
    return [*map(FACES[side].__getitem__, cards)]


def showing(cards: Cards, side: Side) -> list[str]:
    faces = FACES[side]
    return [faces[card].name for card in cards]


def has_color(cards: Cards, side: Side, color: str | None) -> bool:
    faces = FACES[side]
    return color is not None and any(faces[card].color == color for card in cards)
