"""Rooms of format 1 had running totals, and no matches. Those totals become match 1."""

from msgspec.structs import replace

from app.room.state import Feats, Match, Player, Result, Room
from engine.core.endings import finish
from engine.rules import changes_in

_STUCK_ACK = 2**53 - 2**32  # format 1 took any id, even one that left no higher ones


def from_format_1(room: Room) -> Room:
    room = replace(room, format=2, chosen=tuple(changes_in(room.rules)))
    if not (game := room.game):
        return replace(room, players=tuple(_migrated(player, None) for player in room.players))
    if game.winner is not None:
        game = finish(replace(game, out=(game.winner,)), [])
    won = [player.id for player in room.players if player.seat is not None and player.seat == game.winner]
    winners = tuple(won) if room.status == "game_over" else ()
    match = Match(1, "winner", game.rules.target_score, room.round, winners)
    players = tuple(
        replace(_migrated(player, game.winner), wins=int(player.id in winners)) for player in room.players
    )
    finished = room.round - (room.status == "playing")
    totals = {player.id: player.score for player in players if player.seat is not None}
    result = Result(finished, replace(match, rounds=finished), totals, winners=tuple(won), points=game.points)
    return replace(room, game=game, players=players, match=match, inherited=result if finished else None)


def _migrated(player: Player, winner: int | None) -> Player:
    player = replace(player, ack=player.ack if player.ack < _STUCK_ACK else 0)
    if player.seat is None:
        return player
    feats = Feats(1, 1, 1, 1) if player.seat == winner else Feats()
    return replace(player, standing="in", known=True, feats=feats)
