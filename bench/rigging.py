"""Changes a stored room behind the server's back, so that a test knows the cards."""

import secrets
from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from app.room.model.room import Room
from app.room.stored import documents
from app.store.contract import Stored, Write
from app.store.redis.scripts import SWAP
from app.store.redis.store import STORED_FIELDS, room_key, stored_in
from app.store.redis.writes import swap_arguments
from bench.processes import RedisServer


def load(redis: RedisServer, code: str) -> Stored:
    stored = stored_in(cast(list[bytes | None], redis.ask("HMGET", room_key(code), *STORED_FIELDS)))
    assert stored, f"there is no room {code}"
    return stored


def swap(redis: RedisServer, write: Write) -> bool:
    """Its message has no label, so every node reads the room again."""
    key, arguments = room_key(write.code), swap_arguments(write, usual_seconds=3600, label=b"")
    return bool(redis.ask("EVAL", SWAP.source, 2, key, f"{key}:log", *arguments) == 1)


def stored_room(redis: RedisServer, code: str) -> Room:
    stored = load(redis, code)
    return documents.decode(stored.document, stored.progress)


def edited(old: Stored, edit: Callable[[Room], Room]) -> Stored:
    room = documents.decode(old.document, old.progress)
    room = replace(edit(room), version=room.version + 1)
    return Stored(secrets.token_hex(8).encode(), documents.document_of(room), documents.progress_of(room))


def rewrite(redis: RedisServer, code: str, edit: Callable[[Room], Room]) -> None:
    while True:
        old = load(redis, code)
        if swap(redis, Write(code, old.stamp, edited(old, edit))):
            return


def with_phase(room: Room, **fields: object) -> Room:
    return replace(room, phase=replace(room.phase, **fields))


def with_game(room: Room, **fields: object) -> Room:
    return with_phase(room, game=replace(room.require_round().game, **fields))


def with_clocks(room: Room, **fields: object) -> Room:
    return with_phase(room, clocks=replace(room.require_round().clocks, **fields))
