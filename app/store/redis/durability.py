"""Finds out whether a Redis keeps what it has acknowledged."""

from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from app.store.contract import Risk
from app.store.redis.topology import Topology, ask, closing, info


class _Cure(NamedTuple):
    setting: str
    safe_value: str
    fault: str  # without it


_CURES: dict[Risk, _Cure] = {
    "no_append_only_file": _Cure("appendonly", "yes", "keeps no append-only file"),
    "evicts_keys": _Cure("maxmemory-policy", "noeviction", "may evict keys"),
}


async def _setting(redis: AbstractConnection, name: str) -> str | None:
    try:
        pair = await ask(redis, "CONFIG", "GET", name)
    except ResponseError:
        return None
    return pair[1].decode() if pair else None


async def _risks_of(redis: AbstractConnection) -> list[Risk]:
    """Hosted services forbid CONFIG, and a user may have that right but not INFO."""
    facts = await info(redis, "persistence") | await info(redis, "memory")
    told = {
        "appendonly": {"0": "no", "1": "yes"}.get(facts.get("aof_enabled", "")),
        "maxmemory-policy": facts.get("maxmemory_policy"),
    }
    return [
        risk
        for risk, (name, safe, _) in _CURES.items()
        if (told[name] or await _setting(redis, name)) not in (safe, None)
    ]


def _cli_for(redis: AbstractConnection) -> str:
    flags = {"-s": "path", "-h": "host", "-p": "port"}
    words = (f"{flag} {getattr(redis, name)}" for flag, name in flags.items() if hasattr(redis, name))
    return " ".join(["redis-cli", *words])


async def known_risks(topology: Topology) -> dict[str, list[Risk]]:
    """By the redis-cli command that reaches each primary that has any."""
    found = {}
    for key in topology.key_on_each_shard():
        async with closing(topology.new_connection(key)) as redis:
            if risks := await _risks_of(redis):
                found[_cli_for(redis)] = risks
    return found


def refusal(found: dict[str, list[Risk]]) -> str:
    """CONFIG SET keeps the rooms that are there. A restart with an edited file may not."""
    faults = dict.fromkeys(_CURES[risk].fault for risks in found.values() for risk in risks)
    commands = [
        f"  {cli} CONFIG {order}\n"
        for cli, risks in found.items()
        for order in (*(f"SET {_CURES[risk].setting} {_CURES[risk].safe_value}" for risk in risks), "REWRITE")
    ]
    return (
        f"it {' and '.join(faults)}, so it can lose every room. To mend it, run:\n{''.join(commands)}"
        "For a login, add --user and --askpass.\n"
        "If it has no config file, add the same settings to the command that starts it.\n"
        "To accept the risk instead, set LASTCARD_REDIS_MAY_FORGET=on."
    )
