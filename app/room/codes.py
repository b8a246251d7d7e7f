"""Room codes."""

import re
import unicodedata

from engine import Refused

# No two look alike (0/O, 1/I, 5/S, 8/B, 2/Z, U/V), and one at most is kept of B/D/P/T, M/N and F/S.
ALPHABET = "ACFHKMQRWXY34679"
CODE_LENGTH = 6

_FILLER = re.compile(r"[\s\-_\u2010-\u2015\u200b-\u200f\u30fc\ufeff]")
# Russian and Greek keyboards have letters that look like ours.
_LOOKALIKES = str.maketrans("АСНКМХУЗΑΗΚΜΧΥ", "ACHKMXY3AHKMXY")

# What nobody wants to read out in English, Bosnian or Finnish, with digits as letters.
_AS_LETTERS = str.maketrans("43679", "AEGTG")
_RUDE = re.compile(
    "KKK|F[AY]?[CKQ]|FAG|FGT|FEC?K|TWA?T|TYT|CAWK|CACK|K[AY]+KE?|[KQ]WE+R|WHR|XXX|MF|[GW]TF|GAY|RETAR|ARYA|KARA|HH"
)


def is_decent(code: str) -> bool:
    """Only new codes are judged, so those that were issued keep working."""
    return not (_RUDE.search(code.translate(_AS_LETTERS)) or "69" in code or "666" in code)


def code_from(digest: bytes) -> str:
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_LENGTH])


def no_such_room() -> Refused:
    return Refused(
        "no_such_room",
        "There is no room with this code. It may have been deleted, or have expired after 24 hours unused.",
    )


def another_kind(kind: str) -> Refused:
    """The code is right, and `why` says what it opens."""
    return Refused("no_such_room", f"This is the code of a {kind}, and not of a room.", kind)


def as_code(typed: str) -> str:
    """What someone meant, whatever the letter case, spaces, hyphens and keyboard."""
    signs = _FILLER.sub("", unicodedata.normalize("NFKC", typed[:64])).upper().translate(_LOOKALIKES)
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in signs)


def read_code(typed: str) -> str:
    code = as_code(typed)
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        raise no_such_room()
    return code
