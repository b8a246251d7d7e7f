"""Card counting: what the public history says about the cards that a seat cannot see.

A set of cards is an integer with one bit for each face in the deck, so that counting is one `bit_count`.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from engine.bots import leanings
from engine.bots.outlook import WILDS
from engine.bots.plain import is_plain
from engine.bots.turn import Turn
from engine.cards import COLORS, Cards, Face, Side, face_of
from engine.choices import Rules
from engine.kinds import Deck
from engine.state import Event


class SideSets:
    """The sets of one side of a deck."""

    def __init__(self, faces: Cards, first_bit: int) -> None:
        self.named: dict[str, int] = defaultdict(int)
        self.colored: dict[str | None, int] = defaultdict(int)
        self.ranked: dict[str, int] = defaultdict(int)
        for bit, face in enumerate(map(face_of, faces), first_bit):
            self.named[face.name] |= 1 << bit
            self.colored[face.color] |= 1 << bit
            self.ranked[face.rank] |= 1 << bit
        self.all = sum(self.named.values())
        self.wilds = self.colored[None]

    def matching(self, color: str | None, rank: str) -> int:
        return (self.colored[color] | self.ranked[rank]) & ~self.wilds

    def of(self, faces: Iterable[Face]) -> int:
        return sum(self.named[face.name] for face in faces)

    def without(self, cards: int, name: str) -> int:
        copies = cards & self.named[name]
        return cards ^ (copies & -copies)


@cache
def _sets(deck: Deck) -> dict[Side, SideSets]:
    size = len(deck.faces("light"))
    return {side: SideSets(deck.faces(side), size * number) for number, side in enumerate(deck.sides)}


def _unknown(cards: int) -> list[list[float]]:
    return [[1.0] * leanings.KINDS for _ in range(cards)]


class Notes:
    """What anyone at the table could have noted of a round, event by event."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self.sides = _sets(rules.book.deck)
        self.sets = self.sides["light"]
        self.unseen = self._everything = sum(side.all for side in self.sides.values())
        # For each card of each hand, the faces that it is believed not to be.
        self.ruled_out = [[0] * rules.hand_size for _ in range(seats)]
        # For each card of each hand, as in leanings.py.
        self.weights = (
            [_unknown(rules.hand_size) for _ in range(seats)] if seats > 2 and is_plain(rules) else []
        )
        self.drew_on: list[str | None] = [None] * seats
        self.top: Face | None = None
        self.color: str | None = None
        self.color_before: str | None = None
        self.under_flip: Face | None = None  # what the next flip will uncover, if the table has seen it
        self.holds_back: set[int] = set()  # seats that were seen to keep a card that they could have played
        self.plays = 0
        self._in = [*range(seats)]
        self._just_drew = False

    def add(self, event: Event) -> None:
        hands, seat = self.ruled_out, event.get("seat", 0)
        if self.weights:
            self._weigh(self.weights[seat], event)
        match event["type"]:
            case "played":
                self.plays += 1
                self._remove(hands[seat], self.sets.named[event["card"]])
                self._show(event)
                lacked = self.drew_on[seat]
                if lacked and face_of(event["card"]).color == lacked and not self._just_drew:
                    self.holds_back.add(seat)
                    self.drew_on[seat] = None
            case "passed" if self._just_drew:
                self.holds_back.add(seat)
            case "drew":
                self._drew(event)
            case "shed":
                for _ in range(event["count"]):
                    self._remove(hands[seat], self.sets.colored[self.color])
                hands[seat] = [card | self.sets.colored[self.color] for card in hands[seat]]
            case "turned":
                self._show(event)
            case "colored":
                self.color = event["color"]
            case "flipped":
                self.under_flip, self.sets = self.top, self.sides[event["side"]]
                self.drew_on = [None] * len(hands)
                self._show(event)
            case "reshuffled":
                self.unseen, self.under_flip = self._everything, None
            case "went_out" | "knocked_out" if seat in self._in:
                self._in.remove(seat)
            case "swapped":
                self._move_hands({seat: event["target"], event["target"]: seat})
            case "rotated":
                ring = self._in[:: event["direction"]]
                self._move_hands(dict(zip(ring, ring[1:] + ring[:1], strict=True)))
            case "mixed":
                self.ruled_out, self.drew_on = [[] for _ in hands], [None] * len(hands)
        self._just_drew = event["type"] == "drew" and event["why"] == "turn"

    def _weigh(self, hand: list[list[float]], event: Event) -> None:
        kind_of = COLORS["light"].index
        if event["type"] == "drew":
            hand += _unknown(event["count"])
            if event["why"] == "turn" and self.color:
                leanings.note_draw(hand, len(hand), kind_of(self.color))
        elif event["type"] == "played" and hand:
            if self.color and not self._just_drew:
                color = face_of(event["card"]).color
                leanings.note_play(hand, len(hand), kind_of(color) if color else WILDS, kind_of(self.color))
            hand.pop()

    def _move_hands(self, moves: dict[int, int]) -> None:
        hands = self.ruled_out.copy()
        for giver, taker in moves.items():
            self.ruled_out[taker], self.drew_on[taker] = hands[giver], None

    def _show(self, event: Event) -> None:
        self.top = face_of(event["card"])
        self.color_before, self.color = self.color, event.get("color", self.top.color)
        self.unseen = self.sets.without(self.unseen, self.top.name)

    def _drew(self, event: Event) -> None:
        hand = self.ruled_out[event["seat"]]
        shown = [self.sets.all & ~self.sets.named[name] for name in event.get("cards", ())]
        hand += shown or [0] * event["count"]
        self.drew_on[event["seat"]] = self.color if event["why"] == "turn" else None
        if event["why"] == "turn" and self.top:
            # If the last card drawn did fit, it is played next, and `_remove` takes it out again.
            lacks = self.sets.matching(self.color, self.top.rank) | self.sets.wilds
            hand[:] = [ruled_out | lacks for ruled_out in hand]

    @staticmethod
    def _remove(hand: list[int], copies: int) -> None:
        """Takes out the oldest card that could have been this face, or else the newest."""
        if hand:
            hand.pop(next((index for index, ruled_out in enumerate(hand) if not ruled_out & copies), -1))


class History(list[Event]):
    """A round's events. It only ever grows, so its notes are kept, and a late move costs no more."""

    notes: Notes | None = None
    noted = 0


def noted(notes: Notes) -> History:
    """For a bot of our own, which reads nothing but the notes."""
    history = History()
    history.notes = notes
    return history


def _notes_of(turn: Turn) -> Notes:
    history = turn.history if isinstance(turn.history, History) else History(turn.history)
    history.notes = history.notes or Notes(turn.rules, len(turn.view["counts"]))
    for event in history[history.noted :]:
        history.notes.add(event)
    history.noted = len(history)
    return history.notes


class Memory:
    """The notes, and what this seat sees besides."""

    def __init__(self, turn: Turn) -> None:
        notes, view = _notes_of(turn), turn.view
        self.top, self.color, self.color_before = notes.top, notes.color, notes.color_before
        self.under_flip, self.drew_on, self.plays = notes.under_flip, notes.drew_on, notes.plays
        self.holds_back, self._weights = notes.holds_back, notes.weights
        self.sets = notes.sides[view["side"]]
        self.unseen = notes.unseen & self.sets.all
        self.ruled_out = [
            (hand + [0] * count)[:count] for hand, count in zip(notes.ruled_out, view["counts"], strict=True)
        ]
        shown = {seat: hand for seat, hand in enumerate(view.get("open") or ()) if hand is not None}
        self._open = {seat: self.sets.of({*map(face_of, hand)}) for seat, hand in shown.items()}
        for hand in (view["hand"], *shown.values()):
            for name in hand:
                self.unseen = self.sets.without(self.unseen, name)

    def weights_of(self, seat: int) -> list[list[float]]:
        """A head start makes a hand of another size than the notes have."""
        hand, count = self._weights[seat], len(self.ruled_out[seat])
        return hand[:count] + _unknown(count - len(hand))

    def holds(self, seat: int, cards: int) -> float:
        """The chance that a seat holds at least one of these cards."""
        if seat in self._open:
            return float(bool(self._open[seat] & cards))
        none = 1.0
        for ruled_out in self.ruled_out[seat]:
            possible = self.unseen & ~ruled_out
            none *= 1 - (possible & cards).bit_count() / (possible.bit_count() or 1)
        return 1 - none
