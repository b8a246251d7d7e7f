"""The course of a party: heats, breaks, the final, and its end."""

from collections import defaultdict

from msgspec.structs import replace

from app.party.codes import table_code
from app.party.guests import by_device, present
from app.party.pairing import pair
from app.party.standings import standings
from app.party.state import MIN_GUESTS, Party, Table, drawn, with_table
from engine import Refused

BREAK_MS = 20_000
EMPTY_BREAK_MS = 10 * 60_000  # a party that has fewer than two guests left waits so long, and then ends


def with_another_code(party: Party, number: int, taken: str) -> Party:
    """For a table whose code belongs to something else."""
    if number > len(party.tables) or (table := party.tables[number - 1]).code != taken:
        return party
    return replace(with_table(party, number, replace(table, code=table_code(party, taken))), laid=False)


def _past_tables(party: Party) -> list[list[str]]:
    tables = defaultdict(list)
    for guest in party.guests:
        for score in guest.scores:
            if score.place:
                tables[score.heat, score.table].append(guest.id)
    return [*tables.values()]


def contenders(party: Party) -> list[str]:
    """Those who get a table, best first."""
    return [row.guest.id for row in standings(party) if not row.guest.missing]


def _begin_heat(party: Party) -> Party:
    heat, ranked = party.heat + 1, contenders(party)
    if heat == 1:
        lots = {guest.id: drawn(party, "first", guest.device or guest.id) for guest in party.guests}
        ranked.sort(key=lambda guest: lots[guest])
    together = [[guest.id for guest in sharing] for sharing in by_device(party).values()]
    groups = pair(ranked, _past_tables(party), party.table_size, drawn(party, "pairing", heat), together)
    tables = tuple(Table(table_code(party, heat, at), tuple(group)) for at, group in enumerate(groups))
    return replace(party, status="heat", heat=heat, tables=tables, laid=False)


def _begin_final(party: Party) -> Party:
    ranked, seats = contenders(party), party.finalists
    table = Table(table_code(party, "final"), tuple(ranked[:seats]), tuple(ranked[seats : 2 * seats]))
    return replace(party, status="final", tables=(table,), laid=False)


def _too_few(needed: int) -> Refused:
    return Refused("too_few_guests", f"That needs at least {needed} guests who are here.")


def start(party: Party) -> Party:
    if party.status != "gathering":
        return party
    if len(party.guests) < MIN_GUESTS:
        raise _too_few(MIN_GUESTS)
    return _begin_heat(party)


def end_break(party: Party, after_heat: int | None = None) -> Party:
    """With `after_heat`, a command that comes late cannot end a later break."""
    if party.status == "gathering":
        raise Refused("not_started", "The party has not started.")
    if party.status != "break" or after_heat not in (None, party.heat):
        return party
    if len(present(party)) < 2:
        raise _too_few(2)
    return _begin_heat(party) if party.heat < party.heats else _begin_final(party)


def end(party: Party) -> Party:
    """With the standings as they are."""
    if party.status == "over":
        return party
    leaders = [row.guest.id for row in standings(party)[:1] if row.points or party.final]
    return replace(party, status="over", winners=tuple(leaders))


def break_ends_at(party: Party) -> int | None:
    if party.status != "break":
        return None
    return party.since + (BREAK_MS if len(present(party)) >= 2 else EMPTY_BREAK_MS)


def tick(party: Party, now: int) -> Party:
    """Takes the step that is due, if one is."""
    if party.status == "heat" and all(table.done for table in party.tables):
        return replace(party, status="break", since=now)
    if party.status == "final" and party.tables[0].done:
        return end(party)
    if (at := break_ends_at(party)) is None:
        return party
    if party.since > now + BREAK_MS:  # the clock was set back
        return replace(party, since=now)
    if now < at:
        return party
    return end_break(party) if len(present(party)) >= 2 else end(party)
