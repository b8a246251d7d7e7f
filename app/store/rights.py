"""Tries at start-up whatever a server will ask of Redis, and says what its settings put at risk."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis.exceptions import NoPermissionError, ResponseError

from app.store.topology import FAILURES, Topology

NEEDED_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
TRIAL_KEY = "lastcard:{trial}:trial"

log = logging.getLogger("lastcard.store")


def trials(sharded: bool) -> Iterator[tuple[Any, ...]]:
    """Each command outside a script, where a refusal names it. An error of any other kind does not matter."""
    key, prefix = TRIAL_KEY, "S" if sharded else ""
    yield from [("PING",), ("TIME",), ("EVAL", "return 1", 1, key), ("EVALSHA", "0" * 40, 1, key)]
    yield from [("HSET", key, 0, 0), ("HSETNX", key, 0, 0), ("HGET", key, 0), ("HMGET", key, 0)]
    yield from [
        ("HGETALL", key),
        ("RPUSH", key, 0),
        ("LLEN", key),
        ("LRANGE", key, 0, 0),
        ("LSET", key, 0, 0),
    ]
    yield from [("LTRIM", key, 0, 0), ("ZADD", key, 0, 0), ("ZRANGE", key, 0, 0)]
    yield from [("ZREMRANGEBYSCORE", key, 0, 0), ("PEXPIRE", key, 1000), ("PTTL", key), ("HDEL", key, 0)]
    yield from [("DEL", key), ("UNLINK", key), ("PUBSUB", "SHARDNUMSUB" if sharded else "NUMSUB", key)]
    yield from [(f"{prefix}PUBLISH", key, ""), (f"{prefix}SUBSCRIBE", key), (f"{prefix}UNSUBSCRIBE", key)]


async def missing_rights(topology: Topology) -> list[str]:
    """In the words of ACL SETUSER."""
    connection, missing = topology.new_connection(TRIAL_KEY), []
    try:
        for command in trials(topology.sharded):
            await connection.send_command(*command)
            try:
                with suppress(UnicodeError):
                    await connection.read_response()
            except NoPermissionError as error:
                name = "|".join(command[:2]) if command[0] == "PUBSUB" else command[0]
                about = {"channel": "&lastcard:*", "key": "~lastcard:*"}
                missing.append(
                    next((about[word] for word in about if word in str(error)), f"+{name.lower()}")
                )
            except ResponseError:
                continue
    finally:
        await connection.disconnect(nowait=True)
    return [*dict.fromkeys(missing)]


async def warn_of_settings(topology: Topology) -> None:
    for name, needed in NEEDED_SETTINGS.items():
        try:
            value = (await topology.client.config_get(name)).get(name)
        except FAILURES:
            wanted = ", ".join(f"'{name} {value}'" for name, value in NEEDED_SETTINGS.items())
            log.warning(
                "Redis does not allow CONFIG GET, so its durability cannot be checked. It needs %s.", wanted
            )
            return
        if value != needed:
            log.warning("Redis has '%s %s'. Without '%s %s' it can lose moves.", name, value, name, needed)
