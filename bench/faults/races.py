"""Races that play does not bring about by itself, run over and over in rooms of their own."""

import asyncio
import json
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace
from redis import RedisError
from websockets.exceptions import WebSocketException

from app.room.state import Room
from bench.faults.player import Json, Player, World, open_socket
from bench.processes import RedisServer
from bench.rigging import rewrite
from bench.wire import request


def _twins_as_last_cards(room: Room) -> Room:
    """A deck has only one twin of the top card, so two jump-ins need a made-up position."""
    assert room.game
    hands = (("blue-1",), ("red-9",), ("red-9",))
    return replace(room, game=replace(room.game, hands=hands, discard=("red-9",), color="red"))


class Races:
    def __init__(self, world: World, redis: RedisServer) -> None:
        self.world, self.redis = world, redis
        self.held: Counter[str] = Counter()

    def _judge(self, race: str, code: str, winners: int) -> None:
        self.held[race] += 1
        if winners != 1:
            self.world.problems.append(f"{code}: {race} had {winners} winners")

    async def run(self, over: asyncio.Event, with_countdown: bool) -> None:
        """A countdown takes seconds, so it has a runner of its own."""
        while not over.is_set():
            # A fault can leave a race without a verdict, which is not counted.
            with suppress(OSError, RedisError):
                await self._race_in_a_new_room(with_countdown)
            await asyncio.sleep(0.1)

    async def _race_in_a_new_room(self, with_countdown: bool) -> None:
        host = await self.world.ask(
            "", {"name": "A", "rules": {"seats": 3, "jump_in": True, "turn_seconds": 0}}
        )
        code = host["code"]
        path = f"/api/rooms/{code}/players"
        first = await request(self.world.ports[0], path, {"name": "B"})
        joins = await asyncio.gather(*(request(port, path, {"name": "C"}) for port in self.world.ports))
        if any(status == 503 for status, _ in (first, *joins)):
            return
        seated = [seat for status, seat in joins if status == 201]
        self._judge("two joins for the last seat", code, len(seated))

        deals: set[str] = set()
        pausers: set[str] = set()

        def note_deal(state: Json) -> None:
            pausers.add(state["room"]["paused"])
            if state["game"]:
                deals.add(state["game"]["commit"])

        guests = [Player(self.world, seat, note_deal) for seat in (first[1], *seated[:1])]
        try:
            await asyncio.gather(*(guest.order({"type": "back"}) for guest in guests))
            await asyncio.gather(
                *(self._start(host, port, number) for number, port in enumerate(self.world.ports, 1))
            )
            await asyncio.gather(*(guest.order({"type": "back"}) for guest in guests))
            if not deals:
                return
            self._judge("a double start", code, len(deals))
            for kind in ("pause", "resume"):
                await asyncio.gather(*(guest.order({"type": kind}) for guest in guests))
            self._judge("two pauses", code, sum(map(bool, pausers)))
            await asyncio.to_thread(rewrite, self.redis, code, _twins_as_last_cards)
            jumps = await asyncio.gather(
                *(guest.order({"type": "play", "card": "red-9"}) for guest in guests)
            )
            self._judge("two jump-ins", code, sum(jumps))
            wins = [player["wins"] for player in guests[0].state["room"]["players"]]
            self._judge("a match's result", code, sum(wins))
            if with_countdown:
                await self._count_down(guests)
                self._judge("a countdown", code, len(deals) - 1)
        finally:
            for guest in guests:
                guest.leave()

    async def _count_down(self, guests: list[Player]) -> None:
        await asyncio.gather(*(guest.order({"type": "ready", "ready": True}) for guest in guests))
        await guests[0].until(lambda: guests[0].state["room"]["round"] > 1)
        await asyncio.sleep(0.5)  # time for another node to deal as well
        await asyncio.gather(*(guest.order({"type": "back"}) for guest in guests))

    async def _start(self, host: Json, port: int, number: int) -> None:
        with suppress(OSError, WebSocketException):
            async with open_socket(port, host["code"]) as socket:
                await socket.send(json.dumps({"type": "hello", "token": host["token"]}))
                await socket.send(json.dumps({"type": "start", "id": number}))
                async for text in socket:
                    if json.loads(text).get("ack", number) >= number:
                        return
