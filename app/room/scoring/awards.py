"""What a finished round's story comes to: its awards, its turning point and the grudges that it leaves."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from app.room.model.results import Result
from app.room.model.room import Room
from app.room.model.story import Award, AwardName, Blow, Hits, Story
from app.room.model.value import Groups
from app.room.scoring.story import added_up
from engine import Game

MOST_AWARDS = 3
MOVES_TO_GO = 8  # after a turning point


def _for_blow(name: AwardName, blow: Blow) -> Award:
    return Award(name, blow.by, blow.value, blow.step, blow.target)


def _revenges(hits: Sequence[Blow], grudges: Groups) -> list[Blow]:
    """The round's first hit between two players, if it answers the last one between them. Largest first."""
    first = {frozenset((hit.by, hit.target)): hit for hit in reversed(hits)}
    owed = [hit for hit in first.values() if (hit.by, hit.target) in grudges]
    return sorted(owed, key=lambda hit: (-hit.value, hit.step))


def _earned(story: Story, grudges: Groups, result: Result, game: Game, moves: int) -> Iterator[Award]:
    """The best stories first. There may be several of one kind."""
    winner, seats = result.places[0], [*result.gains]
    yield from (_for_blow("revenge", hit) for hit in _revenges(story.hits, grudges))
    if peak := story.peaks.get(winner):
        yield Award("comeback", winner, peak.cards, peak.step)
    most = max((hit.value for hit in story.hits), default=0)
    yield from (_for_blow("biggest_hit", hit) for hit in reversed(story.hits) if hit.value == most)
    if story.quickest_catch:
        yield _for_blow("quickest_catch", story.quickest_catch)
    for player in result.places:
        if player not in result.winners and len(game.hands[seats.index(player)]) == 1:
            yield Award("so_close", player, 1, moves)


def _awards(room: Room, earned: Iterator[Award], result: Result) -> tuple[Award, ...]:
    """None is at a relaxed player's cost, or for someone who did not play. People go before bots."""
    relaxed = {member.id for member in room.everyone if member.options.relaxed}
    chosen: list[Award] = []
    for award in earned:
        loser = award.player if award.award == "so_close" else award.target
        has_played = award.player in result.gains and award.player not in result.stood_in
        is_told = any(
            other.award == award.award or (other.player, other.step) == (award.player, award.step)
            for other in chosen
        )
        if has_played and loser not in relaxed and not is_told:
            chosen.append(award)
    return tuple(sorted(chosen, key=lambda award: bool(room.member(award.player).level))[:MOST_AWARDS])


def _turning_point(story: Story, moves: int) -> int:
    """Just before the biggest hit that left something to play for, or else half way."""
    hits = [hit for hit in story.hits if hit.step <= moves - MOVES_TO_GO]
    return max(hits, key=lambda hit: (hit.value, hit.step)).step - 1 if hits else moves // 2


def with_story(room: Room, result: Result, game: Game, grudges: Groups) -> Result:
    """For a round that has been won. `grudges` are those of tonight."""
    playing = room.require_round()
    if not (story := playing.tally.story):
        return result
    own_hits = [hit for hit in story.hits if hit.by not in result.stood_in]
    return replace(
        result,
        awards=_awards(room, _earned(story, grudges, result, game, playing.moves), result),
        hits=added_up(Hits(hit.by, hit.target, 1, hit.value) for hit in own_hits),
        turning_point=_turning_point(story, playing.moves),
    )


def grudges_after(room: Room, story: Story) -> Groups:
    last_hit = {frozenset(pair): pair for pair in room.grudges}
    last_hit |= {frozenset((hit.by, hit.target)): (hit.target, hit.by) for hit in story.hits}
    return tuple(pair for pair in last_hit.values() if all(map(room.find, pair)))
