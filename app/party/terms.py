"""What an organiser may choose."""

from collections.abc import Mapping
from typing import NamedTuple

from app.party.documents import PARTY_FORMAT
from app.party.state import NUMBERS, Party
from engine import Refused, make_rules
from engine.rules import check_deal, checked

CLOCKS = {"turn_seconds": 20, "round_minutes": 5}  # unless the organiser chooses others


class Terms(NamedTuple):
    title: str
    rules: dict[str, str | int | bool]
    table_size: int
    heats: int
    finalists: int
    minutes: int = 0
    classroom: str = ""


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


def terms_of(
    title: str,
    rules: Mapping[str, object] | None,
    numbers: Mapping[str, int | None],
    minutes: int,
    classroom: str,
) -> Terms:
    """With `minutes`, the party works out the numbers that are not given, and the time for a round."""
    usual = {name: numbers[name] or allowed["usual"] for name, allowed in NUMBERS.items()}
    seats = max(usual["table_size"], usual["finalists"])
    if not minutes:
        return Terms(title, party_rules(rules, seats), minutes=0, classroom=classroom, **usual)
    timed = party_rules({"round_minutes": 0, **checked(rules)}, seats)
    table_size, heats, finalists = (numbers[name] or 0 for name in NUMBERS)
    return Terms(title, timed, table_size, heats, finalists, minutes, classroom)


def new_party(code: str, terms: Terms, key: str, seed: str, now: int) -> Party:
    return Party(PARTY_FORMAT, "party", code, key, seed, now, **terms._asdict())
