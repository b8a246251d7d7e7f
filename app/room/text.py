"""Names and chat lines: any script, but nothing that could disturb the text around them."""

import unicodedata
from collections.abc import Iterable

import regex

from engine import Refused

MAX_NAME = 32
MAX_TITLE = 40
MAX_CHAT = 200
MAX_CLUSTER = 16  # code points in what people see as one character; the longest emoji has 10

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelt with these
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # count as letters or symbols, yet show nothing
# The flags of Scotland, Wales and England are spelt with tags, which are dropped anywhere else.
_FLAG = "\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f"
_UNWANTED = regex.compile(rf"({_FLAG}|[\s{_JOINERS}])|[\p{{Cc}}\p{{Cf}}\p{{Cs}}{_BLANKS}]")
# Unicode sets ranges aside for emoji to come, so those that are newer than this program pass too.
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]")
_CHARACTER = regex.compile(r"\X")

_READ_AS = str.maketrans("ı", "i", _JOINERS)  # Turkish pairs its two kinds of i with other capitals
_SECOND_OF_A_NAME = regex.compile(r" \(\d+\)$")
# Accents, Hebrew and Arabic vowel marks, Hindi's nukta, and emoji styles. Other marks make another name.
_LEFT_OUT = regex.compile(
    r"[\p{Z}\p{P}\p{Cf}\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u093c\u02bb\u02bc`\ufe0e\ufe0f]"
)
# Letters that Unicode does not take apart, and those that Arabic and Persian keyboards code differently.
_TYPED_AS: dict[int, str | int] = {
    **str.maketrans("ıłøħðىیکة", "ilohdييكه"),
    **str.maketrans({"đ": "dj", "æ": "ae", "œ": "oe", "þ": "th"}),
    **{katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)},  # as hiragana
}


def plain(typed: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(_UNWANTED.sub(r"\1", typed).split()))
    return text if _VISIBLE.search(text) else ""


def _fits(text: str, limit: int) -> bool:
    characters = _CHARACTER.findall(text)
    return 0 < len(characters) <= limit and max(map(len, characters)) <= MAX_CLUSTER


def clean_name(typed: str) -> str:
    if not _fits(name := plain(typed), MAX_NAME):
        raise Refused("bad_name", f"A name needs 1 to {MAX_NAME} characters.")
    return name


def clean_title(typed: str) -> str:
    if (title := plain(typed)) and not _fits(title, MAX_TITLE):
        raise Refused("bad_title", f"A room's name may have {MAX_TITLE} characters.")
    return title


def clean_chat(typed: str) -> str:
    if not _fits(text := plain(typed), MAX_CHAT):
        raise Refused("bad_chat", f"A message needs 1 to {MAX_CHAT} characters.")
    return text


def _as_read(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().translate(_READ_AS).replace("i\u0307", "i")


def distinct_name(name: str, others: Iterable[str]) -> str:
    """A second Amra becomes "Amra (2)"."""
    taken = {*map(_as_read, others)}
    candidate, number = name, 1
    while _as_read(candidate) in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def as_searched(name: str) -> str:
    """The same for every way in which keyboards and habits write one name."""
    letters = unicodedata.normalize("NFKD", _SECOND_OF_A_NAME.sub("", name)).casefold()
    return _LEFT_OUT.sub("", letters.translate(_TYPED_AS)) or name
