"""Who wins the races among players of equal reaction, on lines of unequal length."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from random import Random
from typing import Any, NamedTuple

from msgspec.json import decode, encode

from bench.processes import RedisServer
from bench.rigging import rewrite, with_game
from bench.slow_line import SlowLine
from bench.speed.stage import Stage
from bench.speed.tables import PATIENCE
from bench.wire import Wire, request

TRIPS_MS = (0, 150, 400, 800)
JITTER = 0.1  # of the round trip, each way
REACTION_MS = (250, 650)
KINDS = ("UNO against Catch", "catches", "jump-ins")
RACES, TABLES = 1000, 40
LOBBY_SECONDS = 5  # a new line takes three round trips to measure
DEALER = len(TRIPS_MS)  # the seat of a fifth player, who starts a race and keeps out of it

Json = dict[str, Any]


class Racer:
    """A page, as far as a race goes."""

    def __init__(self, trip_ms: int, is_timed: bool) -> None:
        self.trip_ms, self._is_timed = trip_ms, is_timed
        self.view: Json = {}
        self._clock_offset = 0.0
        self._refusals: dict[int, str] = {}
        self._last_id = 0
        self._news = asyncio.Event()

    async def sit(self, port: int, seat: Json) -> None:
        self.wire = await Wire.open(port, f"/ws/{seat['code']}", self._receive)
        self.wire.send(encode({"type": "hello", "token": seat["token"], "timed": self._is_timed}))
        await self.until(lambda: self.view)
        self.wire.send(encode({"type": "ping", "at": self.view["now"]}))

    def _receive(self, text: bytes) -> None:
        frame = decode(text)
        if frame["type"] == "probe":
            self.wire.send(b'{"type":"echo"}')
        elif frame["type"] == "refused":
            self._refusals[frame["id"]] = frame["code"]
        elif frame["type"] == "state":
            self.view, self._clock_offset = frame, frame["now"] - time.monotonic() * 1000
        self._news.set()
        self._news.clear()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await self._news.wait()

    def send(self, command: Json) -> int:
        self._last_id += 1
        self.wire.send(encode({**command, "id": self._last_id}))
        return self._last_id

    async def react(self, move: Json, ms: int) -> str:
        """To what is on the screen now, whatever comes meanwhile. Returns the refusal's code, if any."""
        seen, offset = self.view["version"], self._clock_offset
        await asyncio.sleep(ms / 1000)
        timing = {"seen": seen, "at": round(time.monotonic() * 1000 + offset), "took": ms}
        number = self.send(move | timing if self._is_timed else move)
        await self.until(lambda: self.view["ack"] >= number or number in self._refusals)
        return self._refusals.get(number, "")


class Race(NamedTuple):
    winner_trip_ms: int
    behind_ms: int  # by which the winner was slower than the quickest
    refusals: list[str]


class RaceTable:
    def __init__(self, redis: RedisServer, kind: str, number: int, is_timed: bool) -> None:
        """From table to table the lines move on by a seat."""
        trips = [TRIPS_MS[(seat + number) % DEALER] for seat in range(DEALER)]
        self.racers = [Racer(trip, is_timed) for trip in (*trips, 0)]
        self._redis, self._kind, self._rng = redis, kind, Random(f"{kind} {number}")

    async def open(self, ports: dict[int, int]) -> None:
        rules = {"seats": len(self.racers), "turn_seconds": 0, "jump_in": self._kind == "jump-ins"}
        seats = [(await request(ports[0], "/api/rooms", {"name": "A", "rules": rules}))[1]]
        self._code = seats[0]["code"]
        for name in "BCDE":
            seats.append((await request(ports[0], f"/api/rooms/{self._code}/players", {"name": name}))[1])
        await asyncio.gather(*(one.sit(ports[one.trip_ms], seats[n]) for n, one in enumerate(self.racers)))
        await asyncio.sleep(LOBBY_SECONDS)
        self.racers[0].send({"type": "start"})
        await self.racers[DEALER].until(lambda: self.racers[DEALER].view["game"])

    async def race(self) -> Race:
        """The opener plays a red 5. In a race for a call, that leaves one card."""
        kind = self._kind
        opener = 0 if kind == "UNO against Catch" else DEALER
        hands = [["red-7" if seat == 0 else "red-5", "blue-1", "blue-2"] for seat in range(DEALER + 1)]
        hands[opener] = ["red-5", "blue-1", "blue-2"][: 3 if kind == "jump-ins" else 2]
        position: Json = {"discard": ("red-9",), "color": "red", "phase": "play", "pending": None}
        position |= {"hands": tuple(map(tuple, hands)), "draw": ("green-1",) * 9, "exposed": ()}
        position |= {"turn": opener, "direction": 1}
        await asyncio.to_thread(rewrite, self._redis, self._code, lambda room: with_game(room, **position))
        await asyncio.gather(*(self._sees(one, "red-9", opener) for one in self.racers))

        async def run(seat: int, ms: int) -> str:
            racer = self.racers[seat]
            if seat == opener:
                return await racer.react({"type": "uno"}, ms)
            await self._sees(racer, "red-5", (opener + 1) % len(self.racers))
            play = {"type": "play", "card": hands[seat][0]}
            return await racer.react(play if kind == "jump-ins" else {"type": "catch", "target": opener}, ms)

        reactions = [self._rng.randint(*REACTION_MS) for _ in range(DEALER)]
        self.racers[opener].send({"type": "play", "card": "red-5"})
        answers = await asyncio.gather(*map(run, range(DEALER), reactions))
        winner = min((seat for seat, answer in enumerate(answers) if not answer), key=reactions.__getitem__)
        return Race(self.racers[winner].trip_ms, reactions[winner] - min(reactions), answers)

    @staticmethod
    async def _sees(racer: Racer, top: str, turn: int) -> None:
        await racer.until(lambda: (game := racer.view["game"]) and (game["top"], game["turn"]) == (top, turn))


async def _races(
    ports: dict[int, int], redis: RedisServer, kind: str, count: int, is_timed: bool
) -> list[Race]:
    async def at_table(number: int) -> list[Race]:
        table = RaceTable(redis, kind, number, is_timed)
        await table.open(ports)
        races = [await table.race() for _ in range(number, count, TABLES)]
        for racer in table.racers:
            racer.wire.close()
        return races

    return [
        race for races in await asyncio.gather(*map(at_table, range(min(TABLES, count)))) for race in races
    ]


async def fairness(stage: Stage) -> None:
    count, figures = stage.sized(RACES), stage.figures
    async with AsyncExitStack() as stack:
        server, redis = stack.enter_context(stage.running("lastcard"))
        lines = [SlowLine(server.port, trip, trip * JITTER) for trip in TRIPS_MS]
        ports = {round(line.trip_ms): (await stack.enter_async_context(line)).port for line in lines}
        untimed = await _races(ports, redis, "catches", stage.sized(TABLES), is_timed=False)
        figures["untimed near share"].append(
            100 * sum(not one.winner_trip_ms for one in untimed) / len(untimed)
        )
        for kind in KINDS:
            races = await _races(ports, redis, kind, count, is_timed=True)
            assert all(sorted(race.refusals) == ["", *["lost_race"] * 3] for race in races), races
            wins = Counter(race.winner_trip_ms for race in races)
            for trip in TRIPS_MS:
                figures[f"{kind} at {trip}"].append(100 * wins[trip] / count)
            figures[f"{kind} behind"].append(max(race.behind_ms for race in races))
