"""What the hall of fame counts for each member."""

from collections import defaultdict
from collections.abc import Sequence
from operator import add

from msgspec.structs import astuple, replace

from app.room.model.members import Feats, Member
from app.room.model.phases import Lobby
from app.room.model.results import Result
from app.room.model.room import Room
from app.room.model.story import Hits
from app.room.scoring.story import added_up

EVENING_GAP_MS = 6 * 3600_000  # rounds further apart than this belong to different evenings


def with_result(feats: Feats, player: str, result: Result) -> Feats:
    """A round that a stand-in played wholly for someone counts for nothing, even if it wins them the game."""
    if player not in result.gains or player in result.stood_in or not result.winners or result.practice:
        return feats
    has_won = player in result.winners
    streak = feats.streak + 1 if has_won else 0
    return replace(
        feats,
        rounds=feats.rounds + 1,
        rounds_won=feats.rounds_won + has_won,
        streak=streak,
        best_streak=max(feats.best_streak, streak),
        biggest_round=max(feats.biggest_round, result.points if has_won else 0),
        wins=feats.wins + (player in result.match.winners),
    )


def with_catch(feats: Feats, player: str, catcher: str, target: str) -> Feats:
    return replace(
        feats, catches=feats.catches + (player == catcher), caught=feats.caught + (player == target)
    )


def together(earlier: Feats, later: Feats) -> Feats:
    """Of one person who has been two members."""
    return replace(
        Feats(*map(add, astuple(earlier), astuple(later))),
        streak=later.streak if later.rounds else earlier.streak,
        best_streak=max(earlier.best_streak, later.best_streak),
        biggest_round=max(earlier.biggest_round, later.biggest_round),
    )


class Recount:
    """The feats of one season. Give it that season's results, oldest first."""

    def __init__(self, people: Sequence[Member]) -> None:
        self._people = people
        self._present_id = {earlier: member.id for member in people for earlier in member.earlier_ids}
        self._feats: defaultdict[str, Feats] = defaultdict(Feats)
        self._hits: list[Hits] = []

    def add(self, result: Result) -> None:
        for hits in result.hits:
            by, target = (self._present_id.get(one, one) for one in (hits.by, hits.target))
            self._hits.append(replace(hits, by=by, target=target))
        for player in result.gains:
            person = self._present_id.get(player, player)
            self._feats[person] = with_result(self._feats[person], player, result)
        for catch in result.catches:
            for player in catch:
                person = self._present_id.get(player, player)
                self._feats[person] = with_catch(self._feats[person], player, *catch)

    @property
    def hits(self) -> tuple[Hits, ...]:
        return added_up(self._hits)

    @property
    def people(self) -> list[Member]:
        return [replace(member, feats=self._feats[member.id]) for member in self._people]


def is_another_evening(room: Room, now: int) -> bool:
    """Than that of the latest deal."""
    return not isinstance(room.phase, Lobby) and now - room.phase.deal.at > EVENING_GAP_MS


def evening_began(results: Sequence[Result], now: int) -> int:
    """`results` are newest first. The time of this evening's first, or `now` if it has none."""
    began = now
    for result in results:
        if began - result.at > EVENING_GAP_MS:
            break
        began = min(began, result.at)
    return began
