"""A match, which players call a game, and the results of its rounds."""

from app.room.model.story import Award, Hits
from app.room.model.value import Groups, Value


class Terms(Value, frozen=True):
    """A match as it was last dealt, so the room's rules can change without rewriting it."""

    number: int = 1
    scoring: str = "winner"
    target: int = 0
    rounds: int = 0
    winners: tuple[str, ...] = ()

    @property
    def is_one_round(self) -> bool:
        return not self.target and self.scoring != "survivor"


class Match(Value, frozen=True):
    terms: Terms = Terms()
    totals: dict[str, int] = {}  # over matches of one round they are carried on, as the evening's tally
    players: tuple[str, ...] = ()  # who has been dealt into it
    partners: Groups = ()  # its teams, once it has a finished round
    dropped: Groups = ()  # from a game of survivors, the first to drop out first
    won: dict[str, int] = {}  # the rounds that each has won since the totals began

    def total(self, member_id: str) -> int:
        return self.totals.get(member_id, 0)

    def has_total(self, member_id: str) -> bool:
        return member_id in self.totals or member_id in self.players

    def has_dropped(self, member_id: str) -> bool:
        return any(member_id in group for group in self.dropped)

    def is_in(self, member_id: str) -> bool:
        return member_id in self.players and not self.has_dropped(member_id)


class Standing(Value, frozen=True):
    player: str
    place: int
    total: int


class Result(Value, frozen=True):
    """A finished round. It never changes, so it holds ids, and no names."""

    number: int
    match: Terms
    scores: dict[str, int]
    gains: dict[str, int] = {}  # in seat order
    places: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    points: int = 0
    at: int = 0
    standings: tuple[Standing, ...] = ()
    teams: Groups = ()
    match_standings: tuple[Standing, ...] = ()  # if this round won the match
    match_teams: Groups = ()
    missed: dict[str, int] = {}  # players of the match who had no seat, and what that added to their totals
    dropped: tuple[str, ...] = ()  # who is out of a game of survivors from now on
    stood_in: tuple[str, ...] = ()  # for whom a stand-in played the whole round
    catches: Groups = ()  # who caught whom
    practice: bool = False  # it counts for no feat
    awards: tuple[Award, ...] = ()
    hits: tuple[Hits, ...] = ()
    turning_point: int | None = None  # a step of the round
