"""A room as the bytes that the store keeps: the progress, which a move changes, and the document.

Rooms of every released format must open for ever. A new field with a default, a new rule or a new card needs
no new format: a node that does not know it answers `newer_format`. In an `array_like` class it comes last.
For any other change, raise `ROOM_FORMAT`, migrate in older/, and add fixtures to tests/fixtures.
"""

from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from app.room.codes import another_kind
from app.room.model.phases import Between, Contest, Deal, Lobby, Phase, Playing, Running, Stopped, Tally, Wait
from app.room.model.results import Result
from app.room.model.room import Room, Settings
from app.room.model.value import Value
from app.room.stored.cards import ChosenRules, GameArray, packed, rules_from, unpacked
from app.room.stored.formats import Unknown, envelope_of, reading
from engine import Rules
from engine.rules import changes_in

ROOM_FORMAT = 3
NO_TALLY, NO_CONTEST = Tally(), Contest()


class _StoredSettings(Settings, frozen=True):
    rules: ChosenRules  # type: ignore[assignment]


class _StoredRoom(Room, frozen=True):
    version: None  # type: ignore[assignment]
    phase: None  # type: ignore[assignment]
    acks: None  # type: ignore[assignment]
    settings: _StoredSettings


class _Document(Value, frozen=True):
    format: int
    room: _StoredRoom
    deal: Deal | None


class _Playing(Value, frozen=True, tag="play", array_like=True):
    game: GameArray
    moves: int
    clocks: Running | Stopped
    tally: Tally = NO_TALLY
    skipped: bool = False
    contest: Contest = NO_CONTEST


class _Between(Value, frozen=True, tag="between", array_like=True):
    game: GameArray
    moves: int
    result: Result
    wait: Wait


_Progress = tuple[int, dict[str, int], Lobby | _Playing | _Between]  # the version, the acks and the phase

_to_json = msgspec.json.Encoder().encode
_read_document = msgspec.json.Decoder(_Document).decode
_read_progress = msgspec.json.Decoder(_Progress).decode
_lasting = attrgetter(*(name for name in Room.__struct_fields__ if name not in ("version", "phase", "acks")))


def _deal_of(room: Room) -> Deal | None:
    return None if isinstance(room.phase, Lobby) else room.phase.deal


def have_same_document(room: Room, other: Room) -> bool:
    is_same_deal = getattr(room.phase, "deal", None) == getattr(other.phase, "deal", None)
    return bool(is_same_deal and _lasting(room) == _lasting(other))


def document_of(room: Room) -> bytes:
    settings = replace(room.settings, rules=changes_in(room.rules))
    lasting: Any = replace(room, version=None, phase=None, acks=None, settings=settings)
    return _to_json(_Document(ROOM_FORMAT, lasting, _deal_of(room)))


def progress_of(room: Room) -> bytes:
    """It reads back as a `_Progress`, and holds no name or anything else that a user typed."""
    phase = room.phase
    if isinstance(phase, Lobby):
        return _to_json((room.version, room.acks, phase))
    game = packed(phase.game, room.settings.rules)
    if isinstance(phase, Between):
        return _to_json((room.version, room.acks, ("between", game, phase.moves, phase.result, phase.wait)))
    is_usual = not phase.skipped and phase.tally == NO_TALLY and phase.contest == NO_CONTEST
    seldom = () if is_usual else (phase.tally, phase.skipped, phase.contest)
    return _to_json((room.version, room.acks, ("play", game, phase.moves, phase.clocks, *seldom)))


def _readable_format(document: bytes) -> int:
    """Raises `Refused` if it is no room that this release can read."""
    with reading("room"):
        envelope = envelope_of(document)
        if envelope.kind != "room":
            raise another_kind(envelope.kind)
        if envelope.format > ROOM_FORMAT:
            raise Unknown(f"format {envelope.format}")
    return envelope.format


def is_older(document: bytes) -> bool:
    """Then it must be upgraded before it is decoded."""
    return _readable_format(document) < ROOM_FORMAT


def decode(document: bytes, progress: bytes) -> Room:
    _readable_format(document)
    with reading("room"):
        stored, (version, acks, phase) = _read_document(document), _read_progress(progress)
        settings = Settings(
            *astuple(replace(stored.room.settings, rules=rules_from(stored.room.settings.rules)))
        )
        whole = _whole_phase(phase, stored.deal, settings.rules)
        room = Room(
            *astuple(replace(stored.room, version=version, phase=whole, acks=acks, settings=settings))
        )
        if not all(map(room.find, room.seats)):
            raise ValueError("a seat has no member")
    return room


def with_progress(room: Room, progress: bytes) -> Room:
    """A later version of a room whose document has not changed."""
    with reading("room"):
        version, acks, phase = _read_progress(progress)
        return replace(
            room, version=version, acks=acks, phase=_whole_phase(phase, _deal_of(room), room.rules)
        )


def _whole_phase(phase: Lobby | _Playing | _Between, deal: Deal | None, rules: Rules) -> Phase:
    if isinstance(phase, Lobby):
        return phase
    if deal is None:
        raise ValueError("a round has no deal")
    game = unpacked(phase.game, rules, len(deal.seats))
    if isinstance(phase, _Between):
        return Between(deal, game, phase.moves, phase.result, phase.wait)
    return Playing(deal, game, phase.moves, phase.clocks, phase.tally, phase.skipped, phase.contest)
