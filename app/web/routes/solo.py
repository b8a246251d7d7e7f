"""The routes for someone alone: a day's winning line, and trying another move in a finished round."""

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app.live.room.logs import RoundLog
from app.live.room.past import Past
from app.room.kinds import positions, practice
from app.room.model.room import Settings
from app.room.people import seating
from app.room.people.tokens import holder_of, key_of
from app.room.views.steps import open_step
from app.web.addresses.links import public_origin
from app.web.limits.passwords import require_password
from app.web.limits.rates import address_of
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, of_a_room, patience_of
from app.web.routes.json_route import JsonRoute
from app.web.routes.replays import AsChore, Steps, finished_round
from app.web.routes.rooms import open_room
from app.web.routes.seats import Seated, new_secret
from app.web.services import services_of
from engine import Move, Record, Refused, replay
from engine.daily.search import PLAYER
from engine.daily.week import table_of
from engine.records.record import RECORD_FORMAT
from engine.shuffle import commitment

router = APIRouter(prefix="/api", route_class=JsonRoute)


class TurningPoint(TypedDict):
    url: str
    step: int


@router.get("/daily/{day}/steps", **described(Steps, "bad_day", "still_dealing", "too_fast"))
async def winning_steps(request: Request, day: str, chore: AsChore) -> Response:
    """The line that gave a day its par, position by position."""
    _, node, limits = services_of(request)
    limits.costly.spend(address_of(request))
    line = await node.days.winning_line(day, node.heartbeat.now(), chore, patience_of(request))
    table = table_of(day)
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


async def _branch_at(past: Past, log: RoundLog, number: int, wanted: int) -> practice.Branch:
    moves: list[Move] = []
    async for step, move in log.steps(wanted):
        moves += [move] if move else []
        if len(moves) == wanted and step.game.phase != "over":
            seated = await past.seated(number, log.heading["ids"])
            levels = [one.level if one else None for one in seated.values()]
            return practice.Branch(log.heading, moves, step.game, levels)
    raise Refused("bad_request", '"step" must be a position of that round, before its end.')


async def _open_practice(request: Request, body: bodies.Join, branch: practice.Branch) -> Response:
    token, key = new_secret(body.token)
    return await open_room(
        request,
        token,
        Settings(branch.game.rules),
        lambda draft: practice.set_up(draft, body.name, key, branch),
    )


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
    past = Past(services_of(request).node.store, source, chore)
    return await _open_practice(request, body, await _branch_at(past, log, int(number), body.step))


@router.get(
    "/rooms/{code}/rounds/{number}/turning-point",
    **of_a_room(TurningPoint, "no_such_round", "private", token="optional"),
)
async def turning_point(request: Request, code: str, number: str, chore: AsChore) -> Response:
    """A link with which anyone can take over at the round's turning point. A private room has none."""
    settings, node, _ = services_of(request)
    room, log = await finished_round(request, code, number, chore)
    if room.door.private:
        raise Refused("private", "A private room shares no position.")
    past = Past(node.store, room, chore)
    steps = [result.turning_point for result in await past.results([int(number)])]
    step = min(next(filter(None, steps), 0), positions.MAX_MOVES)
    position = positions.pack(await _branch_at(past, log, int(number), step))
    return json_response(TurningPoint(url=f"{public_origin(request, settings)}/#try={position}", step=step))


@router.post(
    "/practice",
    **described(
        Seated, "bad_position", "bad_password", "bad_name", "too_fast", "store_unavailable", status=201
    ),
)
async def take_over(request: Request, chore: AsChore, body: bodies.TakeOver) -> Response:
    """Makes a room for practice from the link to a turning point."""
    services_of(request).limits.costly.spend(address_of(request))
    require_password(request, body.password)
    link = positions.Link(body.position)
    for game in link.games():
        last = game
        await chore.rest()
    return await _open_practice(request, body, link.branch(last))
