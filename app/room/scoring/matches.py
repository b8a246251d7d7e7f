"""Totals, who has won the game, and the result that each round leaves."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.kinds import party_table
from app.room.model.kinds import Practice
from app.room.model.members import Absent, Member
from app.room.model.phases import Between, Playing, Tally, Wait
from app.room.model.results import Match, Result, Terms
from app.room.model.room import Room
from app.room.play.lineup import goes_on
from app.room.scoring import awards, feats
from app.room.scoring.standings import teams_of, with_partners, with_standings
from app.room.stored.notes import result_note
from engine import Game
from engine.rules import scoring

HISTORY_ROUNDS = 10_000


def keeps_totals(room: Room) -> bool:
    """From one game to the next they add up only while every round is a game."""
    terms, rules = room.match.terms, room.rules
    has_target = terms.target or rules.target_score
    return goes_on(room) or (not has_target and rules.scoring == terms.scoring != "survivor")


def next_match(draft: Draft, with_totals: bool) -> None:
    match = draft.room.match
    terms = Terms(match.terms.number + bool(match.terms.rounds))
    totals = dict.fromkeys(match.players, 0) | match.totals
    draft.update(match=Match(terms, totals, won=match.won) if with_totals else Match(terms))


def _starting_total(room: Room, member_id: str, team: Sequence[str]) -> int:
    """Of a latecomer: their partners' total or, where the lowest wins, the highest that is still in play."""
    match, target = room.match, room.rules.target_score
    if not target:
        is_late = room.rules.scoring == "lowest" and not match.has_total(member_id)
        return max(match.totals.values(), default=0) if is_late else 0
    if totals := [match.total(mate) for mate in team if match.is_in(mate)]:
        return max(totals)
    if room.rules.scoring != "lowest":
        return 0
    return max((total for one in room.members if (total := match.total(one.id)) < target), default=0)


def enter(draft: Draft, member_id: str, team: Sequence[str]) -> None:
    """Makes them a player of the match."""
    match = draft.room.match
    if not match.is_in(member_id):
        draft.update_match(
            totals={
                **match.totals,
                member_id: max(match.total(member_id), _starting_total(draft.room, member_id, team)),
            },
            players=tuple(dict.fromkeys((*match.players, member_id))),
            dropped=tuple(tuple(one for one in group if one != member_id) for group in match.dropped),
        )


def begin_round(draft: Draft, seats: Sequence[str]) -> None:
    room, is_new_evening = draft.room, feats.is_another_evening(draft.room, draft.now)
    if is_new_evening:
        draft.update(grudges=())
    if not goes_on(room):
        next_match(draft, keeps_totals(room) and not (is_new_evening and room.is_standing))
    rules, match = draft.room.rules, draft.room.match
    for seat, member_id in enumerate(seats):
        team = seats[seat % rules.teams :: rules.teams] if rules.teams else ()
        enter(draft, member_id, [mate for mate in team if match.is_in(mate)])
    terms = Terms(match.terms.number, rules.scoring, rules.target_score, match.terms.rounds + 1)
    draft.update_match(terms=terms)


def with_move(tally: Tally, seat: int, by: str | None) -> Tally:
    """For a seat whose own player has not moved yet."""
    if by is None:
        unmoved, stood_in = (tuple({*seats} - {seat}) for seats in (tally.unmoved, tally.stood_in))
        return replace(tally, unmoved=unmoved, stood_in=stood_in)
    return replace(tally, stood_in=tuple({*tally.stood_in, seat})) if by == "stand_in" else tally


def with_nobody_moved(tally: Tally, seated: Iterable[Member]) -> Tally:
    unmoved = tuple(seat for seat, member in enumerate(seated) if not member.level)
    return replace(tally, unmoved=unmoved, stood_in=())


def with_new_player(tally: Tally, seat: int) -> Tally:
    tally = with_move(tally, seat, None)
    return replace(tally, unmoved=(*tally.unmoved, seat))


def count_catch(draft: Draft, catcher: str, target: str) -> None:
    room, tally = draft.room, draft.room.require_round().tally
    if not isinstance(room.kind, Practice):
        for member in map(room.member, (catcher, target)):
            draft.update_member(member, feats=feats.with_catch(member.feats, member.id, catcher, target))
        draft.update_phase(tally=replace(tally, catches=(*tally.catches, (catcher, target))))


def _is_not_playing(member: Member) -> bool:
    return member.has_stand_in or isinstance(member.where, Absent)


def _round_result(room: Room, playing: Playing, game: Game, now: int) -> Result:
    """All but the totals and the standings."""
    seats, gains, tally, match = playing.deal.seats, scoring.gains(game), playing.tally, room.match
    result = Result(room.round, match.terms, {}, dict(zip(seats, gains, strict=True)), at=now)
    teams, is_practice = teams_of(seats, game.rules.teams), isinstance(room.kind, Practice)
    result = replace(result, teams=teams, catches=tally.catches, practice=is_practice)
    if game.places is None:
        return result
    # A missed round costs something in the evening's tally too, which has more players than its last game.
    is_expected = match.has_total if match.terms.scoring == "lowest" else match.is_in
    missing = [one.id for one in room.everyone if is_expected(one.id) and one.id not in seats]
    last = scoring.drops_out(game)
    return replace(
        result,
        places=tuple(seats[seat] for seat in game.places),
        winners=tuple(seats[seat] for seat in scoring.winning_seats(game)),
        points=game.points,
        missed=dict.fromkeys(missing, max(gains) if match.terms.scoring == "lowest" else 0),
        dropped=() if last is None else (*missing, seats[last]),
        stood_in=tuple(
            seats[seat]
            for seat in tally.unmoved
            if seat in tally.stood_in or _is_not_playing(room.member(seats[seat]))
        ),
    )


def _match_winners(result: Result) -> tuple[str, ...]:
    """Only those who were dealt into this round can win the game, or end it."""
    terms, totals = result.match, {player: result.scores[player] for player in result.gains}
    if terms.scoring == "survivor":
        left = tuple(player for player in totals if player not in result.dropped)
        return left if len(left) == 1 else ()
    if not terms.target:
        return result.winners
    if max(totals.values()) < terms.target:
        return ()
    leaders = scoring.leaders(terms.scoring, totals)
    partners = [player for team in result.teams if {*team} & {*leaders} for player in team]
    return tuple(dict.fromkeys([*leaders, *partners]))


def _told(draft: Draft, result: Result, game: Game) -> Result:
    """A round from an earlier evening settles no grudge of tonight, and leaves none."""
    room, story = draft.room, draft.room.require_round().tally.story
    is_tonights = story and not feats.is_another_evening(room, draft.now)
    draft.update(grudges=awards.grudges_after(room, story) if story and is_tonights else ())
    return awards.with_story(room, result, game, room.grudges if is_tonights else ())


def end_round(draft: Draft, game: Game) -> None:
    """`game` is over, with or without a winner."""
    party_table.close(draft)
    room, playing, match = draft.room, draft.room.require_round(), draft.room.match
    result = _round_result(room, playing, game, draft.now)
    added = result.missed | result.gains
    match = replace(match, totals=match.totals | {one: match.total(one) + added[one] for one in added})
    in_match = {one.id: match.total(one.id) for one in room.everyone if one.id in match.players}
    carried = {one.id: match.total(one.id) for one in room.members if match.total(one.id)}
    result = replace(result, scores=carried | in_match | {one: match.total(one) for one in result.missed})
    if result.winners:
        credited = [one for one in result.winners if one not in result.stood_in]
        match = replace(
            match,
            won=match.won | {one: match.won.get(one, 0) + 1 for one in credited},
            terms=replace(match.terms, winners=_match_winners(result)),
            partners=with_partners(match.partners, result.teams),
            dropped=tuple(filter(None, (*match.dropped, result.dropped[:-1], result.dropped[-1:]))),
        )
        result = with_standings(replace(result, match=match.terms), in_match, match.partners, match.dropped)
        result = _told(draft, result, game)
    draft.note(result_note(room.round), result)
    if room.round - room.oldest.result >= HISTORY_ROUNDS:
        draft.note(result_note(room.oldest.result), None)
        draft.update(oldest=replace(room.oldest, result=room.oldest.result + 1))
    draft.update(
        phase=Between(playing.deal, game, playing.moves, result, Wait(draft.now)),
        match=match,
        members=tuple(
            replace(one, feats=feats.with_result(one.feats, one.id, result)) for one in room.members
        ),
    )
