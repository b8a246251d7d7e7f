"""A party's standings as the rows of a file."""

from collections.abc import Mapping, Sequence

from app.party.standings import standings
from app.party.state import Party


def _header(heats_begun: range, words: Mapping[str, str] | None) -> list[str]:
    if not words:
        columns = ["place", "name", "points", "heats won", "leftover", "tie broken by", "place in the final"]
        return [*columns, *(f"heat {heat}" for heat in heats_begun)]
    columns = [words[f"party.column.{one}"] for one in ("name", "points", "wins", "leftover", "tie", "final")]
    by_heat = [words["party.column.heat"].replace("{heat}", str(heat)) for heat in heats_begun]
    return [words["history.place"], *columns, *by_heat]


def spreadsheet(party: Party, words: Mapping[str, str] | None = None) -> list[Sequence[str | int | None]]:
    """A header, and a row for each guest. Without a language's `words`, it is in fixed ones, for programs."""
    numbers = range(1, party.heat + 1)
    rows: list[Sequence[str | int | None]] = [_header(numbers, words)]
    for guest, place, points, wins, leftover, tie in standings(party):
        in_final = party.final.index(guest.id) + 1 if guest.id in party.final else None
        by_heat = {score.heat: score.points for score in guest.scores}
        why = words[f"party.tie.{tie}"] if words and tie else tie
        name = guest.name or (words["history.someone"] if words else "Someone")
        rows.append([place, name, points, wins, leftover, why, in_final, *map(by_heat.get, numbers)])
    return rows
