"""Who came where in a round and in a match. It is worked out once, and stored with the round's result."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from app.room.model.results import Match, Result, Standing
from app.room.model.value import Groups


def _ranked(
    totals: Mapping[str, int], teams: Groups, merit: Callable[[str], tuple[int, ...]]
) -> tuple[Standing, ...]:
    """The lowest `merit` is best, and a team has that of its best member. Places count teams."""
    side = {one: next((team for team in teams if one in team), (one,)) for one in totals}
    rank = {team: min(merit(one) for one in team if one in totals) for team in side.values()}
    order = sorted(totals, key=lambda one: (rank[side[one]], side[one], merit(one)))
    ranks = sorted(rank.values())
    return tuple(Standing(one, ranks.index(rank[side[one]]) + 1, totals[one]) for one in order)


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

    def place_in_round(player: str) -> tuple[int]:
        return (places.index(player) if player in places else len(places),)

    in_round = {player: totals[player] for player in places}
    result = replace(result, standings=_ranked(in_round, result.teams, place_in_round))
    if not match.winners:
        return result
    if match.is_one_round:
        seated = {player: totals[player] for player in result.gains or totals}
        standings = _ranked(seated, result.teams, place_in_round)
        return replace(result, match_standings=standings, match_teams=result.teams)
    lasted = {player: turn for turn, group in enumerate(dropped, 1) for player in group}

    def merit(player: str) -> tuple[int, ...]:
        if player in match.winners:
            return (0,)
        if match.scoring == "survivor":
            return 1, -lasted.get(player, 0), *place_in_round(player)
        return 1, totals[player] if match.scoring == "lowest" else -totals[player], *place_in_round(player)

    # A partner who was not in the last round did not win, so their team cannot lift them to the top.
    winners = {*match.winners}
    sharing = tuple(part for team in partners for part in _split(team, winners))
    return replace(result, match_standings=_ranked(totals, sharing, merit), match_teams=partners)


def _split(team: Sequence[str], winners: set[str]) -> Groups:
    return tuple(one for one in team if one in winners), tuple(one for one in team if one not in winners)


def evening_tally(match: Match, players: Iterable[str]) -> list[str]:
    """Those of them who are in it: most rounds won first, then by total. A longer game has none."""
    sign = 1 if match.terms.scoring == "lowest" else -1
    counted = [one for one in players if match.has_total(one) and match.terms.is_one_round]
    return sorted(counted, key=lambda one: (-match.won.get(one, 0), sign * match.total(one)))
