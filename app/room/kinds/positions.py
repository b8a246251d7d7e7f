"""A position as the text of a link: the deal and the moves that led to it, with no name, code or time."""

import base64
import zlib
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from app.room.kinds.practice import Branch
from app.room.model.members import Level
from engine import Game, Move, Refused, parse_record, replay
from engine.records.record import NEWEST_RECORD_FORMAT
from engine.rules import changes_in

MAX_MOVES = 300  # so that a link fits into a chat message, and into a request's body
_MAX_BYTES = 64 * 1024


class _Packed(Struct, array_like=True):
    """Links outlive releases, so a new field comes last, with a default."""

    rules: dict[str, Any]
    seed: str
    first: int
    head_starts: list[int]
    levels: list[Level | None]
    moves: Annotated[list[Move], Meta(max_length=MAX_MOVES)]


def _bad_link() -> Refused:
    return Refused("bad_position", "This link to a position is cut off or damaged.")


def _bare(move: Move) -> Any:
    return {key: value for key, value in move.items() if key not in ("at", "by")}


def pack(branch: Branch) -> str:
    heading, moves, game, levels = branch
    bare = [*map(_bare, moves)]
    head_starts = heading.get("head_starts", [])
    packed = _Packed(changes_in(game.rules), heading["seed"], heading["first"], head_starts, [*levels], bare)
    return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(packed), 9)).decode().rstrip("=")


class Link:
    """Anyone can write one, so each of its moves goes through the engine."""

    def __init__(self, text: str) -> None:
        try:
            zipped = zlib.decompressobj()
            plain = zipped.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_BYTES)
            self._packed = packed = msgspec.json.decode(plain if zipped.eof else b"", type=_Packed)
            # With no time between them, every call lies in its window.
            moves = [{**_bare(move), "at": 0} for move in packed.moves]
            about = {"format": NEWEST_RECORD_FORMAT, "players": [""] * len(packed.levels), "moves": moves}
            self._record = parse_record(asdict(packed) | about)
        except (ValueError, RecursionError, zlib.error, msgspec.DecodeError):
            raise _bad_link() from None

    def games(self) -> Iterator[Game]:
        for step in replay(self._record):
            if step.refusal or step.game.phase == "over":
                raise _bad_link()
            yield step.game

    def branch(self, last: Game) -> Branch:
        record = self._record
        heading = {"seed": record.seed, "first": record.first, "head_starts": record.head_starts}
        after_the_calls = replace(last, at=record.rules.book.catch_ms, exposed=())
        return Branch(heading, record.moves, after_the_calls, self._packed.levels)
