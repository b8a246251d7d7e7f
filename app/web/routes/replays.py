"""The routes that read what lies beside a room. Each is a chore: bounded, sliced, and charged by its cost."""

from collections import deque
from collections.abc import AsyncIterator
from random import Random
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.json import encode
from typing_extensions import TypedDict

from app.live.chores import Chore
from app.live.room.logs import RoundLog, no_such_round
from app.live.room.past import Past
from app.room.draft import RoomEvent
from app.room.kinds.daily import is_first_try
from app.room.model.kinds import Daily, Practice
from app.room.model.members import NO_NAME, Member
from app.room.model.room import Room
from app.room.people import privacy
from app.room.people.tokens import key_of, member_with_key
from app.room.play import clocks, records
from app.room.views.history import History as HistoryPage
from app.room.views.history import page_of, page_view
from app.room.views.steps import OpenStep, open_step
from app.web.limits.rates import address_of
from app.web.routes.answers import bearer, chore_for, json_response, live_room, of_a_room
from app.web.services import services_of
from engine import Move, Refused, Rules
from engine.bots.coach import Advice, advise, second_guess
from engine.bots.memory import History
from engine.bots.turn import turn_in

JOURNAL_EVENTS = 200
MARKED_TURNS = 3
JUDGED_TURNS = 400
CHUNK_BYTES = 32 * 1024

router = APIRouter(prefix="/api/rooms/{code}")


class RecordAnswer(TypedDict):
    format: int
    rules: Rules
    seed: str
    commit: str
    players: list[str]
    ids: list[str]
    first: int
    head_starts: NotRequired[list[int]]
    abandoned: NotRequired[bool]
    time_up: NotRequired[bool]
    moves: list[Move]


class Steps(TypedDict):
    players: list[str]
    ids: list[str] | None
    forgotten: list[str]  # the ids of those who have no name any more
    seed: str
    commit: str
    known: bool  # the seed was no secret at the deal
    steps: list[OpenStep]
    total: int


class Journal(TypedDict):
    version: int
    chat: list[RoomEvent]
    log: list[RoomEvent]


class Hint(TypedDict):
    move: Move
    reason: str
    color: str | None  # the colour, the seat and the number of cards that the reason speaks of
    seat: int | None
    cards: int | None


class Remark(Hint):
    step: int  # the position in which the other move was better


class Remarks(TypedDict):
    remarks: list[Remark]


async def _chore(request: Request) -> AsyncIterator[Chore]:
    async with chore_for(request) as chore:
        yield chore


AsChore = Annotated[Chore, Depends(_chore)]
Count = Annotated[int, Query(ge=0, le=10**9)]


async def readable_room(request: Request, code: str) -> Room:
    with live_room(request, code) as live:
        room = await live.copy.read()
        privacy.require_reader(room, bearer(request))
    return room


def _names_of(seated: dict[str, Member | None]) -> dict[str, str]:
    return {member_id: member.shown_name if member else NO_NAME for member_id, member in seated.items()}


async def finished_round(request: Request, code: str, number: str, chore: Chore) -> tuple[Room, RoundLog]:
    services_of(request).limits.costly.spend(address_of(request))
    room = await readable_room(request, code)
    if not (number.isdecimal() and len(number) < 10 and records.has_replay(room, int(number))):
        raise no_such_round()
    return room, RoundLog(services_of(request).node.store, room.code, int(number), chore)


@router.get("/rounds/{number}", **of_a_room(RecordAnswer, "no_such_round", "private", token="optional"))
async def download_round(request: Request, code: str, number: str, chore: AsChore) -> Response:
    room, log = await finished_round(request, code, number, chore)
    lines = [line async for line in log.lines()]
    seated = await Past(services_of(request).node.store, room, chore).seated(int(number), lines[0]["ids"])
    return json_response(records.record_from(lines, _names_of(seated)))


@router.get("/rounds/{number}/steps", **of_a_room(Steps, "no_such_round", "private", token="optional"))
async def round_steps(
    request: Request, code: str, number: str, chore: AsChore, start: Count = 0, count: Count = 10**9
) -> Response:
    """A finished round position by position, with all hands open. `total` counts those left out, too."""
    room, log = await finished_round(request, code, number, chore)
    heading = await anext(log.lines())  # now, while a refusal can still be the answer
    seated = await Past(services_of(request).node.store, room, chore).seated(int(number), heading["ids"])
    about = {
        "players": [*_names_of(seated).values()],
        "ids": [*seated],
        "forgotten": [member_id for member_id, member in seated.items() if not (member and member.name)],
        "seed": heading["seed"],
        "commit": heading["commit"],
        "known": isinstance(room.kind, Daily | Practice),
    }

    async def chunks() -> AsyncIterator[bytes]:
        chunk, index = bytearray(encode(about)[:-1] + b',"steps":['), 0
        async for step, move in log.steps():
            if start <= index < start + count:
                chunk += b"," * (index > start) + encode(open_step(step, move.get("by") if move else None))
            if len(chunk) > CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
            index += 1
        yield bytes(chunk) + b'],"total":%d}' % index

    return StreamingResponse(chunks(), 200, {"cache-control": "no-store"}, "application/json")


def _hint(advice: Advice) -> Hint:
    return Hint(
        move=advice.move, reason=advice.reason, color=advice.color, seat=advice.seat, cards=advice.cards
    )


@router.get("/rounds/{number}/advice", **of_a_room(Remarks, "no_such_round", "private", token="optional"))
async def round_advice(request: Request, code: str, number: str, chore: AsChore, seat: Count = 0) -> Response:
    """The few turns of a seat in which the hard bot clearly prefers another move."""
    (_, log), history, before = await finished_round(request, code, number, chore), History(), None
    found: list[tuple[int, Advice | None]] = []
    async for step, move in log.steps():
        is_own_choice = move and move["seat"] == seat and "by" not in move and not step.refusal
        if is_own_choice and move and before and before.turn == seat and len(found) < JUDGED_TURNS:
            found.append((step.move or 0, second_guess(turn_in(before, history, Random(0)), move)))
        history += step.events
        before = step.game
    clearest = sorted(((step, advice) for step, advice in found if advice), key=lambda one: -one[1].lead)
    marked = sorted(clearest[:MARKED_TURNS], key=lambda one: one[0])
    return json_response({"remarks": [{**_hint(advice), "step": step} for step, advice in marked]})


@router.get(
    "/hint",
    **of_a_room(Hint, "bad_token", "no_hints", "not_your_turn", "round_over", "not_started", token="needed"),
)
async def hint(request: Request, code: str, chore: AsChore) -> Response:
    """The hard bot's choice for the caller's turn, unless another person plays or it is a day's first try."""
    _, node, limits = services_of(request)
    with live_room(request, code, has_token=True) as live:
        room = await live.copy.read()
        member, playing = member_with_key(room, key_of(bearer(request))), room.require_round()
        if any(other.id != member.id for other in room.people_in_round):
            raise Refused("no_hints", "There are no hints while two or more people are playing.")
        if is_first_try(room):
            raise Refused("no_hints", "The first try at a deal of the day has no hints.", "first_try")
        if member != room.on_turn:
            raise Refused("not_your_turn", "It is not your turn.")
        limits.hints.spend(member.key)
        history = await live.history(room, chore)
    ms_left = clocks.round_left(playing.clocks, node.heartbeat.now())
    return json_response(_hint(advise(turn_in(playing.game, history, Random(0), ms_left))))


@router.get("/history", **of_a_room(HistoryPage, "private", token="optional"))
async def history(request: Request, code: str, chore: AsChore, before: Count = 10**9) -> Response:
    """Matches, newest first, in pages of 100 rounds. A match may go on in the page that `next` leads to."""
    room = await readable_room(request, code)
    past, page = Past(services_of(request).node.store, room, chore), page_of(room, before)
    results = await past.results(page)
    unlisted = await past.unlisted(player for result in results for player in result.scores)
    answer = json_response(page_view(room, page, results, unlisted))
    await chore.rest()
    return answer


@router.get("/journal", **of_a_room(Journal, "private", token="optional"))
async def journal(request: Request, code: str, chore: AsChore) -> Response:
    """The last 50 chat lines, and the latest round's newest events, as of `version`."""
    with live_room(request, code) as live:
        room = await live.copy.read()
        privacy.require_reader(room, bearer(request))
    chat = await Past(services_of(request).node.store, room, chore).chat()
    events: deque[Any] = deque(maxlen=JOURNAL_EVENTS)
    if room.round:
        log, last_by = RoundLog(services_of(request).node.store, room.code, room.round, chore), None
        async for step, move in log.steps(room.moves if room.playing else None):
            by = (move["seat"], move.get("by")) if move else None
            if by and by[1] == "clock" and by != last_by:
                events.append({"type": "timed_out", "seat": by[0]})
            events += step.events
            last_by = by
    return json_response(Journal(version=room.version, chat=chat, log=[*events]))
