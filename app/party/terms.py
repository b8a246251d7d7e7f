"""What an organiser may choose."""

from collections.abc import Mapping
from typing import NamedTuple

from typing_extensions import TypedDict

from app.party.documents import PARTY_FORMAT
from app.party.state import Party
from engine import Refused, make_rules
from engine.choices import MAX_SEATS
from engine.rules import check_deal, checked

CLOCKS = {"turn_seconds": 20, "round_minutes": 5}  # unless the organiser chooses others


class Range(TypedDict):
    least: int
    most: int
    usual: int


NUMBERS = {
    "table_size": Range(least=3, most=MAX_SEATS, usual=5),
    "heats": Range(least=1, most=10, usual=3),
    "finalists": Range(least=2, most=MAX_SEATS, usual=4),
}


class Terms(NamedTuple):
    title: str
    rules: dict[str, str | int | bool]
    table_size: int
    heats: int
    finalists: int


def _not_at_a_party(rule: str, because: str) -> Refused:
    return Refused("bad_rules", f"A party cannot have {rule}: {because}.", "not_at_a_party")


def party_rules(chosen: Mapping[str, object] | None, largest_table: int) -> dict[str, str | int | bool]:
    given = {**CLOCKS, **checked(chosen), "seats": largest_table}
    if given.get("teams"):
        raise _not_at_a_party("teams", "everyone plays for themselves")
    if given.get("scoring") in ("wins", "survivor"):
        raise _not_at_a_party(f"the scoring {given['scoring']}", "a table plays one round")
    rules = make_rules(given)
    if rules.target_score:
        raise _not_at_a_party("a target_score", "a table plays one round")
    try:
        check_deal(rules, largest_table)
    except Refused as refusal:
        raise Refused("bad_rules", refusal.message, refusal.why) from None
    return given


def new_party(code: str, terms: Terms, key: str, seed: str, now: int) -> Party:
    return Party(PARTY_FORMAT, "party", code, key, seed, now, **terms._asdict())
