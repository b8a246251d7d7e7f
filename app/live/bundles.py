"""A bundle is all that one browser keeps, while it waits in the store for another browser.

The page encrypts it, and only the link has the key. Whoever has the link may read its `outline`, to see what
it would replace. The `secrets`, which open the seats, go only to the one browser that claims it.

A bundle is a stored document, under a code that no room can have.
"""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.live.node import Node
from app.room.people.tokens import TRANSFER_MS, key_of
from app.room.stored.formats import reading
from app.store.contract import Stored, Write
from engine import Refused

_CODE_PREFIX = "bundle-"


class Bundle(Struct, frozen=True):
    outline: str
    secrets: str
    ends_at: int
    claimed_by: str = ""  # the hash of that browser's token
    format: int = 1
    kind: str = "bundle"


def is_bundle(code: str) -> bool:
    return code.startswith(_CODE_PREFIX)


def _code_of(bundle_id: str) -> str:
    return _CODE_PREFIX + key_of(bundle_id)


def _used_or_late() -> Refused:
    return Refused("bad_transfer", "That link has been used, or is more than ten minutes old.")


async def _swap(node: Node, bundle_id: str, expected: bytes, bundle: Bundle, deletes: bool = False) -> bool:
    """False if another write came first. Nothing here is readable, so a deletion needs no erasure."""
    new = Stored(node.heartbeat.new_stamp(), msgspec.json.encode(bundle))
    seconds = max(1, bundle.ends_at - node.heartbeat.now()) / 1000
    write = Write(_code_of(bundle_id), expected, new, seconds=seconds, deletes=deletes)
    return await node.store.swap(write) is new


async def _load(node: Node, bundle_id: str, token: str) -> tuple[Bundle, bytes]:
    """The bundle and its stamp, unless it is late or another token has claimed it."""
    if not (stored := await node.store.load(_code_of(bundle_id))):
        raise _used_or_late()
    with reading("bundle"):
        bundle = msgspec.json.decode(stored.document, type=Bundle)
    if bundle.ends_at <= node.heartbeat.now() or bundle.claimed_by not in ("", key_of(token)):
        raise _used_or_late()
    return bundle, stored.stamp


async def add(node: Node, bundle_id: str, outline: str, secrets: str) -> None:
    """A second try changes nothing, so it neither replaces the bundle nor gives it more time."""
    await _swap(node, bundle_id, b"", Bundle(outline, secrets, node.heartbeat.now() + TRANSFER_MS))


async def outline_of(node: Node, bundle_id: str, token: str) -> str:
    bundle, _ = await _load(node, bundle_id, token)
    return bundle.outline


async def claim(node: Node, bundle_id: str, token: str) -> str:
    """Returns the secrets. From now on only this token gets them, in case the answer is lost."""
    while True:
        bundle, stamp = await _load(node, bundle_id, token)
        if bundle.claimed_by or await _swap(
            node, bundle_id, stamp, replace(bundle, claimed_by=key_of(token))
        ):
            return bundle.secrets


async def delete(node: Node, bundle_id: str, token: str) -> None:
    """Only the browser that has claimed a bundle can delete it."""
    bundle, stamp = await _load(node, bundle_id, token)
    if not bundle.claimed_by:
        raise Refused("bad_token", "This needs the token that has claimed the bundle.")
    await _swap(node, bundle_id, stamp, replace(bundle, outline="", secrets=""), deletes=True)
