"""What the organiser can do to a party's course, besides starting and ending it."""

from msgspec.structs import replace

from app.party import codes, schedule
from app.party.guests import lot_of, require_not_over, with_tables_behind
from app.party.heats import require_started
from app.party.state import Guest, Party
from engine import Refused


def _with_clocks_behind(party: Party) -> Party:
    return with_tables_behind(party, (table.code for table in party.tables if not table.done))


def set_minutes(party: Party, minutes: int) -> Party:
    if party.status != "gathering" and minutes != party.minutes:
        raise Refused("party_started", "A party's length is settled at its start.")
    return replace(party, minutes=minutes)


def pause(party: Party, now: int) -> Party:
    require_started(party)
    require_not_over(party)
    return party if party.paused_at else _with_clocks_behind(replace(party, paused_at=now))


def resume(party: Party, now: int) -> Party:
    """All that was to come comes so much later."""
    if not party.paused_at:
        return party
    times = {name: getattr(party, name) for name in ("since", "bell", "stage_ends")}
    later = {name: at + now - party.paused_at for name, at in times.items() if at}
    return _with_clocks_behind(replace(party, paused_at=0, **later))


def go_to_final(party: Party) -> Party:
    require_started(party)
    return schedule.cut_short(party) if party.status in ("heat", "break") else party


def again(party: Party) -> Party:
    """The earlier tables are deleted, since nothing would say any more whose names they hold."""
    if party.status == "gathering":
        return party
    if party.status != "over":
        raise Refused("party_started", "A party can be played again once it is over.")
    fresh = replace(
        with_tables_behind(party, codes.every_table(party)),
        status="gathering",
        edition=party.edition + 1,
        heat=0,
        tables=(),
        laid=True,
        since=0,
        final=(),
        winners=(),
        early=False,
        plan=None,
        bell=0,
        stage_ends=0,
    )

    def anew(guests: tuple[Guest, ...]) -> tuple[Guest, ...]:
        return tuple(
            replace(one, scores=(), asked_at=0, lot=lot_of(fresh, one.id)) for one in guests if one.key
        )

    return replace(fresh, guests=anew(party.guests), removed=anew(party.removed))
