"""All that a lobby needs to know of the rules, made from their declarations."""

from functools import cache
from typing import Any

from typing_extensions import TypedDict

from engine.cards import Side
from engine.choices import MAX_HEAD_START
from engine.core.endings import KNOCKED_OUT_POINTS
from engine.decks import DECKS
from engine.kinds import Deck
from engine.rules import RULES, make_rules
from engine.rules.challenge import LOST_CHALLENGE_CARDS
from engine.rules.hand_size import MOST_DEALT
from engine.rules.rule import Rule, Value

PRESETS: dict[str, dict[str, Value]] = {
    "classic": {},
    "official": {"edition": "official"},
    "party": {"stacking": "any", "seven_zero": True, "jump_in": True, "multi_play": True},
    "partners": {"teams": 2, "target_score": 300},
    "little_ones": {"hand_size": 5, "catch_cards": 0, "open_hands": "all", "turn_seconds": 0},
    "quick": {"hand_size": 4, "round_minutes": 3, "turn_seconds": 15},
}


class KindEntry(TypedDict):
    face: str  # one of its faces
    side: Side
    points: int
    draws: int
    can_be_blocked: bool
    sheds: bool


class ClashEntry(TypedDict):
    why: str
    when: dict[str, list[Value]]


class RuleEntry(TypedDict):
    name: str
    default: Value
    values: list[Value]  # those to offer
    range: list[int] | None  # the lowest and highest, where there are more than those
    group: str
    unit: str | None
    example: list[str]
    clashes: list[ClashEntry]
    implies: dict[str, dict[str, Value]]
    adds: dict[str, list[KindEntry]]  # by value, the cards that it puts into the deck


class DeckEntry(TypedDict):
    deck: str
    edition: str
    defaults: dict[str, Any]
    kinds: list[KindEntry]  # all but the numbers
    has_zero: bool


class Preset(TypedDict):
    name: str
    rules: dict[str, Value]


class Catalogue(TypedDict):
    rules: list[RuleEntry]
    presets: list[Preset]
    decks: list[DeckEntry]
    numbers: dict[str, int]


def _kinds(deck: Deck) -> list[KindEntry]:
    return [
        {
            "face": kind.faces(side)[index % len(kind.faces(side))].name,
            "side": side,
            "points": kind.points,
            "draws": kind.draws,
            "can_be_blocked": kind.blocked_by is not None,
            "sheds": kind.sheds is not None,
        }
        for side, rows in deck.sides.items()
        for index, kind in enumerate(rows.kinds.values())
        if not kind.rank.isdigit()
    ]


def _added(rule: Rule) -> dict[str, list[KindEntry]]:
    usual = {kind["face"] for kind in _kinds(make_rules().book.deck)}
    found = {}
    for value in rule.offered or rule.values if rule.answers else ():
        deck = make_rules({rule.name: value}).book.deck
        if kinds := [kind for kind in _kinds(deck) if kind["face"] not in usual]:
            found[str(value).lower()] = kinds
    return found


def _entry(rule: Rule) -> RuleEntry:
    numbers = [value for value in rule.values if type(value) is int and value]
    return {
        "name": rule.name,
        "default": rule.default,
        "values": [*(rule.offered or rule.values)],
        "range": [min(numbers), max(numbers)] if rule.offered and numbers else None,
        "group": rule.group,
        "unit": rule.unit,
        "example": [*rule.example],
        "clashes": [
            {"why": clash.why, "when": {name: [*values] for name, values in clash.when.items()}}
            for clash in rule.clashes
        ],
        "implies": {str(value).lower(): {**others} for value, others in rule.implies.items()},
        "adds": _added(rule),
    }


@cache
def catalogue() -> Catalogue:
    return {
        "rules": [*map(_entry, RULES.values())],
        "presets": [{"name": name, "rules": rules} for name, rules in PRESETS.items()],
        "decks": [
            {
                "deck": name,
                "edition": edition,
                "defaults": deck.defaults,
                "kinds": _kinds(deck),
                "has_zero": any((False, "0") in rows.kinds for rows in deck.sides.values()),
            }
            for (name, edition), deck in DECKS.items()
        ],
        "numbers": {
            "lost_challenge": LOST_CHALLENGE_CARDS,
            "knocked_out": KNOCKED_OUT_POINTS,
            "most_dealt": MOST_DEALT,
            "head_start": MAX_HEAD_START,
        },
    }
