"""What each of the organiser's commands does to a party."""

from collections.abc import Container

from app.party import course, guests, heats, knocks
from app.party.state import Party
from app.web.routes.party_bodies import PartyCommand
from engine import Refused


def _vouched(party: Party, command: PartyCommand, now: int, connected: Container[str]) -> Party:
    allow = command.needs("allow", command.allow)
    if command.knocks is None:
        knock = command.needs("knock", command.knock)
        return knocks.answer(party, knock, allow, command.player, now, connected)
    if not allow or command.knock is not None or command.player:
        raise Refused("bad_request", 'The field "knocks" is only for a yes, with no "knock" or "player".')
    return knocks.let_many_in(party, command.knocks, now, connected)


def carried_out(party: Party, command: PartyCommand, now: int, connected: Container[str]) -> Party:
    """All but `delete`, which takes more than one write."""
    needs = command.needs
    match command.type:
        case "set_party":
            return course.set_minutes(party, needs("minutes", command.minutes))
        case "start":
            return heats.start(party, now)
        case "next":
            return heats.end_break(party, now, command.heat)
        case "pause":
            return course.pause(party, now)
        case "resume":
            return course.resume(party, now)
        case "final":
            return course.go_to_final(party)
        case "again":
            return course.again(party)
        case "lock":
            return knocks.set_lock(party, needs("locked", command.locked), now, connected)
        case "vouch":
            return _vouched(party, command, now, connected)
        case "remove":
            return guests.remove(party, needs("player", command.player), command.keep_out)
        case "rename":
            return guests.rename(party, needs("player", command.player), needs("name", command.name))
        case "set_player":
            return guests.set_relaxed(
                party, needs("player", command.player), needs("relaxed", command.relaxed)
            )
    assert command.type == "end"
    return heats.end(party)
