"""Who came where in a round and in a match. It is worked out once, and stored with the round's result."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from app.room.model.results import Result, Standing
from app.room.model.value import Groups


def _ranked(
    totals: Mapping[str, int], teams: Groups, merit: Callable[[str], tuple[int, ...]]
) -> tuple[Standing, ...]:
    """The lowest `merit` is best. Equals share a place, and a team has that of its best member."""
    mates = {player: team for team in teams for player in team}
    rank = {one: min(merit(mate) for mate in mates.get(one, (one,)) if mate in totals) for one in totals}
    order = sorted(totals, key=lambda one: (rank[one], mates.get(one, ()), merit(one)))
    ranks = [rank[one] for one in order]
    return tuple(Standing(one, ranks.index(rank[one]) + 1, totals[one]) for one in order)


def teams_of(seated: Sequence[str], teams: int) -> Groups:
    return tuple(tuple(seated[team::teams]) for team in range(teams))


def with_partners(partners: Groups, teams: Groups) -> Groups:
    """The match's teams after a round of these. Whoever missed it stays with their partners."""
    seated = {player for team in teams for player in team}
    earlier, merged = [*partners], []
    for team in teams:
        same = next((old for old in earlier if {*old} & {*team}), ())
        earlier = [old for old in earlier if old is not same]
        merged.append((*team, *(player for player in same if player not in seated)))
    for old in earlier:  # none of them played, so newcomers have taken their team over
        new = next((at for at, team in enumerate(merged) if team in teams and not _met(team, partners)), None)
        if new is not None:
            merged[new] += old
    return tuple(merged)


def _met(team: Iterable[str], partners: Groups) -> bool:
    return any(player in old for player in team for old in partners)


def with_standings(result: Result, totals: Mapping[str, int], partners: Groups, dropped: Groups) -> Result:
    """`totals` has everyone who was dealt into the match. `dropped` has the first to drop out first."""
    places, match = result.places, result.match
    in_round = {player: totals[player] for player in places}
    result = replace(result, standings=_ranked(in_round, result.teams, lambda one: (places.index(one),)))
    if not match.winners:
        return result
    lasted = {player: turn for turn, group in enumerate(dropped, 1) for player in group}

    def merit(player: str) -> tuple[int, int]:
        if player in match.winners:
            return 0, 0
        if match.scoring == "survivor":
            return 1, -lasted.get(player, 0)
        return 1, totals[player] if match.scoring == "lowest" else -totals[player]

    # A partner who was not in the last round did not win, so their team cannot lift them to the top.
    winners = {*match.winners}
    sharing = tuple(part for team in partners for part in _split(team, winners))
    return replace(result, match_standings=_ranked(totals, sharing, merit), match_teams=partners)


def _split(team: Sequence[str], winners: set[str]) -> Groups:
    return tuple(one for one in team if one in winners), tuple(one for one in team if one not in winners)
