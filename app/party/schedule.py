"""What a party's minutes allow: its heats and tables, and when each stage must end."""

from math import isqrt

from msgspec.structs import replace

from app.party.state import NUMBERS, Party, Plan

BREAK_MS = 20_000
ARRIVAL_MS = 20_000  # for which a table waits for its guests

_GOOD_STAGE_MINUTES = 5  # as the round clock of a party that has no minutes
_SHORT_STAGE_MS = 4 * 60_000  # below it, a smaller table gives each guest more turns
_LEAST_STAGE_MS = 60_000
_MARGIN_MS = 4000  # for noticing that the final is over


def party_time(party: Party, now: int) -> int:
    """It stands during a pause."""
    return party.paused_at or now


def break_ms(party: Party) -> int:
    return min(BREAK_MS, party.minutes * 5000) if party.minutes else BREAK_MS


def arrival_ms(party: Party, now: int) -> int:
    if not party.stage_ends:
        return ARRIVAL_MS
    return max(0, min(ARRIVAL_MS, (party.stage_ends - party_time(party, now)) // 4))


def _least_stage_ms(party: Party) -> int:
    return min(_LEAST_STAGE_MS, party.minutes * 15_000)


def _share_ms(party: Party, left_ms: int, heats: int) -> int:
    """What each stage gets, if these heats and the final must fit."""
    return (left_ms - _MARGIN_MS - heats * break_ms(party)) // (heats + 1)


def _heats_that_fit(party: Party, left_ms: int, wanted: int) -> int:
    fitting = (one for one in range(wanted + 1) if _share_ms(party, left_ms, one) >= _least_stage_ms(party))
    return max(fitting, default=0)


def plan_of(party: Party) -> Plan:
    """While people gather, it is the plan for those who have come so far."""
    if party.plan or not party.minutes:
        return party.plan or Plan(party.table_size, party.heats, party.finalists)
    guests, whole_ms = sum(not guest.missing for guest in party.guests), party.minutes * 60_000
    usual_size = NUMBERS["table_size"]["usual"]
    most_seats = min(usual_size, int(party.rules["seats"]))  # the rules were checked for no larger deal
    finalists = party.finalists or min(most_seats, isqrt(guests + 4))
    # One heat cannot choose among more table winners than the final has seats.
    least = 2 if guests > finalists * (party.table_size or usual_size) else 1
    by_the_clock = min(NUMBERS["heats"]["most"], party.minutes // _GOOD_STAGE_MINUTES - 1)
    wanted = party.heats or max(least, by_the_clock)
    heats = max(1, _heats_that_fit(party, whole_ms, wanted))
    is_short = _share_ms(party, whole_ms, heats) < _SHORT_STAGE_MS
    is_smaller = is_short and guests > usual_size and (heats > 1 or guests <= finalists * (usual_size - 1))
    return Plan(party.table_size or (usual_size - 1 if is_smaller else usual_size), heats, finalists)


def with_last_heat(party: Party, heat: int) -> Party:
    plan = plan_of(party)
    return party if heat == plan.heats else replace(party, plan=replace(plan, heats=heat))


def cut_short(party: Party) -> Party:
    """The heat that has begun is the last. The final is as long as a heat was meant to be, and no longer."""
    if not party.bell or party.heat == plan_of(party).heats:
        return with_last_heat(party, party.heat)
    break_begins = party.stage_ends if party.status == "heat" else party.since
    final_ms = _share_ms(party, party.minutes * 60_000, plan_of(party).heats)
    bell = min(party.bell, break_begins + break_ms(party) + final_ms + _MARGIN_MS)
    return with_last_heat(replace(party, bell=bell), party.heat)


def wound_up(party: Party, now: int) -> Party:
    """At the start, the plan is settled and the bell is set."""
    return replace(party, plan=plan_of(party), bell=now + party.minutes * 60_000) if party.minutes else party


def fitted(party: Party, begins: int) -> Party:
    """Without the heats for which no time is left, if the next stage begins then."""
    if not party.bell:
        return party
    to_come = _heats_that_fit(party, party.bell - begins, plan_of(party).heats - party.heat)
    return with_last_heat(party, party.heat + to_come)


def stage_end(party: Party, now: int) -> int:
    """For the stage that begins now. It gets an even share, so time that one saves goes to the rest."""
    if not party.bell:
        return 0
    share = _share_ms(party, party.bell - now, plan_of(party).heats - party.heat)
    return now + max(share, _least_stage_ms(party) // 2)  # only a server that was down leaves less


def in_time_for_the_final(party: Party, at: int) -> int:
    return min(at, party.bell - _MARGIN_MS - _least_stage_ms(party)) if party.bell else at
