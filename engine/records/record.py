"""A record is one round: how it began, and its moves. This module reads and checks them."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from engine.cards import COLORS, FACES, Cards, Side
from engine.choices import MAX_SEATS, MIN_SEATS, Rules
from engine.dealing import deal
from engine.refusal import Refused
from engine.rules import RULES, make_rules
from engine.state import Event, Game, Move

RECORD_FORMAT = 1  # what is written unless its readers would misread the round
NEWEST_RECORD_FORMAT = 2
_RULES_OF_FORMAT_1 = [*RULES][: [*RULES].index("turn_seconds") + 1]
MAX_RECORD_MOVES = 100_000
MAX_POSITION_CARDS = 1000


class BadRecord(ValueError):
    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


class Position(Struct, frozen=True):
    hands: tuple[Cards, ...]
    discard: Cards
    draw: Cards
    turn: int
    direction: int = 1
    side: Side = "light"
    color: str | None = None


class Record(Struct, frozen=True, omit_defaults=True):
    format: int
    rules: Rules
    seed: str
    players: tuple[str, ...]
    first: int
    moves: list[Move]
    commit: str | None = None
    position: Position | None = None
    abandoned: bool = False  # the host or the move limit ended the round
    time_up: bool = False
    head_starts: tuple[int, ...] = ()


def format_for(record: Record) -> int:
    """The oldest format whose readers get this round right."""
    rules, last = record.rules, record.moves[-1] if record.moves else None
    newer_rule = any(
        rule.changes_play and getattr(rules, name) != rule.default
        for name, rule in RULES.items()
        if name not in _RULES_OF_FORMAT_1
    )
    newer_value = rules.deck not in ("classic", "flip") or rules.stacking not in ("off", "matching", "all")
    seven_with_no_target = (
        rules.seven_zero
        and last
        and last.get("card", "").endswith("-7")
        and last.get("target") not in {*range(len(record.players))} - {last["seat"]}
    )
    misread = newer_rule or newer_value or seven_with_no_target or record.time_up or any(record.head_starts)
    return NEWEST_RECORD_FORMAT if misread else RECORD_FORMAT


_SPACE = re.compile(r"[\s\ufeff]*")


def read_records(text: str) -> Iterator[Record]:
    """Reads JSON records, one after another in any layout. Raises `BadRecord` at the first broken one."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            fields, end = decoder.raw_decode(text, start)
            record = parse_record(fields)
        except json.JSONDecodeError as error:
            raise BadRecord(f"not valid JSON: {error.msg} (column {error.colno})", error.lineno) from None
        except RecursionError:
            raise BadRecord("the JSON is nested too deeply", line) from None
        except ValueError as error:
            raise BadRecord(str(error), line) from None
        yield record
    if not end:
        raise BadRecord("there is no record in it")


def parse_record(fields: object) -> Record:
    """Checks one decoded JSON value. Unknown fields are ignored, and in format 1 unknown rules too."""
    if not isinstance(fields, dict):
        raise BadRecord("a record must be a JSON object")
    if fields.get("format") not in (RECORD_FORMAT, NEWEST_RECORD_FORMAT):
        raise BadRecord('"format" must be 1 or 2; a higher number needs a newer Lastcard')
    tidy = {"first": 0, "rules": {}, **_tidy(fields)}
    tidy["players"] = fields.get("players")
    try:
        chosen = msgspec.convert(tidy["rules"], dict[str, Any])
    except msgspec.ValidationError:
        raise BadRecord('"rules" must be a JSON object') from None
    try:
        if fields["format"] == RECORD_FORMAT:
            chosen = {name: value for name, value in chosen.items() if name in RULES}
        tidy["rules"] = make_rules(chosen)
        tidy["moves"] = _without_strange_movers(tidy.get("moves"))
        record = msgspec.convert(tidy, Record)
        _check(record)
        opening_of(record)  # the rules may refuse the deal
    except (Refused, msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(str(error)) from None
    return record


def _without_strange_movers(moves: Any) -> Any:
    """`by` only informs, so a value that is no word does not make the record unreadable."""
    for move in moves if isinstance(moves, list) else ():
        if isinstance(move, dict) and not isinstance(move.get("by", ""), str):
            del move["by"]
    return moves


def _tidy(value: Any, depth: int = 4) -> Any:
    """Drops nulls, letter case and stray spaces, as deep as a record's own fields go."""
    if isinstance(value, str):
        return value.strip().lower()
    if depth and isinstance(value, list):
        return [_tidy(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: _tidy(item, depth - 1) for key, item in value.items() if item is not None}
    return value


def _check(record: Record) -> None:
    if not re.fullmatch(r"[0-9a-f]{32}", record.seed):
        raise BadRecord('"seed" must be 32 hex digits')
    if not MIN_SEATS <= len(record.players) <= MAX_SEATS:
        raise BadRecord(f'"players" must name {MIN_SEATS} to {MAX_SEATS} players')
    if record.first not in range(len(record.players)):
        raise BadRecord('"first" must be one of the seats')
    if len(record.moves) > MAX_RECORD_MOVES:
        raise BadRecord(f"a record may hold at most {MAX_RECORD_MOVES} moves")
    latest = 0
    for index, move in enumerate(record.moves):
        if "seat" not in move or "at" not in move:
            raise BadRecord(f'move {index} needs "seat" and "at"')
        if move["at"] < latest:
            raise BadRecord(f'move {index}: "at" must never fall')
        latest = move["at"]
    if record.position:
        _check_position(record, record.position)


def _check_position(record: Record, position: Position) -> None:
    deck = record.rules.book.deck
    if len(position.hands) != len(record.players) or not all(position.hands):
        raise BadRecord("the position needs a hand with at least one card for each player")
    if position.turn not in range(len(position.hands)) or position.direction not in (1, -1):
        raise BadRecord('the position\'s "turn" must be a seat, and its "direction" 1 or -1')
    if position.side not in deck.sides or position.color not in (None, *COLORS[position.side]):
        raise BadRecord('the position\'s "side" and "color" must belong to the deck')
    cards = [card for pile in (*position.hands, position.discard, position.draw) for card in pile]
    if len(cards) > MAX_POSITION_CARDS:
        raise BadRecord(f"a position may hold at most {MAX_POSITION_CARDS} cards")
    sides = [set(deck.faces(side)) for side in deck.sides]
    for card in cards:
        halves = card.split("/")
        if len(halves) != len(sides) or any(
            half not in side for half, side in zip(halves, sides, strict=True)
        ):
            raise BadRecord(
                f"{card[:40]!r} is not a card of the {record.rules.edition} {record.rules.deck} deck"
            )


def opening_of(record: Record) -> tuple[Game, list[Event]]:
    """The game before the record's first move."""
    position = record.position
    if position is None:
        return deal(record.rules, len(record.players), record.seed, record.first, record.head_starts)
    fields = msgspec.structs.asdict(position)
    if position.discard and position.color is None:
        fields["color"] = FACES[position.side][position.discard[-1]].color
    return Game(record.rules, record.seed, turns=1, **fields), []
