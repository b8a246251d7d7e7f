"""Races that play does not bring about by itself, run over and over in rooms of their own."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from secrets import token_hex

from redis import RedisError
from websockets.exceptions import WebSocketException

from app.room.model.room import Room
from bench.faults.player import Json, Player, World, open_socket
from bench.processes import RedisServer
from bench.rigging import rewrite, with_game
from bench.wire import request

GHOST_SECONDS = 120  # each stall starts the wait for a dead node afresh


def _twins_as_last_cards(room: Room) -> Room:
    """A deck has only one twin of the top card, so two jump-ins need a made-up position."""
    assert room.game
    hands = (("blue-1",), ("red-9",), ("red-9",))
    return with_game(room, hands=hands, discard=("red-9",), color="red")


class Races:
    def __init__(self, world: World, redis: RedisServer) -> None:
        self.world, self.redis = world, redis
        self.held: Counter[str] = Counter()

    def _judge(self, race: str, code: str, winners: int) -> None:
        self.held[race] += 1
        if winners != 1:
            self.world.problems.append(f"{code}: {race} had {winners} winners")

    async def run(self, over: asyncio.Event, is_slow: bool) -> None:
        """A countdown takes seconds, and so may noticing a dead node, so those have a runner of their own."""
        while not over.is_set():
            # A fault can leave a race without a verdict, which is not counted.
            with suppress(OSError, RedisError):
                await self._race_in_a_new_room(with_countdown=is_slow)
                await (self._close_together() if is_slow else self._forget_together())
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

    async def _table_of_four(self) -> list[Player]:
        """The names are unlike anything else in a record."""
        host = await self.world.ask("", {"name": "Keeps 0"})
        seats = [host]
        for name in ("Forgets 1", "Forgets 2", "Keeps 3"):
            seats.append(
                await self.world.ask(f"/{host['code']}/players", {"name": name, "token": token_hex()})
            )
        players = [Player(self.world, seat) for seat in seats]
        await asyncio.gather(*(player.order({"type": "back"}) for player in players))
        return players

    async def _forget_together(self) -> None:
        host, *forgetters, _ = players = await self._table_of_four()
        code = host.seat["code"]

        def have_gone() -> bool:
            return not any(one["name"].startswith("Forgets") for one in host.state["room"]["players"])

        try:
            for kind in ("start", "end_round"):
                await host.order({"type": kind})
            asking = [asyncio.create_task(player.order({"type": "forget"})) for player in forgetters]
            await host.order({"type": "start"})
            await host.until(have_gone)
            for task in asking:  # an ack that was lost with its socket never comes, since the token is dead
                task.cancel()
            await host.order({"type": "end_round"})
        finally:
            for player in players:
                player.leave()
        records = [await self.world.ask(f"/{code}/rounds/{number}") for number in (1, 2)]
        self.held["two forgets and a deal"] += 1
        if "Forgets" in str(records) or str(records).count("Keeps") != 4:
            self.world.problems.append(f"{code}: the records name {[one.get('players') for one in records]}")

    async def _close_together(self) -> None:
        players = await self._table_of_four()
        code = players[0].seat["code"]
        for player in players:
            player.leave()
            await asyncio.sleep(self.world.rng.choice((0, 0, 0.001)))
        for _ in range(GHOST_SECONDS * 4):
            if not any(one["connected"] for one in (await self.world.ask(f"/{code}"))["players"]):
                self.held["four sockets that close together"] += 1
                return
            await asyncio.sleep(0.25)
        self.world.problems.append(f"{code}: a closed socket still shows as connected")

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
