"""What anyone may do to stop the table, or to get it moving."""

from typing import Literal

from app.room.commands.command import Command, Cost
from app.room.draft import Draft
from app.room.fields import Whole
from app.room.model.kinds import PartyTable
from app.room.model.members import Member
from app.room.model.phases import Lobby, Paused
from app.room.model.room import Room
from app.room.people import devices, hosts
from app.room.people.permissions import EVERY_KIND, HOSTED, WITH_DEALS, Permission
from app.room.play import clocks, dealing, lineup, listening
from engine import Refused

PAUSES_A_ROUND = 3


class Ready(Command):
    type: Literal["ready"]
    ready: bool
    permission = Permission(when="between_rounds", kinds=WITH_DEALS)

    def cost(self, room: Room) -> Cost | None:
        return "deal" if self.ready else None

    def apply(self, draft: Draft, actor: Member) -> None:
        draft.set_ready(actor, self.ready)


class Pause(Command):
    type: Literal["pause"]
    permission = Permission(kinds=HOSTED)

    @staticmethod
    def _earlier(room: Room) -> tuple[str, ...]:
        return () if isinstance(room.phase, Lobby) else room.phase.deal.pauses

    @staticmethod
    def _holds_others_up(room: Room, actor: Member) -> bool:
        at_hand = (actor.id, *devices.sharers(room, actor))
        return any(one.socket and one.id not in at_hand for one in room.people)

    @classmethod
    def _refusal(cls, room: Room, actor: Member) -> Refused | None:
        if room.playing and actor.id not in room.seats:
            return Refused("not_dealt_in", "Only those in a round can pause it.")
        if cls._earlier(room).count(actor.id) >= PAUSES_A_ROUND and cls._holds_others_up(room, actor):
            return Refused("too_many_pauses", f"Each player can pause {PAUSES_A_ROUND} times in a round.")
        return None

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        return not cls._refusal(room, actor)

    def apply(self, draft: Draft, actor: Member) -> None:
        room = draft.room
        if clocks.halt_of(room):  # a second tap, or two people at once
            return
        if refusal := self._refusal(room, actor):
            raise refusal
        if self._holds_others_up(room, actor):
            draft.update_deal(pauses=(*self._earlier(room), actor.id))
        clocks.pause(draft, actor)


class Resume(Command):
    type: Literal["resume"]
    permission = Permission(kinds=HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        """Someone outside the round cannot use up a player's pauses."""
        playing, halt = draft.room.playing, clocks.halt_of(draft.room)
        if playing and isinstance(halt, Paused) and actor.id not in playing.deal.seats:
            pauses = playing.deal.pauses
            draft.update_deal(pauses=pauses[:-1] if pauses[-1:] == (halt.by,) else pauses)
        clocks.resume(draft, actor)


class CarryOn(Command):
    """Takes up an earlier evening's game. Between rounds that is a deal, if those present can play it."""

    type: Literal["carry_on"]
    permission = Permission(kinds=HOSTED)

    def cost(self, room: Room) -> Cost:
        return "deal"

    def apply(self, draft: Draft, actor: Member) -> None:
        if clocks.is_leftover(draft.room):
            clocks.resume(draft, actor)
            if not draft.room.playing and lineup.goes_on(draft.room) and not lineup.obstacle(draft.room):
                dealing.start(draft)


class Hold(Command):
    """Lets someone who is alone with the bots read in peace. It ends when anyone comes or goes."""

    type: Literal["hold"]
    held: bool
    permission = Permission(when="in_round", kinds=EVERY_KIND)
    shows_attention = False

    @staticmethod
    def _is_alone(room: Room, actor: Member) -> bool:
        others = (one for one in room.people if one.id != actor.id)
        return actor.id in room.seats and not any(one.socket or one.id in room.seats for one in others)

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        return cls._is_alone(room, actor) and not clocks.halt_of(room)

    def apply(self, draft: Draft, actor: Member) -> None:
        if self.held and not self._is_alone(draft.room, actor):
            raise Refused(
                "not_alone", "Only someone who plays alone can hold the bots. Pause the game instead."
            )
        clocks.hold(draft, self.held)


class Listen(Command):
    """A screen reader needs `ms` more for what has happened."""

    type: Literal["listen"]
    ms: Whole
    permission = Permission(when="in_round", kinds=EVERY_KIND)
    shows_attention = False

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        return listening.may_ask(room, actor)

    def apply(self, draft: Draft, actor: Member) -> None:
        if self.is_offered(draft.room, actor):
            listening.ask(draft, self.ms)


class SkipRound(Command):
    type: Literal["skip_round"]
    permission = Permission(when="in_round", kinds=EVERY_KIND)

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        out = room.require_round().game.out
        return all(room.seat_of(one.id) in out for one in room.people_in_round)

    def apply(self, draft: Draft, actor: Member) -> None:
        if not self.is_offered(draft.room, actor):
            raise Refused("people_still_in", "A round can be skipped only once no person is left in it.")
        draft.update_phase(skipped=True)
        clocks.hold(draft, False)
        if not isinstance(draft.room.kind, PartyTable):  # whose pause is the organiser's
            clocks.resume(draft, actor)


class Hurry(Command):
    """Starts a clock on a turn that has none or, between rounds, on a host who does not deal."""

    type: Literal["hurry"]
    permission = Permission(kinds=EVERY_KIND)

    @staticmethod
    def _has_a_say(room: Room, actor: Member) -> bool:
        """Someone who waits for a seat does only if nobody in the round is there to do it."""
        slow = room.on_turn
        return actor.id in room.seats or not any(one.socket and one != slow for one in room.people_in_round)

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        if not room.playing:
            return actor.id != room.host.id and hosts.hurry_at(room) is not None
        return clocks.hurry_at(room) is not None and actor != room.on_turn and cls._has_a_say(room, actor)

    def apply(self, draft: Draft, actor: Member) -> None:
        if slow := draft.room.on_turn:
            self._hurry_turn(draft, actor, slow)
        else:
            self._hurry_host(draft, actor)

    def _hurry_turn(self, draft: Draft, actor: Member, slow: Member) -> None:
        room, times = draft.room, clocks.running(draft.room)
        if not self._has_a_say(room, actor):
            raise Refused("not_dealt_in", "You will be dealt into the next round.")
        if slow.id == actor.id:
            raise Refused("own_seat", "It is your own turn.")
        if not times:
            raise Refused("paused", "The game is paused.")
        if times.turn_ends and not clocks.full_turn_ms(room, slow):  # two people asked at once
            return
        if (at := clocks.hurry_at(room)) is None or draft.now < at:
            raise Refused("too_early", "A turn can be hurried once it has had a minute with no clock.")
        clocks.set_turn_left(draft, clocks.HURRIED_MS)
        draft.announce("hurried", slow, actor.name)

    def _hurry_host(self, draft: Draft, actor: Member) -> None:
        room = draft.room
        if room.require_no_round().hurry:  # two people asked at once
            return
        if not self.is_offered(room, actor):
            room.require_round()
        if draft.now < (hosts.hurry_at(room) or 0):
            raise Refused("too_early", "The host can be hurried once they have been idle for a minute.")
        hosts.hurry(draft, actor)
