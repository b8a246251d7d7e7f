"""Changes a stored room behind the server's back, so that a test knows the cards."""

import secrets
from collections.abc import Callable
from typing import cast

from app.room import documents
from app.room.state import Room, next_version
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
    return documents.decode(load(redis, code).document)


def rewrite(redis: RedisServer, code: str, edit: Callable[[Room], Room]) -> None:
    while True:
        old = load(redis, code)
        document = documents.encode(edit(next_version(documents.decode(old.document))))
        if swap(redis, Write(code, old.stamp, Stored(secrets.token_hex(8).encode(), document))):
            return
