"""What the hall of fame counts for each member."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from app.room.model.members import Feats, Member
from app.room.model.results import Result

EVENING_GAP_MS = 6 * 3600_000  # rounds further apart than this belong to different evenings


def with_result(member: Member, result: Result) -> Member:
    """A round that a stand-in played wholly for someone counts for nothing, even if it wins them the game."""
    if member.id not in result.gains or member.id in result.stood_in or not result.winners or result.practice:
        return member
    wins = member.feats.wins + (member.id in result.match.winners)
    feats = replace(member.feats, rounds=member.feats.rounds + 1, streak=0, wins=wins)
    if member.id in result.winners:
        streak = member.feats.streak + 1
        feats = replace(
            feats,
            rounds_won=feats.rounds_won + 1,
            streak=streak,
            best_streak=max(feats.best_streak, streak),
            biggest_round=max(feats.biggest_round, result.points),
        )
    return replace(member, feats=feats)


def with_catch(member: Member, catcher: str, target: str) -> Member:
    feats = member.feats
    catches, caught = feats.catches + (member.id == catcher), feats.caught + (member.id == target)
    return replace(member, feats=replace(feats, catches=catches, caught=caught))


class Recount:
    """The feats of one season. Give it that season's results, oldest first."""

    def __init__(self, people: Iterable[Member]) -> None:
        self.people = {member.id: replace(member, feats=Feats()) for member in people}

    def add(self, result: Result) -> None:
        for player in result.gains.keys() & self.people.keys():
            self.people[player] = with_result(self.people[player], result)
        for catcher, target in result.catches:
            for player in {catcher, target} & self.people.keys():
                self.people[player] = with_catch(self.people[player], catcher, target)


def evening_began(results: Sequence[Result], now: int) -> int:
    """`results` are newest first. The time of this evening's first, or `now` if it has none."""
    began = now
    for result in results:
        if began - result.at > EVENING_GAP_MS:
            break
        began = min(began, result.at)
    return began
