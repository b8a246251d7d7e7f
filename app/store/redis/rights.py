"""Tries at start-up whatever a server will ask of Redis."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis.exceptions import NoPermissionError, ResponseError

from app.store.redis.topology import Topology, ask, closing, is_forbidden

TRIAL_KEY = "lastcard:{trial}:trial"
# A server starts without these. The doctor says what each is for.
SAFEGUARDS = (("scan", "0"), ("info",), ("wait", "0", "0"), ("bgrewriteaof",))


def trials(sharded: bool) -> Iterator[tuple[Any, ...]]:
    """Each command outside a script, where a refusal names it. An error of any other kind does not matter."""
    key, prefix = TRIAL_KEY, "S" if sharded else ""
    yield from [("PING",), ("TIME",), ("EVAL", "return 1", 1, key), ("EVALSHA", "0" * 40, 1, key)]
    yield from [("HSET", key, 0, 0), ("HGET", key, 0), ("HMGET", key, 0)]
    yield from [("HGETALL", key), ("RPUSH", key, 0), ("LLEN", key), ("LRANGE", key, 0, 0)]
    yield from [("LTRIM", key, 0, 0), ("ZADD", key, 0, 0), ("ZRANGE", key, 0, 0)]
    yield from [("ZREMRANGEBYSCORE", key, 0, 0), ("PEXPIRE", key, 1000), ("PTTL", key), ("HDEL", key, 0)]
    yield from [("DEL", key), ("UNLINK", key), ("PUBSUB", "SHARDNUMSUB" if sharded else "NUMSUB", key)]
    yield from [(f"{prefix}PUBLISH", key, ""), (f"{prefix}SUBSCRIBE", key), (f"{prefix}UNSUBSCRIBE", key)]


async def missing_rights(topology: Topology) -> list[str]:
    """In the words of ACL SETUSER."""
    missing = []
    async with closing(topology.new_connection(TRIAL_KEY)) as connection:
        for command in trials(topology.sharded):
            try:
                with suppress(UnicodeError):
                    await ask(connection, *command)
            except NoPermissionError as error:
                name = "|".join(command[:2]) if command[0] == "PUBSUB" else command[0]
                about = {"channel": "&lastcard:*", "key": "~lastcard:*"}
                missing.append(
                    next((about[word] for word in about if word in str(error)), f"+{name.lower()}")
                )
            except ResponseError as error:
                if is_forbidden(error):
                    raise
    return [*dict.fromkeys(missing)]
