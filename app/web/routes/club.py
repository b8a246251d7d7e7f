"""The routes that a club comes back for: the hall of fame, the history as a file, and the next evening."""

from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, timedelta, timezone
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from app.live.room.past import Past
from app.room.kinds.next_evening import entry_of
from app.room.model.results import Result
from app.room.people import identity
from app.room.scoring import feats
from app.room.views.history import Person, people_view
from app.web.downloads.calendars import calendar_entry
from app.web.downloads.spreadsheets import BOM, Cell, Separator, csv_rows, download_headers, words_in
from app.web.routes.answers import json_response, of_a_room
from app.web.routes.replays import AsChore, readable_room
from app.web.routes.seats import link_to
from app.web.services import services_of
from engine import Refused

_MOST_PEOPLE = 2000  # of those who ever joined, the latest
_MOST_HITS = 20
_COLUMNS = (
    "game",
    "round",
    "finished_utc",
    "player",
    "name",
    "place",
    "added",
    "total",
    "game_place",
    "note",
)

router = APIRouter(prefix="/api/rooms/{code}")

Season = Literal["tonight", "year", "all"]


class HitsView(TypedDict):
    by: str
    target: str
    times: int
    cards: int


class Fame(TypedDict):
    season: Season
    people: list[Person]
    namesakes: dict[str, str]  # by a member's id, that of someone of the same name who has gone
    hits: list[HitsView]  # only for tonight: who has hit whom, the most frequent first


def _new_year(now: int, utc_offset: int) -> int:
    zone = timezone(timedelta(minutes=utc_offset))
    return int(datetime(datetime.fromtimestamp(now / 1000, zone).year, 1, 1, tzinfo=zone).timestamp() * 1000)


async def _results_of(past: Past, season: Season, now: int, utc_offset: int) -> list[Result]:
    """Oldest first."""
    results: list[Result] = []
    began = _new_year(now, utc_offset) if season == "year" else now
    async for page in past.pages():
        began = began if season == "year" else feats.evening_began(page, began)
        results += [result for result in page if result.at >= began]
        if page and page[-1].at < began:
            break
    return results[::-1]


@router.get("/fame", **of_a_room(Fame, "private", token="optional"))
async def fame(
    request: Request,
    code: str,
    chore: AsChore,
    season: Season = "all",
    utc_offset: Annotated[int, Query(ge=-900, le=900)] = 0,
) -> Response:
    """Everyone's wins and feats in a season. `utc_offset`, in minutes, says when the caller's year began."""
    node, room = services_of(request).node, await readable_room(request, code)
    past = Past(node.store, room, chore)
    people = await past.members(f"p{number + 1}" for number in range(room.door.joins)[-_MOST_PEOPLE:])
    recount = feats.Recount(people)
    if season != "all":
        for result in await _results_of(past, season, node.heartbeat.now(), utc_offset):
            recount.add(result)
            await chore.rest()
        people = recount.people
    famous = people_view(one for one in people if one.feats.rounds)
    hits = [
        HitsView(by=one.by, target=one.target, times=one.times, cards=one.cards)
        for one in (recount.hits[:_MOST_HITS] if season == "tonight" else ())
    ]
    return json_response(
        Fame(season=season, people=famous, namesakes=identity.maybe_earlier(room), hits=hits)
    )


def _note_on(result: Result, player: str) -> str:
    if player in result.missed:
        return "did not play"
    return "stand-in" if player in result.stood_in else "" if result.winners else "abandoned"


def _rows(result: Result, names: dict[str, str], someone: str) -> Iterator[tuple[Cell, ...]]:
    places = {one.player: one.place for one in result.standings}
    game_places = {one.player: one.place for one in result.match_standings}
    finished = f"{datetime.fromtimestamp(result.at / 1000, UTC):%Y-%m-%d %H:%M:%S}" if result.at else ""
    added = result.gains | result.missed
    for player in {**places, **added, **game_places} or result.scores:
        who = (result.match.number, result.match.rounds, finished, player, names.get(player, someone))
        scored = (places.get(player), added.get(player), result.scores.get(player), game_places.get(player))
        yield (*who, *scored, _note_on(result, player))


@router.get("/history.csv", **of_a_room(str, "private", token="optional", media_type="text/csv"))
async def history_as_csv(
    request: Request, code: str, chore: AsChore, language: str = "en", separator: Separator = "comma"
) -> Response:
    """A row for each player of each round, newest first. A deleted name is "Someone", in `language`."""
    someone, room = words_in(language)["history.someone"], await readable_room(request, code)
    past = Past(services_of(request).node.store, room, chore)

    async def chunks() -> AsyncIterator[bytes]:
        yield BOM + csv_rows([_COLUMNS], separator)
        async for page in past.pages():
            people = await past.members(player for result in page for player in result.scores)
            names, chunk = {member.id: member.name for member in people if member.name}, b""
            for result in page:
                chunk += csv_rows(_rows(result, names, someone), separator)
                await chore.rest()
            yield chunk

    return StreamingResponse(chunks(), 200, download_headers(f"lastcard-{room.code}.csv"), "text/csv")


@router.get("/evening.ics", **of_a_room(str, "private", token="optional", media_type="text/calendar"))
async def next_evening(request: Request, code: str) -> Response:
    """The next evening as a calendar entry."""
    node, room = services_of(request).node, await readable_room(request, code)
    if not (evening := entry_of(room)):
        raise Refused("not_found", "This room has no next evening.")
    url, uid = link_to(request, room.code), f"{room.code}-{evening.id}@lastcard"
    title = f"Lastcard: {room.settings.title}" if room.settings.title else "Lastcard"
    entry = calendar_entry(uid, evening.revision, title, url, evening.begins, node.heartbeat.now())
    return Response(entry, 200, download_headers(f"lastcard-{room.code}.ics"), "text/calendar")
