"""What the host does to the game."""

from typing import Any, Literal

from msgspec.structs import replace

from app.room.commands.command import Command, Cost
from app.room.draft import Draft
from app.room.fields import Word
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people import hosts, seating
from app.room.people.permissions import HOSTED, WITH_DEALS, Permission
from app.room.play import clocks, countdown, dealing, lineup, rounds
from app.room.scoring import matches
from engine import Refused, make_rules
from engine.rules import checked


class NewGame(Command):
    @classmethod
    def permission_in(cls, room: Room) -> Permission:
        """An earlier evening's game can be given up in mid-round, and by anyone if the host is away."""
        if not clocks.is_leftover(room):
            return cls.permission
        return Permission("host" if hosts.is_online(room, room.host.id) else "anyone")

    @staticmethod
    def give_up_the_game(draft: Draft) -> None:
        if draft.room.playing:
            rounds.abandon_round(draft, "leftover")
        elif clocks.is_leftover(draft.room):
            draft.update_wait(halt=None)
        matches.next_match(draft, with_totals=False)
        draft.tell({"type": "new_match"})


class Start(NewGame):
    type: Literal["start"]
    permission = Permission("host", "between_rounds", WITH_DEALS)

    def cost(self, room: Room) -> Cost:
        return "deal"

    def apply(self, draft: Draft, actor: Member) -> None:
        if clocks.is_leftover(draft.room):
            self.give_up_the_game(draft)
        dealing.start(draft)


class NewMatch(NewGame):
    type: Literal["new_match"]
    permission = Permission("host", "between_rounds")

    def apply(self, draft: Draft, actor: Member) -> None:
        self.give_up_the_game(draft)


class StopCountdown(Command):
    type: Literal["stop_countdown"]
    permission = Permission("host", kinds=HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        countdown.call_off(draft)


class EndRound(Command):
    type: Literal["end_round"]
    permission = Permission("host", "in_round", HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        rounds.abandon_round(draft, "host")


class SetRules(Command):
    type: Literal["rules"]
    rules: dict[str, Any]
    permission = Permission("host", "between_rounds")

    def apply(self, draft: Draft, actor: Member) -> None:
        room, rules, chosen = draft.room, make_rules(self.rules), tuple(checked(self.rules))
        needed = min(lineup.seats_taken(room), room.rules.seats)
        if "seats" in chosen and rules.seats < needed:
            message = f"The rule seats must be at least {lineup.seats_taken(room)}, for those here."
            raise Refused("bad_rules", message, "too_few_seats")
        draft.update(settings=replace(room.settings, rules=rules, chosen=chosen))
        if "seats" not in chosen:  # a club's regulars may be far more than it wants at the table
            seating.add_seats(draft, needed if room.is_standing else lineup.seats_taken(room))


class SeatOrder(Command):
    """Whoever has left, or has not come, may be left out."""

    type: Literal["seat_order"]
    players: list[Word]
    permission = Permission("host", "between_rounds")

    def apply(self, draft: Draft, actor: Member) -> None:
        room, named = draft.room, {*self.players}
        by_id = {member.id: member for member in room.members}
        needed = {member.id for member in room.staying if lineup.has_come(room, member)}
        if len(named) != len(self.players) or not needed <= named <= by_id.keys():
            raise Refused("bad_order", "The order must name every player once.")
        listed = [by_id.pop(member_id) for member_id in self.players]
        draft.update(members=(*listed, *by_id.values()))
