"""`lastcard rooms`."""

import argparse
import asyncio
import json
import time
from typing import Any

from app.cli.environment import read_settings
from app.cli.failure import Failure
from app.cli.stores import opened
from app.party import documents as party_documents
from app.room import documents
from app.room.codes import read_code
from app.room.state import members
from app.store.contract import Store, StoreUnavailable
from engine import Refused


def _seconds_since(made_at: int) -> int | None:
    return max(0, round(time.time() - made_at / 1000)) if made_at else None


def _room_facts(document: bytes) -> dict[str, Any]:
    room = documents.decode(document)
    return {
        "status": room.status,
        "title": room.title,
        "keep": room.keep,
        "round": room.round,
        "players": [player.name for player in members(room)],
        "age_seconds": _seconds_since(room.made_at),
        **({"party": room.reservation.party} if room.reservation else {}),
    }


def _party_facts(document: bytes) -> dict[str, Any]:
    party = party_documents.decode(document)
    return {
        "kind": "party",
        "status": party.status,
        "title": party.title,
        "heat": party.heat,
        "players": [guest.name for guest in party.guests],
        "age_seconds": _seconds_since(party.made_at),
    }


def _facts(code: str, document: bytes) -> dict[str, Any]:
    for read in (_room_facts, _party_facts):
        try:
            return {"code": code, **read(document)}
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


async def _document(store: Store, code: str) -> bytes | None:
    """A damaged room has an empty one, so that it can be listed and closed like any unreadable room."""
    try:
        stored = await store.load(code)
    except StoreUnavailable as error:
        if error.why != "damaged":
            raise
        return b""
    return stored.document if stored else None


async def _list(store: Store, as_json: bool) -> None:
    if not as_json:
        print(f"{'CODE':<8}{'STATE':<22}{'AGE':<8}PLAYERS")
    async for code in store.codes():
        if (document := await _document(store, code)) is None:
            continue
        facts = _facts(code, document)
        print(json.dumps(facts) if as_json else _line(facts))


async def _close(store: Store, typed: str) -> None:
    try:
        code = read_code(typed)
    except Refused:
        raise Failure(f"{typed!r} is not a room code.") from None
    if await _document(store, code) is None:
        raise Failure(f"there is no room {code} in {store.name}.")
    await store.delete(code)
    print(f"Room {code} is closed.")


def run(arguments: argparse.Namespace) -> int:
    async def work() -> None:
        async with opened(read_settings()) as store:
            await (_close(store, arguments.code) if arguments.action else _list(store, arguments.json))

    asyncio.run(work())
    return 0
