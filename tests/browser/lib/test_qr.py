"""The page's own QR codes, against those of the server's library."""

import random
import string

import segno

from scripts.environment import ROOT

# The bytes that fill each version. In a shorter text, segno's padding has one zero more than the standard's.
FULL = [14, 26, 42, 62, 84, 106, 122, 152, 180, 213, 251, 287, 331, 362, 412, 450, 504, 560, 624, 666]


def modules_of(person, texts):
    source = (ROOT / "static/lib/qr.js").read_text().replace("export ", "")
    return person().page.evaluate(f"(texts) => {{ {source}; return texts.map(qrModules) }}", texts)


def test_each_version_is_drawn_as_segno_draws_it(person):
    texts = ["".join(random.Random(size).choices(string.ascii_lowercase + "/#=", k=size)) for size in FULL]
    codes = [segno.make_qr(text, error="m", mask=0, boost_error=False) for text in texts]
    assert modules_of(person, texts) == [[[*map(bool, row)] for row in code.matrix] for code in codes]


def test_one_byte_more_takes_the_next_version_if_there_is_one(person):
    *grids, none = modules_of(person, ["a" * (size + 1) for size in FULL])
    assert ([len(grid) for grid in grids], none) == ([*range(25, 98, 4)], None)
