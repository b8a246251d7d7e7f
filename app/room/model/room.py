"""The room itself, and the ways to look things up in it."""

from typing import Literal

from app.room.model.door import Door
from app.room.model.kinds import Casual, Kind, StandingTable
from app.room.model.members import Member, Online, Person
from app.room.model.phases import Between, Lobby, Phase, Playing, Wait
from app.room.model.results import Match
from app.room.model.value import Groups, Value
from engine import Game, Refused, Rules

Pace = Literal["slow", "normal", "fast"]
Status = Literal["lobby", "playing", "round_over", "game_over"]


class Settings(Value, frozen=True):
    rules: Rules
    chosen: tuple[str, ...] = ()  # the rules that the host set, which a change of deck keeps
    title: str = ""
    pace: Pace = "normal"


class Host(Value, frozen=True):
    id: str = ""  # a party's table has none
    lent_by: str | None = None  # who gets the role back


class Chat(Value, frozen=True):
    """The lines themselves are notes beside the room."""

    count: int = 0
    speakers: tuple[str, ...] = ()  # of the last lines; empty for a line that was deleted


class Watchers(Value, frozen=True):
    """How many watch the room on one node."""

    node: str
    since: int
    count: int


class Oldest(Value, frozen=True):
    """The first rounds of which the store still has these."""

    replay: int = 1
    result: int = 1


class Room(Value, frozen=True):
    # What a move changes.
    version: int
    phase: Phase
    acks: dict[str, int]

    code: str
    made_at: int
    settings: Settings
    kind: Kind = Casual()
    door: Door = Door()
    host: Host = Host()
    members: tuple[Member, ...] = ()  # someone who has left stays here while the latest deal has their seat
    former: tuple[Member, ...] = ()
    match: Match = Match()
    chat: Chat = Chat()
    watchers: tuple[Watchers, ...] = ()
    oldest: Oldest = Oldest()
    grudges: Groups = ()  # who took tonight's last hit between two members, and from whom
    moved_to: str = ""  # the party to which the host took its people, until the next deal

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def is_standing(self) -> bool:
        return isinstance(self.kind, StandingTable)

    @property
    def next_evening(self) -> int | None:
        return self.kind.next_evening if isinstance(self.kind, StandingTable) else None

    @property
    def status(self) -> Status:
        if isinstance(self.phase, Between):
            return "game_over" if self.match.terms.winners else "round_over"
        return "lobby" if isinstance(self.phase, Lobby) else "playing"

    @property
    def playing(self) -> Playing | None:
        return self.phase if isinstance(self.phase, Playing) else None

    @property
    def wait(self) -> Wait | None:
        return None if isinstance(self.phase, Playing) else self.phase.wait

    @property
    def game(self) -> Game | None:
        """This and the next three are of the latest round, whether or not it is over."""
        return None if isinstance(self.phase, Lobby) else self.phase.game

    @property
    def round(self) -> int:
        return 0 if isinstance(self.phase, Lobby) else self.phase.deal.number

    @property
    def moves(self) -> int:
        return 0 if isinstance(self.phase, Lobby) else self.phase.moves

    @property
    def seats(self) -> tuple[str, ...]:
        return () if isinstance(self.phase, Lobby) else self.phase.deal.seats

    @property
    def finished_rounds(self) -> int:
        return self.round - isinstance(self.phase, Playing)

    @property
    def everyone(self) -> tuple[Member, ...]:
        return (*self.members, *self.former)

    @property
    def staying(self) -> list[Member]:
        """People and bots who have not left."""
        return [member for member in self.members if not member.has_left]

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if isinstance(member.who, Person)]

    @property
    def people_in_round(self) -> list[Member]:
        """Those who were dealt in, whether or not they are out."""
        return [member for member in self.people if member.id in self.seats]

    @property
    def first_socket(self) -> Online | None:
        """None if the room is deserted."""
        for member in self.members:
            if isinstance(who := member.who, Person) and isinstance(who.where, Online):
                return who.where
        return None

    @property
    def on_turn(self) -> Member | None:
        phase = self.phase
        return self.member(phase.deal.seats[phase.game.turn]) if isinstance(phase, Playing) else None

    def seat_of(self, member_id: str | None) -> int | None:
        seats = () if isinstance(self.phase, Lobby) else self.phase.deal.seats
        return seats.index(member_id) if member_id in seats else None

    def find(self, member_id: str | None) -> Member | None:
        for member in self.members:
            if member.id == member_id:
                return member
        return None

    def member(self, member_id: str) -> Member:
        if member := self.find(member_id):
            return member
        raise Refused("no_such_player", "There is no such player in this room.")

    def staying_member(self, member_id: str) -> Member:
        if (member := self.member(member_id)).has_left:
            raise Refused("no_such_player", "That player has already left.")
        return member

    def require_round(self) -> Playing:
        if isinstance(self.phase, Playing):
            return self.phase
        if isinstance(self.phase, Between):
            raise Refused("round_over", "The round is over.")
        raise Refused("not_started", "The round has not started.")

    def require_no_round(self) -> Wait:
        if isinstance(self.phase, Playing):
            raise Refused("round_running", "That has to wait until this round is over.")
        return self.phase.wait
