"""The course of a party: heats, breaks, the final, and its end."""

from collections import defaultdict

from msgspec.structs import replace

from app.party import schedule
from app.party.codes import replacement, table_code
from app.party.guests import by_device, lock, present
from app.party.pairing import pair
from app.party.schedule import plan_of
from app.party.standings import standings
from app.party.state import MIN_GUESTS, Guest, Party, Table, drawn, with_table
from engine import Refused

EMPTY_BREAK_MS = 10 * 60_000  # a party that has fewer than two guests left waits so long, and then ends


def with_another_code(party: Party, number: int, taken: str) -> Party:
    """For a table whose code belongs to something else."""
    if number > len(party.tables) or (table := party.tables[number - 1]).code != taken:
        return party
    return replace(with_table(party, number, replace(table, code=replacement(party, taken))), laid=False)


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


def finalists(party: Party) -> list[str]:
    """From the last break on. Afterwards, those who did play the final."""
    plan = plan_of(party)
    if party.status == "break" and party.heat == plan.heats:
        return contenders(party)[: plan.finalists]
    return [*party.tables[0].players] if party.status == "final" else [*party.final]


def _begin_heat(party: Party, now: int) -> Party:
    heat, ranked = party.heat + 1, contenders(party)
    if heat == 1:
        lots = {guest.id: drawn(party, "first", guest.device or guest.id) for guest in party.guests}
        ranked.sort(key=lambda guest: lots[guest])
    together = [[guest.id for guest in sharing] for sharing in by_device(party).values()]
    size, ends = plan_of(party).table_size, schedule.stage_end(party, now)
    groups = pair(ranked, _past_tables(party), size, drawn(party, "pairing", heat), together)
    tables = tuple(Table(table_code(party, heat, at), tuple(group)) for at, group in enumerate(groups))
    return replace(party, status="heat", heat=heat, tables=tables, laid=False, stage_ends=ends)


def _begin_final(party: Party, now: int) -> Party:
    ranked, seats = contenders(party), plan_of(party).finalists
    table = Table(table_code(party, "final"), tuple(ranked[:seats]), tuple(ranked[seats : 2 * seats]))
    return replace(
        party, status="final", tables=(table,), laid=False, stage_ends=schedule.stage_end(party, now)
    )


def _too_few(needed: int) -> Refused:
    return Refused("too_few_guests", f"That needs at least {needed} guests who are here.")


def require_started(party: Party) -> None:
    if party.status == "gathering":
        raise Refused("not_started", "The party has not started.")


def start(party: Party, now: int) -> Party:
    if party.status != "gathering":
        return party
    if len(present(party)) < MIN_GUESTS:
        raise _too_few(MIN_GUESTS)
    return _begin_heat(schedule.wound_up(lock(party, True) if party.classroom else party, now), now)


def end_break(party: Party, now: int, after_heat: int | None = None) -> Party:
    """With `after_heat`, a command that comes late cannot end a later break."""
    require_started(party)
    if party.status != "break" or after_heat not in (None, party.heat):
        return party
    if party.paused_at:
        raise Refused("paused", "The party is paused.")
    if len(present(party)) < 2:
        raise _too_few(2)
    party = schedule.fitted(party, now)
    return _begin_heat(party, now) if party.heat < plan_of(party).heats else _begin_final(party, now)


def _without_the_running_heat(party: Party) -> Party:
    """Or whoever's table happened to finish would have had a round more than the others."""

    def without(guests: tuple[Guest, ...]) -> tuple[Guest, ...]:
        return tuple(
            replace(guest, scores=tuple(score for score in guest.scores if score.heat != party.heat))
            for guest in guests
        )

    return replace(party, guests=without(party.guests), removed=without(party.removed))


def end(party: Party) -> Party:
    """Without a final it is early, and the leaders of the finished heats win."""
    if party.status == "over":
        return party
    counted = _without_the_running_heat(party) if party.status == "heat" else party
    over = replace(counted, status="over", early=not party.final, paused_at=0)
    leaders = [row.guest.id for row in standings(over) if row.place == 1 and (row.points or party.final)]
    return replace(over, winners=tuple(leaders))


def break_ends_at(party: Party) -> int | None:
    if party.status != "break" or party.paused_at:
        return None
    wait = schedule.break_ms(party) if len(present(party)) >= 2 else EMPTY_BREAK_MS
    return schedule.in_time_for_the_final(party, party.since + wait)


def tick(party: Party, now: int) -> Party:
    """Takes the step that is due, if one is."""
    if party.status == "heat" and all(table.done for table in party.tables):
        since = schedule.party_time(party, now)
        return schedule.fitted(replace(party, status="break", since=since), since + schedule.break_ms(party))
    if party.status == "final" and party.tables[0].done:
        return end(party)
    if (at := break_ends_at(party)) is None:
        return party
    if party.since > now + schedule.BREAK_MS:  # the clock was set back
        return replace(party, since=now)
    if now < at:
        return party
    return end_break(party, now) if len(present(party)) >= 2 else end(party)
