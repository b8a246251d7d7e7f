"""The routes for someone alone: a day's winning line, and trying another move in a finished round."""

from fastapi import APIRouter, Request, Response
from msgspec.json import encode

from app.live.days import winning_line
from app.live.room.logs import RoundLog
from app.room import practice, seating
from app.room.views import open_step
from app.web.limits.passwords import require_password
from app.web.limits.rates import address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.routes.replays import AsChore, Steps, finished_round
from app.web.routes.seats import Seated, new_secret, open_room, seated
from app.web.services import services_of
from engine import Record, Refused, replay
from engine.daily.search import PLAYER
from engine.daily.week import table_of
from engine.records.record import RECORD_FORMAT
from engine.shuffle import commitment

router = APIRouter(prefix="/api", route_class=JsonRoute)


@router.get("/daily/{day}/steps", **described(Steps, "bad_day", "too_fast"))
async def winning_steps(request: Request, day: str, chore: AsChore) -> Response:
    """The line that gave a day its par, position by position."""
    _, node, limits = services_of(request)
    limits.costly.spend(address_of(request))
    line, table = await winning_line(day, node.heartbeat.now(), chore), table_of(day)
    names, steps = ("Coach", *seating.BOT_NAMES[: table.rivals]), []
    for step in replay(Record(RECORD_FORMAT, table.rules, line.seed, names, PLAYER, [*line.moves])):
        steps.append(open_step(step, None))
        await chore.rest()
    commit = commitment(line.seed)
    return json_response(
        Steps(
            players=[*names],
            ids=None,
            seed=line.seed,
            commit=commit,
            known=True,
            steps=steps,
            total=len(steps),
        )
    )


async def _branch(log: RoundLog, wanted: int) -> practice.Branch:
    moves: list[bytes] = []
    async for step, move in log.steps(wanted):
        moves += [encode(move)] if move else []
        if len(moves) == wanted and step.game.phase != "over":
            return practice.Branch(log.heading, moves, step.game)
    raise Refused("bad_request", '"step" must be a position of that round, before its end.')


@router.post(
    "/rooms/{code}/rounds/{number}/practice",
    **of_a_room(Seated, "no_such_round", "private", "bad_password", "bad_name", status=201, token="optional"),
)
async def practise(
    request: Request, code: str, number: str, chore: AsChore, body: bodies.NewPractice
) -> Response:
    """Makes a room in which the caller plays on from `step`, in the seat on turn. It counts in no record."""
    node = services_of(request).node
    source, log = await finished_round(request, code, number, chore)
    if not seating.holder_of(source, seating.key_of(bearer(request))):  # a guest was never told the password
        require_password(request, body.password)
    branch, (token, key) = await _branch(log, body.step), new_secret(body.token)
    room = await open_room(
        request, lambda code, now: practice.practice_room(code, body.name, key, now, source, branch)
    )
    with node.room(room.code) as live:
        await live.copy.change(
            lambda room, now: room if room.round else practice.take_up(room, branch, now), address_of(request)
        )
    return seated(request, room, token)
