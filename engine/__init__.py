"""The rules of Lastcard as pure functions. See docs/engine.md."""

from engine.catalogue import catalogue
from engine.dealing import deal
from engine.legality import legal
from engine.moves import apply
from engine.records import BadRecord, Record, parse_record, read_records
from engine.refusal import Refused
from engine.replays import outcome, replay
from engine.rules import Rules, make_rules
from engine.state import Event, Game, Move
from engine.views import View, view

__all__ = [
    "BadRecord",
    "Event",
    "Game",
    "Move",
    "Record",
    "Refused",
    "Rules",
    "View",
    "apply",
    "catalogue",
    "deal",
    "legal",
    "make_rules",
    "outcome",
    "parse_record",
    "read_records",
    "replay",
    "view",
]
