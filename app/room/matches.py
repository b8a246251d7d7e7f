"""Totals, who has won the game, and what the history keeps of each round."""

from msgspec.structs import replace

from app.room.lineup import goes_on
from app.room.state import Match, Player, Result, Room, members, require_no_round, tell
from engine import Game
from engine.rules import scoring

HISTORY_ROUNDS = 10_000


def result_note(number: int) -> str:
    return f"round:{number}"


def keeps_totals(room: Room) -> bool:
    """From one game to the next they add up only while every round is a game."""
    match, rules = room.match, room.rules
    one_round_games = (
        not (match.target or rules.target_score) and rules.scoring == match.scoring != "survivor"
    )
    return goes_on(room) or one_round_games


def _next_match(room: Room, with_totals: bool) -> Room:
    def afresh(player: Player) -> Player:
        return replace(player, standing="waiting", score=player.score if with_totals else 0)

    players, former = (tuple(map(afresh, people)) for people in (room.players, room.former))
    return replace(
        room, match=Match(room.match.number + bool(room.match.rounds)), players=players, former=former
    )


def new_match(room: Room) -> Room:
    require_no_round(room)
    room = replace(_next_match(room, with_totals=False), status="round_over" if room.game else "lobby")
    return tell(room, {"type": "new_match"})


def begin_round(room: Room, dealt_in: set[str]) -> Room:
    if not goes_on(room):
        room = _next_match(room, keeps_totals(room))
    rules = room.rules
    # Where the lowest total wins, starting from nothing would hand a latecomer the game.
    is_race_down = rules.scoring == "lowest" and rules.target_score
    par = max(player.score for player in room.players) if is_race_down else 0
    players = tuple(
        replace(player, standing="in", score=max(player.score, par))
        if player.id in dealt_in and player.standing == "waiting"
        else player
        for player in room.players
    )
    match = Match(room.match.number, rules.scoring, rules.target_score, room.match.rounds + 1)
    return replace(room, players=players, match=match)


def end_round(room: Room, game: Game, now: int) -> Room:
    """`game` is over, with or without a winner."""
    ids = {player.seat: player.id for player in room.players}
    gains, won, dropped = scoring.gains(game), scoring.winning_seats(game), scoring.drops_out(game)

    def scored(player: Player) -> Player:
        if (seat := player.seat) is None or not won:
            return player
        player = _with_round(player, game.points if seat in won else None)
        standing = "dropped" if seat == dropped else player.standing
        return replace(player, score=player.score + gains[seat], standing=standing)

    room = replace(room, game=game, players=tuple(map(scored, room.players)), deadline=None, ends_at=None)
    match = replace(room.match, winners=_match_winners(room, game) if won else ())
    result = Result(
        room.round,
        match,
        scores={one.id: one.score for one in room.players if one.standing != "waiting" or one.score},
        gains={ids[seat]: gain for seat, gain in enumerate(gains)},
        places=tuple(ids[seat] for seat in game.places or ()),
        winners=tuple(ids[seat] for seat in won),
        points=game.points,
        at=now,
    )
    notes: list[tuple[str, object]] = [(result_note(room.round), result)]
    if room.round > HISTORY_ROUNDS:
        notes.append((result_note(room.round - HISTORY_ROUNDS), None))
    return replace(
        room,
        match=match,
        status="game_over" if match.winners else "round_over",
        players=tuple(replace(one, wins=one.wins + (one.id in match.winners)) for one in room.players),
        notes=(*room.notes, *notes),
        hurried=False,
        held=False,
    )


def _with_round(player: Player, points_won: int | None) -> Player:
    feats = replace(player.feats, rounds=player.feats.rounds + 1)
    if points_won is None:
        return replace(player, feats=replace(feats, streak=0))
    feats = replace(
        feats,
        rounds_won=feats.rounds_won + 1,
        streak=feats.streak + 1,
        best_streak=max(feats.best_streak, feats.streak + 1),
        biggest_round=max(feats.biggest_round, points_won),
    )
    return replace(player, feats=feats)


def _match_winners(room: Room, game: Game) -> tuple[str, ...]:
    match, seated = room.match, [player for player in room.players if player.seat is not None]
    if match.scoring == "survivor":
        left = [player.id for player in seated if player.standing == "in"]
        return tuple(left) if len(left) == 1 else ()
    if not match.target:
        return tuple(player.id for player in seated if player.seat in scoring.winning_seats(game))
    totals = {player.id: player.score for player in (*seated, *members(room)) if player.standing == "in"}
    if max(totals.values()) < match.target:
        return ()
    leaders, team_of = scoring.leaders(match.scoring, totals), game.rules.book.team_of
    teams = {team_of(player.seat or 0) for player in seated if player.id in leaders}
    partners = [player.id for player in seated if team_of(player.seat or 0) in teams]
    return tuple(dict.fromkeys([*leaders, *partners]))


def count_catch(room: Room, catcher: int, target: int) -> Room:
    def counted(player: Player) -> Player:
        feats = player.feats
        catches, caught = feats.catches + (player.seat == catcher), feats.caught + (player.seat == target)
        return replace(player, feats=replace(feats, catches=catches, caught=caught))

    return replace(room, players=tuple(map(counted, room.players)))
