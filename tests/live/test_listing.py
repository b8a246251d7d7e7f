"""The public list of rooms."""

import asyncio
from contextlib import ExitStack

import pytest

from app.live import node as node_module
from app.live.node import Node
from app.live.room import listing
from app.live.room.live_room import new_seed
from app.live.room.room_copy import encoded
from app.room.changes import decide
from app.room.model.room import Settings
from app.room.people import presence, seating
from app.store.redis.store import RedisStore
from bench.processes import RedisServer, lastcard, wait_until
from engine import make_rules
from tests.cli.command import run
from tests.cli.test_redis_at_start import RIGHTS_OF_1_2, user
from tests.client import Client, http, join, sit


def listed(server):
    return http.get(f"{server.url}/api/rooms").json()["rooms"]


def shows(server, *hosts):
    codes = [host.code for host in hosts]
    wait_until(lambda: [room["code"] for room in listed(server)] == codes, f"the list to be {codes}")


def open_to_all(*servers, **rules):
    host, *_ = sit(*servers, **rules)
    host.do("set_room", listed=True)
    return host


def test_it_shows_open_rooms_with_someone_there_and_free_seats_first(launch, tmp_path):
    server = launch(lastcard(tmp_path))
    assert http.get(f"{server.url}/api/rooms").json() == {"rooms": []}
    sit(server)
    full, playing = open_to_all(server, server, seats=2), open_to_all(server, server)
    playing.do("start")
    waiting = open_to_all(server)
    waiting.do("set_room", title="Friday <b>")
    shows(server, waiting, playing, full)
    assert listed(server) == [
        {"code": waiting.code, "title": "Friday <b>", "players": 1, "seats": 6, "status": "lobby"},
        {"code": playing.code, "title": "", "players": 2, "seats": 6, "status": "playing"},
        {"code": full.code, "title": "", "players": 2, "seats": 2, "status": "lobby"},
    ]
    Client(server, {"code": waiting.code}).until()  # a spectator is nobody to play with
    waiting.socket.close()
    shows(server, playing, full)
    server.kill()
    assert listed(server.start()) == []
    Client(server, waiting.seat).until()
    shows(server, waiting)


def test_a_servers_password_is_not_needed_to_see_the_list(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame"))
    host = Client(
        server, http.post(f"{server.url}/api/rooms", json={"name": "A", "password": "sesame"}).json()
    )
    host.do("set_room", listed=True)
    shows(server, host)


def test_all_nodes_show_it_and_a_room_leaves_it_however_it_closes(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    url = user(redis, RIGHTS_OF_1_2)
    home, other, doomed = (launch(lastcard(tmp_path, url)) for _ in range(3))
    stays, locked, private, unlisted, deleted, closed = hosts = [open_to_all(home) for _ in range(6)]
    orphaned, spread = open_to_all(doomed), open_to_all(doomed)
    Client(home, join(home, spread.code)).until()
    shows(other, *hosts, orphaned, spread)

    locked.do("lock", locked=True)
    private.do("set_room", private=True)
    unlisted.do("set_room", listed=False)
    deleted.do("delete_room")
    assert run("rooms", "close", closed.code, REDIS_URL=url).returncode == 0
    doomed.kill()
    shows(other, stays, spread)
    shows(home, stays, spread)


class CountingStore(RedisStore):
    def __init__(self, url):
        super().__init__(url)
        self.calls = []

    async def _run(self, script, keys, *values, **options):
        if "{rewrite}" not in keys[0]:
            self.calls.append((keys[0], len(values)))
        return await super()._run(script, keys, *values, **options)


async def add_room(node, is_listed):
    """With one person, who is connected to this node."""

    def set_up(draft):
        presence.connect(draft, seating.admit(draft, "Amra", "key"), node.heartbeat.node)
        draft.update_door(listed=is_listed)

    def make(code, now):
        return encoded(decide(seating.empty_room(code, Settings(make_rules({})), now), set_up, now, new_seed))

    return (await node.create(make)).code


@pytest.fixture
async def node(launch, tmp_path, monkeypatch):
    """The test makes its heartbeats, and no list is kept."""
    monkeypatch.setattr(node_module, "BEAT_SECONDS", 1e6)
    monkeypatch.setattr(listing, "CACHE_MS", 0)
    node = Node(CountingStore(launch(RedisServer(tmp_path)).url))
    async with node.running():
        yield node


async def beat_with(node, codes):
    """One heartbeat, while these rooms are in use."""
    with ExitStack() as stack:
        for code in codes:
            await stack.enter_context(node.room(code)).copy.read()
        node.store.calls.clear()
        await node._check_rooms(nudge=False)
        await node.heartbeat.beat(node.store, node._listed)


async def test_unlisted_rooms_add_nothing_to_the_stores_work(node):
    codes, work = [await add_room(node, is_listed=True) for _ in range(3)], []
    for unlisted in (0, 500):
        codes += await asyncio.gather(*(add_room(node, is_listed=False) for _ in range(unlisted)))
        await beat_with(node, codes)
        assert len(await node.listing.entries()) == 3
        work.append(sorted(node.store.calls))
    assert work[0] == work[1]
    assert len(work[0]) == 1 + 3  # the heartbeat, and a read of each listed room


async def test_a_long_list_is_cut_and_a_crowd_shares_one_reading(node):
    await beat_with(node, [await add_room(node, is_listed=True) for _ in range(listing.MAX_LISTED + 5)])
    answers = await asyncio.gather(*(node.listing.entries() for _ in range(20)))
    assert {len(answer) for answer in answers} == {50}
    assert len(node.store.calls) == 1 + 50


async def test_a_room_that_has_closed_is_gone_before_the_next_heartbeat(node):
    stays, locked, deleted = codes = [await add_room(node, is_listed=True) for _ in range(3)]
    await beat_with(node, codes)
    with node.room(locked) as live:
        await live.copy.change(
            lambda room, now: decide(room, lambda draft: draft.update_door(locked=True), now, new_seed)
        )
    await node.store.delete(deleted)
    assert [room["code"] for room in await node.listing.entries()] == [stays]
