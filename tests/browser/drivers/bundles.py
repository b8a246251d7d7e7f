"""Reads and makes bundles without the page, as static/lib/cipher.js would."""

import secrets
from base64 import b64decode, b64encode
from hashlib import sha256

from tests.client import http


def hashed(text):
    return sha256(text.encode()).hexdigest()


def with_keystream(key, data):
    stream_key = hashed(f"stream {key}")[:40]
    stream = bytes.fromhex("".join(hashed(f"{stream_key} {at}") for at in range(0, len(data), 32)))
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


def encrypt(key, text):
    base64 = b64encode(with_keystream(key, text.encode())).decode()
    inner = hashed(f"inner {key} {base64}")
    return f"{base64}.{hashed(f'outer {key} {inner}')}"


def decrypt(key, encrypted):
    return with_keystream(key, b64decode(encrypted.partition(".")[0])).decode()


def link_with(server, outline):
    """A link that no page has made."""
    key = secrets.token_hex(20)
    halves = {"outline": encrypt(f"outline {key}", outline), "secrets": encrypt(f"secrets {key}", "[]")}
    assert http.post(f"{server.url}/api/bundles", json={"id": hashed(f"id {key}"), **halves}).is_success
    return f"{server.url}/#bundle={key}"
