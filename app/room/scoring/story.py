"""Notes a round's moments as they happen, so that its end needs no reading of the log."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from app.room.model.story import Blow, Hits, Peak, Story
from engine import Event, Game, Move

COMEBACK_CARDS = 3  # above a full deal


def after_move(
    story: Story, seats: Sequence[str], step: int, move: Move, before: Game, game: Game, events: list[Event]
) -> Story:
    for event in events:
        if event["type"] == "roulette":
            story = replace(story, spun_by=seats[move["seat"]])
        elif event["type"] == "caught":
            taken = game.at - max(since for seat, since in before.exposed if seat == event["target"])
            if not story.quickest_catch or taken < story.quickest_catch.value:
                catch = Blow(seats[event["seat"]], seats[event["target"]], taken, step)
                story = replace(story, quickest_catch=catch)
        elif event["type"] == "drew" and event["why"] in ("penalty", "roulette") and event["count"]:
            by = story.spun_by if event["why"] == "roulette" else _hitter(seats, step, move, before, event)
            if by and by != (target := seats[event["seat"]]):
                story = replace(story, hits=(*story.hits, Blow(by, target, event["count"], step)))
    return _with_peaks(story, seats, step, game)


def _hitter(seats: Sequence[str], step: int, move: Move, before: Game, drew: Event) -> str | None:
    """Who played the penalty's last card, or called its bluff. Nobody played one that opens the round."""
    if move["type"] == "play" or drew["seat"] != move["seat"]:
        return seats[move["seat"]]
    return seats[before.pending.by] if before.pending and step > 1 else None


def _with_peaks(story: Story, seats: Sequence[str], step: int, game: Game) -> Story:
    least = game.rules.hand_size + COMEBACK_CARDS
    if max(map(len, game.hands)) < least:
        return story
    higher = {
        player: Peak(len(hand), step)
        for player, hand in zip(seats, game.hands, strict=True)
        if len(hand) > (story.peaks[player].cards if player in story.peaks else least - 1)
    }
    return replace(story, peaks=story.peaks | higher) if higher else story


def added_up(hits: Iterable[Hits]) -> tuple[Hits, ...]:
    """One for each who hit another, the most frequent first."""
    sums: dict[tuple[str, str], Hits] = {}
    for one in hits:
        so_far = sums.get((one.by, one.target), replace(one, times=0, cards=0))
        sums[one.by, one.target] = replace(
            one, times=so_far.times + one.times, cards=so_far.cards + one.cards
        )
    return tuple(sorted(sums.values(), key=lambda one: (-one.times, -one.cards)))
