"""Records with their right results."""

import json
from pathlib import Path

import pytest

from engine import outcome, parse_record

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILES = sorted(FIXTURES.glob("cases/*.jsonl"))


def cases_in(paths):
    return {
        f"{path.stem}:{number}": json.loads(line)
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    }


CASES = cases_in(FILES)
RELEASED = cases_in(sorted(FIXTURES.glob("*.jsonl")))  # from before results had places; never edit them


@pytest.mark.parametrize("place", CASES)
def test_a_record_ends_where_it_should(place):
    assert outcome(parse_record(CASES[place])) == CASES[place]["expect"]


@pytest.mark.parametrize("place", RELEASED)
def test_a_released_record_ends_where_it_did(place):
    assert outcome(parse_record(RELEASED[place])).items() >= RELEASED[place]["expect"].items()
