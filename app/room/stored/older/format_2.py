"""The document of formats 1 and 2, which was one flat value. Fields that meant nothing later are left out."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from app.room.model.door import Knock
from app.room.model.members import Avatar, Feats, Level, Transfer
from app.room.model.results import Result, Terms
from app.room.model.room import Pace, Status, Watchers
from app.room.model.value import Groups
from app.room.stored.cards import ChosenRules, StoredGame, rules_from
from engine import Game
from engine.rules import changes_in

_STUCK_ACK = 2**53 - 2**32  # format 1 took any id, even one that left no higher ones


class Presence(Struct):
    node: str
    since: int


class Player(Struct):
    id: str
    name: str
    key: str = ""
    bot: Level | None = None
    seat: int | None = None
    score: int = 0
    ack: int = 0
    presence: Presence | None = None
    away_since: int = 0
    timeouts: int = 0
    stand_in: bool = False
    left: bool = False
    transfer: Transfer | None = None
    avatar: Avatar | None = None
    wins: int = 0
    feats: Feats = Feats()
    standing: Literal["waiting", "in", "dropped"] = "waiting"
    ready: bool = False
    sitting_out: bool = False
    head_start: int = 0
    relaxed: bool = False
    stepped_away: bool = False
    cut_off: bool = False
    absent: bool = False
    known: bool = False
    old_key: str = ""
    device: str = ""


class Reservation(Struct):
    party: str
    heat: int
    number: int
    deals_by: int
    final: bool = False
    awaited: tuple[str, ...] = ()
    reserves: tuple[Player, ...] = ()
    closed: bool = False
    gone: dict[str, int] = {}


class Daily(Struct):
    day: str
    par: int
    seed: str
    turns: int = 0


class Tally(Struct):
    unmoved: tuple[int, ...] = ()
    stood_in: tuple[int, ...] = ()
    catches: Groups = ()


class Spare(Struct):
    """What release 1.2 added, and a write by 1.1 dropped."""

    result: Result | None = None
    tally: Tally = field(default_factory=Tally)
    partners: Groups = ()
    dropped: Groups = ()
    turn_at: int = 0
    watchers: tuple[Watchers, ...] = ()


class OldRoom(Struct):
    format: int
    code: str
    host: str
    rules: ChosenRules
    players: tuple[Player, ...] = ()
    version: int = 1
    status: Status = "lobby"
    locked: bool = False
    joins: int = 0
    round: int = 0
    first: int = -1
    game: StoredGame | None = None
    dealt_at: int = 0
    moves: int = 0
    deadline: int | None = None
    notes: tuple[tuple[Literal["spare"], Spare], ...] = ()
    chosen: tuple[str, ...] = ()
    match: Terms = Terms()
    inherited: Result | None = None  # the totals that a room of format 1 came with
    former: tuple[Player, ...] = ()
    rightful_host: str | None = None
    knocks: tuple[Knock, ...] = ()
    title: str = ""
    keep: bool = False
    oldest_replay: int = 1
    made_at: int = 0
    said: int = 0
    pace: Pace = "normal"
    paused: str | None = None
    held: bool = False
    hurried: bool = False
    stopped_at: int | None = None
    resumed_at: int = 0
    ends_at: int | None = None
    deals_at: int | None = None
    logged_at: int = 0
    private: bool = False
    leftover: bool = False
    next_evening: int | None = None
    reservation: Reservation | None = None
    daily: Daily | None = None
    practice: bool = False

    @property
    def spare(self) -> Spare:
        return self.notes[0][1] if self.notes else Spare()

    @property
    def seats(self) -> tuple[str, ...]:
        by_seat = {player.seat: player.id for player in self.players if player.seat is not None}
        return tuple(by_seat[seat] for seat in range(len(by_seat)))


def from_format_1(room: OldRoom, game: Game | None) -> OldRoom:
    """It had running totals, and no matches. Those totals become match 1."""
    winner = game.winner if game else None
    won = () if winner is None else (room.seats[winner],)
    winners = won if room.status == "game_over" else ()

    def migrated(player: Player) -> Player:
        player = replace(player, ack=player.ack if player.ack < _STUCK_ACK else 0)
        if player.seat is None:
            return player
        feats = Feats(1, 1, 1, 1) if player.id in won else Feats()
        return replace(player, standing="in", known=True, feats=feats, wins=int(player.id in winners))

    chosen = tuple(changes_in(rules_from(room.rules)))
    room = replace(room, chosen=chosen, players=tuple(map(migrated, room.players)))
    if not game:
        return room
    match = Terms(1, "winner", game.rules.target_score, room.round, winners)
    finished = room.round - (room.status == "playing")
    totals = {player.id: player.score for player in room.players if player.seat is not None}
    result = Result(finished, replace(match, rounds=finished), totals, winners=won, points=game.points)
    return replace(room, match=match, inherited=result if finished else None)
