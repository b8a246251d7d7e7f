"""Changes a stored room behind the server's back, so that a test knows the cards."""

import secrets
from collections.abc import Callable
from typing import cast

from app.room import documents
from app.room.state import Room, next_version
from app.store.redis.scripts import SWAP
from app.store.redis.store import room_key
from bench.processes import RedisServer

_SETTINGS = (3_600_000, 0, 0, 0)  # SWAP's lifetime, sharded, listening and page


def _stored(redis: RedisServer, code: str) -> tuple[bytes, Room]:
    stamp, document = cast(list[bytes], redis.ask("HMGET", room_key(code), "stamp", "document"))
    return stamp, documents.decode(document)


def stored_room(redis: RedisServer, code: str) -> Room:
    return _stored(redis, code)[1]


def rewrite(redis: RedisServer, code: str, edit: Callable[[Room], Room]) -> None:
    key = room_key(code)
    while True:
        stamp, room = _stored(redis, code)
        new = (secrets.token_hex(8), documents.encode(edit(next_version(room))))
        if redis.ask("EVAL", SWAP.source, 2, key, f"{key}:log", stamp, *new, *_SETTINGS) == 1:
            return
