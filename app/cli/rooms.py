"""`lastcard rooms`."""

import argparse
import asyncio
import json
import time
from typing import Any

from app.cli.environment import read_settings
from app.cli.failure import Failure
from app.cli.stores import opened
from app.live.bundles import is_bundle
from app.party import documents as party_documents
from app.room.codes import read_code
from app.room.model.kinds import PartyTable
from app.room.stored import documents
from app.room.stored.older.upgrade import upgrade
from app.store.contract import Store, Stored, StoreUnavailable
from engine import Refused


def _seconds_since(made_at: int) -> int | None:
    return max(0, round(time.time() - made_at / 1000)) if made_at else None


def _room_facts(stored: Stored) -> dict[str, Any]:
    is_older = documents.is_older(stored.document)
    room = (
        upgrade(stored.document, {}, {}).room
        if is_older
        else documents.decode(stored.document, stored.progress)
    )
    return {
        "status": room.status,
        "title": room.settings.title,
        "keep": room.is_standing,
        "round": room.round,
        "players": [member.name for member in room.staying],
        "age_seconds": _seconds_since(room.made_at),
        **({"party": room.kind.party} if isinstance(room.kind, PartyTable) else {}),
    }


def _party_facts(stored: Stored) -> dict[str, Any]:
    party = party_documents.decode(stored.document)
    return {
        "kind": "party",
        "status": party.status,
        "title": party.title,
        "heat": party.heat,
        "players": [guest.name for guest in party.guests],
        "age_seconds": _seconds_since(party.made_at),
    }


def _facts(code: str, stored: Stored) -> dict[str, Any]:
    for read in (_room_facts, _party_facts):
        try:
            return {"code": code, **read(stored)}
        except Refused as refusal:
            status = refusal.code
            if refusal.why != "party":
                break
    return {"code": code, "status": status, "title": "", "players": [], "age_seconds": None}


def _line(facts: dict[str, Any]) -> str:
    state, names = facts["status"] + (", kept" if facts.get("keep") else ""), ", ".join(facts["players"])
    if facts.get("kind") == "party":
        state, names = f"party, {state}", f"{len(facts['players'])} guests"
    elif "party" in facts:
        names += f", at party {facts['party']}"
    title = f" ({facts['title']})" if facts["title"] else ""
    return f"{facts['code']:<8}{state:<22}{_age(facts['age_seconds']):<8}{names}{title}"


def _age(seconds: int | None) -> str:
    if seconds is None:
        return "?"
    units = ((86_400, "d"), (3600, "h"), (60, "min"))
    return next((f"{seconds // size} {unit}" for size, unit in units if seconds >= size), f"{seconds} s")


async def _load(store: Store, code: str) -> Stored | None:
    """A damaged room reads as empty, so that it can be listed and closed like any unreadable room."""
    try:
        return await store.load(code)
    except StoreUnavailable as error:
        if error.why != "damaged":
            raise
        return Stored(b"", b"")


async def _list(store: Store, as_json: bool) -> None:
    if not as_json:
        print(f"{'CODE':<8}{'STATE':<22}{'AGE':<8}PLAYERS")
    async for code in store.codes():
        if is_bundle(code) or (stored := await _load(store, code)) is None:
            continue
        facts = _facts(code, stored)
        print(json.dumps(facts) if as_json else _line(facts))


async def _close(store: Store, typed: str) -> None:
    try:
        code = read_code(typed)
    except Refused:
        raise Failure(f"{typed!r} is not a room code.") from None
    if await _load(store, code) is None:
        raise Failure(f"there is no room {code} in {store.name}.")
    await store.delete(code)
    print(f"Room {code} is closed.")


def run(arguments: argparse.Namespace) -> int:
    async def work() -> None:
        async with opened(read_settings()) as store:
            await (_close(store, arguments.code) if arguments.action else _list(store, arguments.json))

    asyncio.run(work())
    return 0
