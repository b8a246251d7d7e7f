"""A bundle is all that one browser keeps, while it waits in the store for another browser.

It is stored encrypted, and only the link has the key. Whoever has the link may read its `outline`, to see
what it would replace. The `secrets`, which open the seats, go only to the one browser that claims it.

A bundle is a stored document, under a code that no room can have.
"""

from hashlib import sha256

import msgspec
from Crypto.Cipher import AES
from msgspec import Struct
from msgspec.structs import replace

from app.live.node import Node
from app.room.people.tokens import TRANSFER_MS, bad_transfer, key_of
from app.room.stored.formats import reading
from app.store.contract import Stored, Write
from engine import Refused

_CODE_PREFIX = "bundle-"


class Bundle(Struct, frozen=True):
    outline: bytes
    secrets: bytes
    ends_at: int
    claimed_by: str = ""  # the hash of that browser's token
    format: int = 1
    kind: str = "bundle"


def is_bundle(code: str) -> bool:
    return code.startswith(_CODE_PREFIX)


def _code_of(link_key: str) -> str:
    return _CODE_PREFIX + key_of(link_key)


def _cipher_key(link_key: str) -> bytes:
    return sha256(f"cipher {link_key}".encode()).digest()


def _encrypted(link_key: str, text: str) -> bytes:
    """SIV needs no nonce. Its tag of 16 bytes comes first."""
    encrypted, tag = AES.new(_cipher_key(link_key), AES.MODE_SIV).encrypt_and_digest(text.encode())
    return tag + encrypted


def _decrypted(link_key: str, data: bytes) -> str:
    with reading("bundle"):
        return AES.new(_cipher_key(link_key), AES.MODE_SIV).decrypt_and_verify(data[16:], data[:16]).decode()


async def _swap(node: Node, link_key: str, expected: bytes, bundle: Bundle, deletes: bool = False) -> bool:
    """False if another write came first. Nothing here is readable, so a deletion needs no erasure."""
    new = Stored(node.heartbeat.new_stamp(), msgspec.json.encode(bundle))
    seconds = max(1, bundle.ends_at - node.heartbeat.now()) / 1000
    write = Write(_code_of(link_key), expected, new, seconds=seconds, deletes=deletes)
    return await node.store.swap(write) is new


async def _load(node: Node, link_key: str, token: str) -> tuple[Bundle, bytes]:
    """The bundle and its stamp, unless it is late or another token has claimed it."""
    if not (stored := await node.store.load(_code_of(link_key))):
        raise bad_transfer()
    with reading("bundle"):
        bundle = msgspec.json.decode(stored.document, type=Bundle)
    if bundle.ends_at <= node.heartbeat.now() or bundle.claimed_by not in ("", key_of(token)):
        raise bad_transfer()
    return bundle, stored.stamp


async def add(node: Node, link_key: str, outline: str, secrets: str) -> None:
    """A second try changes nothing, so it neither replaces the bundle nor gives it more time."""
    halves = _encrypted(link_key, outline), _encrypted(link_key, secrets)
    await _swap(node, link_key, b"", Bundle(*halves, node.heartbeat.now() + TRANSFER_MS))


async def outline_of(node: Node, link_key: str, token: str) -> str:
    bundle, _ = await _load(node, link_key, token)
    return _decrypted(link_key, bundle.outline)


async def claim(node: Node, link_key: str, token: str) -> str:
    """Returns the secrets. From now on only this token gets them, in case the answer is lost."""
    while True:
        bundle, stamp = await _load(node, link_key, token)
        if bundle.claimed_by or await _swap(node, link_key, stamp, replace(bundle, claimed_by=key_of(token))):
            return _decrypted(link_key, bundle.secrets)


async def delete(node: Node, link_key: str, token: str) -> None:
    """Only the browser that has claimed a bundle can delete it."""
    bundle, stamp = await _load(node, link_key, token)
    if not bundle.claimed_by:
        raise Refused("bad_token", "This needs the token that has claimed the bundle.")
    await _swap(node, link_key, stamp, replace(bundle, outline=b"", secrets=b""), deletes=True)
