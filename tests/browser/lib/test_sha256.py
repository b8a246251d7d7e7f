"""The page's own SHA-256."""

import hashlib

from scripts.environment import ROOT


def test_the_pages_own_sha256_is_right(person):
    guest, texts = person(), ["", "é" * 28, "a" * 55, "a" * 64, "0123456789abcdef" * 2]
    source = (ROOT / "static/lib/sha256.js").read_text().replace("export ", "")
    hashes = guest.page.evaluate(f"(texts) => {{ {source}; return texts.map(sha256) }}", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
