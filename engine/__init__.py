"""The rules of Lastcard as pure functions. See docs/engine.md."""

from engine.choices import Rules
from engine.core.legality import legal
from engine.core.moves import apply
from engine.core.views import View, view
from engine.dealing import deal
from engine.records.record import BadRecord, Record, parse_record, read_records
from engine.records.replays import outcome, replay
from engine.refusal import Refused
from engine.rules import make_rules
from engine.rules.catalogue import catalogue
from engine.state import Event, Game, Move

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
