"""The routes for someone alone: a day's winning line, and trying another move in a finished round."""

from fastapi import APIRouter, Request, Response

from app.live.days import winning_line
from app.live.room.logs import RoundLog
from app.live.room.past import Past
from app.room.kinds import practice
from app.room.people import seating
from app.room.people.tokens import holder_of, key_of
from app.room.views.steps import open_step
from app.web.limits.passwords import require_password
from app.web.limits.rates import address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, of_a_room
from app.web.routes.json_route import JsonRoute
from app.web.routes.replays import AsChore, Steps, finished_round
from app.web.routes.rooms import open_room
from app.web.routes.seats import Seated, new_secret
from app.web.services import services_of
from engine import Game, Move, Record, Refused, replay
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
            forgotten=[],
            seed=line.seed,
            commit=commit,
            known=True,
            steps=steps,
            total=len(steps),
        )
    )


async def _played_to(log: RoundLog, wanted: int) -> tuple[list[Move], Game]:
    moves: list[Move] = []
    async for step, move in log.steps(wanted):
        moves += [move] if move else []
        if len(moves) == wanted and step.game.phase != "over":
            return moves, step.game
    raise Refused("bad_request", '"step" must be a position of that round, before its end.')


@router.post(
    "/rooms/{code}/rounds/{number}/practice",
    **of_a_room(Seated, "no_such_round", "private", "bad_password", "bad_name", status=201, token="optional"),
)
async def practise(
    request: Request, code: str, number: str, chore: AsChore, body: bodies.NewPractice
) -> Response:
    """Makes a room in which the caller plays on from `step`, in the seat on turn. It counts in no record."""
    source, log = await finished_round(request, code, number, chore)
    if not holder_of(source.members, key_of(bearer(request))):  # a guest was never told the password
        require_password(request, body.password)
    (moves, game), (token, key) = await _played_to(log, body.step), new_secret(body.token)
    seated = await Past(services_of(request).node.store, source, chore).seated(
        int(number), log.heading["ids"]
    )
    branch = practice.Branch(
        log.heading, moves, game, [one.level if one else None for one in seated.values()]
    )
    return await open_room(
        request, token, source.settings, lambda draft: practice.set_up(draft, body.name, key, branch)
    )
