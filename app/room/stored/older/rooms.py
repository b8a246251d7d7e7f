"""The flat document of formats 1 and 2, as today's room."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from app.room.model import kinds
from app.room.model.door import Door
from app.room.model.members import (
    NO_NAME,
    Absent,
    Away,
    Bot,
    CutOff,
    InPerson,
    Left,
    Member,
    Online,
    Options,
    Person,
    StandIn,
    Where,
)
from app.room.model.phases import (
    Between,
    Deal,
    Deserted,
    Halt,
    Leftover,
    Lobby,
    Paused,
    Phase,
    Playing,
    Running,
    Stopped,
    Tally,
    Wait,
)
from app.room.model.results import Match, Result
from app.room.model.room import Chat, Host, Oldest, Room, Settings
from app.room.people.seating import usual_avatar
from app.room.scoring.matches import HISTORY_ROUNDS
from app.room.stored.older.format_2 import OldRoom, Player
from engine import Game, Rules


def _where(player: Player) -> Where:
    if player.presence:
        return Online(player.presence.node, player.presence.since)
    return Absent() if player.absent else (CutOff if player.cut_off else Away)(player.away_since)


def _who(player: Player) -> Person | Bot | Left:
    if player.left:
        return Left(
            player.old_key, bool(player.old_key), player.known, player.ack, player.bot, player.transfer
        )
    if player.bot:
        return Bot(player.bot)
    plays = StandIn(player.stepped_away) if player.stand_in else InPerson(player.timeouts)
    return Person(player.key, _where(player), plays, player.device, player.known, player.transfer)


def member_from(player: Player) -> Member:
    """A forgotten name was stored as the sign for one, which someone who is here may really be called."""
    name = None if player.left and player.name == NO_NAME else player.name
    options = Options(player.sitting_out, player.head_start, player.relaxed)
    feats, avatar = replace(player.feats, wins=player.wins), player.avatar or usual_avatar(player.id)
    was_dealt_in = player.left or player.known or player.seat is not None or player.standing != "waiting"
    return Member(player.id, name, avatar, _who(player), options, feats, was_dealt_in or feats.rounds > 0)


def _kind(old: OldRoom) -> kinds.Kind:
    if table := old.reservation:
        return kinds.PartyTable(*astuple(replace(table, reserves=tuple(map(member_from, table.reserves)))))
    if old.daily:
        return kinds.Daily(*astuple(old.daily))
    if old.practice:
        return kinds.Practice()
    return kinds.StandingTable(old.next_evening) if old.keep else kinds.Casual()


def _clocks(old: OldRoom, game: Game, halt: Halt | None) -> Running | Stopped:
    online = sum(player.presence is not None for player in old.players)
    if online and not halt:
        turn_began = old.spare.turn_at or game.at
        return Running(old.resumed_at, old.deadline, old.ends_at, turn_began, old.held and online == 1)
    at = old.stopped_at or max(old.resumed_at, game.at)
    return Stopped(
        at, halt or Deserted(), old.deadline and old.deadline - at, old.ends_at and old.ends_at - at
    )


def _phase(old: OldRoom, game: Game | None, results: Sequence[Result]) -> Phase:
    halt = Leftover() if old.leftover else Paused(old.paused) if old.paused else None
    ready = tuple(sorted(player.id for player in old.players if player.ready))
    wait = Wait(max(old.resumed_at, game.at if game else old.made_at), ready, old.deals_at, halt)
    if not game:
        return Lobby(wait)
    deal = Deal(old.round, old.seats, old.first, old.dealt_at, old.logged_at)
    if old.status != "playing":
        return Between(deal, game, old.moves, old.spare.result or results[-1], wait)
    return Playing(
        deal, game, old.moves, _clocks(old, game, halt), Tally(*astuple(old.spare.tally)), old.hurried
    )


def _match(old: OldRoom, results: Sequence[Result]) -> Match:
    everyone = (*old.players, *old.former)
    rounds = [result for result in results if result.match.number == old.match.number and result.winners]
    partners = old.spare.partners or next((result.teams for result in reversed(rounds) if result.teams), ())
    # Release 1.1 kept only who had dropped out, so the order comes from the results.
    out = [player.id for player in everyone if player.standing == "dropped"]
    order = old.spare.dropped or tuple((one,) for result in rounds for one in result.dropped if one in out)
    unplaced = tuple(one for one in out if not any(one in group for group in order))
    return Match(
        old.match,
        totals={player.id: player.score for player in everyone if player.score},
        players=tuple(player.id for player in everyone if player.standing != "waiting"),
        partners=partners,
        dropped=tuple(filter(None, (unplaced, *order))),
    )


def room_from(old: OldRoom, rules: Rules, game: Game | None, results: Sequence[Result]) -> Room:
    """`results` are oldest first, and have their standings."""
    finished = old.round - (old.status == "playing")
    oldest_result = max(finished - HISTORY_ROUNDS + 1, old.inherited.number if old.inherited else 1)
    return Room(
        old.version,
        _phase(old, game, results),
        {player.id: player.ack for player in old.players if player.ack and not player.left},
        old.code,
        old.made_at,
        Settings(rules, old.chosen, old.title, old.pace),
        _kind(old),
        Door(old.locked, old.private, old.knocks, old.joins),
        Host(old.host, old.rightful_host),
        tuple(map(member_from, old.players)),
        tuple(map(member_from, old.former)),
        _match(old, results),
        Chat(old.said),
        old.spare.watchers,
        Oldest(old.oldest_replay, oldest_result),
    )
