"""A position and its moves for each scene. The last move brings it."""

from typing import NamedTuple

FILLER = "blue-1 blue-2 blue-3 blue-4"
KNOCKOUT, FLIP = {"deck": "knockout"}, {"deck": "flip"}
TWO_SIDED = "blue-1/teal-1 blue-2/pink-2 blue-3/orange-3"


class Situation(NamedTuple):
    scene: str
    by: int | None
    on: int | None
    hands: dict[int, str]
    moves: list[str]
    rules: dict = {}  # noqa: RUF012

    def position(self):
        is_flip = self.rules == FLIP
        hands = [self.hands.get(seat, TWO_SIDED if is_flip else FILLER) for seat in range(4)]
        pile = [f"green-{1 + number % 9}" + "/purple-4" * is_flip for number in range(30)]
        top = "red-9/teal-9" if is_flip else "red-9"
        return hands, {"top": top, "draw": " ".join(pile), "turn": int(self.moves[0][0])}


def holding(card):
    return f"{card} {FILLER}"


STACKING, CHALLENGING = {"stacking": "matching"}, {"challenge": True}
TWO_DRAW_CARDS = {1: holding("red-draw2"), 2: holding("blue-draw2")}
SITUATIONS = {
    "a +2": Situation("hit", 1, 2, {1: holding("red-draw2")}, ["1: red-draw2"]),
    "a +4 on me": Situation("hit", 3, 0, {3: holding("wild-draw4")}, ["3: wild-draw4 green"]),
    "a stack grows": Situation("stack", 2, 3, TWO_DRAW_CARDS, ["1: red-draw2", "2: blue-draw2"], STACKING),
    "a stack breaks": Situation(
        "burst", 2, 3, TWO_DRAW_CARDS, ["1: red-draw2", "2: blue-draw2", "3: draw"], STACKING
    ),
    "a skip": Situation("skip", 0, 1, {0: holding("red-skip")}, ["0: red-skip"]),
    "a reverse": Situation("reverse", 2, None, {2: holding("red-reverse")}, ["2: red-reverse"]),
    "a flip": Situation("dusk", 1, None, {1: f"red-flip/pink-1 {TWO_SIDED}"}, ["1: red-flip"], FLIP),
    "a swap": Situation("swap", 1, 3, {1: "red-7 red-1 red-2"}, ["1: red-7 >3"], {"seven_zero": True}),
    "a bluff": Situation(
        "bluff", 3, 2, {2: "wild-draw4 red-1 red-2"}, ["2: wild-draw4 blue", "3: challenge"], CHALLENGING
    ),
    "no bluff": Situation(
        "no_bluff", 2, 1, {1: holding("wild-draw4")}, ["1: wild-draw4 blue", "2: challenge"], CHALLENGING
    ),
    "UNO": Situation("shout", 2, None, {2: "red-1 red-2"}, ["2: red-1 uno"]),
    "a catch": Situation(
        "catch", 3, 1, {1: "red-1 red-2"}, ["1: red-1", "3: catch >1"], {"catch_seconds": 10}
    ),
    "a +10": Situation(
        "burst", 1, 2, {1: holding("wild-draw10")}, ["1: wild-draw10 blue", "2: draw"], KNOCKOUT
    ),
    "a knock-out": Situation(
        "knockout",
        2,
        3,
        {2: holding("wild-draw10"), 3: " ".join([FILLER] * 5)},
        ["2: wild-draw10 blue", "3: draw"],
        KNOCKOUT,
    ),
    "a win": Situation("win", None, 3, {3: "red-1"}, ["3: red-1"]),
}
