"""The codes of a party's tables. They follow from its seed, so those of earlier heats need not be stored."""

from itertools import count

from msgspec.structs import replace

from app.party.state import MAX_GUESTS, Guest, Party, drawn
from app.room.codes import code_from, is_decent
from engine.choices import MIN_SEATS

_MOST_TRIES = 3  # a code is seldom taken, and hardly ever twice


def table_code(party: Party, *about: object) -> str:
    spelt = (code_from(drawn(party, "table", *about, turn)) for turn in count())
    return next(filter(is_decent, spelt))


def replacement(party: Party, taken: str) -> str:
    """The same in every edition, so that the tables of an earlier one can still be found."""
    return table_code(replace(party, edition=0), taken)


def with_replacements(party: Party, code: str) -> list[str]:
    """Where a table may be: at this code or, if something else had it, at the one that it got next."""
    tries = [code]
    while len(tries) < _MOST_TRIES:
        tries.append(replacement(party, tries[-1]))
    return tries


def tables_of(party: Party, guest: Guest) -> set[str]:
    """Those that may hold the name or the token of this guest."""
    earlier = {table_code(party, score.heat, score.table - 1) for score in guest.scores}
    latest = {table.code for table in party.tables if guest.id in table.players}
    # The final has reserves too, and may have the chat of someone who left it before the deal.
    final = {table_code(party, "final")} if party.status in ("final", "over") else set()
    return earlier | latest | final


def every_table(party: Party) -> set[str]:
    """With some that never were, since the party does not know how many tables each heat had."""
    most = min(party.joins, MAX_GUESTS) // MIN_SEATS
    heats = {table_code(party, heat + 1, at) for heat in range(party.heat) for at in range(most)}
    return heats | {table.code for table in party.tables}
