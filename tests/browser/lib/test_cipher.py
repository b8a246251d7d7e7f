"""The page's own cipher."""

from base64 import b64decode

from scripts.environment import ROOT

SOURCE = "".join(
    line.removeprefix("export ")
    for name in ("sha256.js", "cipher.js")
    for line in (ROOT / "static/lib" / name).read_text().splitlines(keepends=True)
    if not line.startswith("import ")
)


def test_only_the_key_opens_a_text_and_only_as_it_was(person):
    page, text = person().page, "İpek 🂡 " + "a" * 320

    def call(name, *arguments):
        work = f"try {{ return {name}(...given) }} catch {{ return null }}"
        return page.evaluate(f"(given) => {{ {SOURCE}; {work} }}", [*arguments])

    encrypted = call("encrypt", "key", text)
    assert call("decrypt", "key", encrypted) == text
    assert call("decrypt", "other key", encrypted) is None
    assert call("decrypt", "key", encrypted[:8].swapcase() + encrypted[8:]) is None
    raw = b64decode(encrypted.split(".")[0])
    assert len({raw[start : start + 32] for start in range(0, 320, 32)}) == 10
