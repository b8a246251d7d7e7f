import asyncio
import json
import time

import msgspec
import pytest

from app.effects import Delete, Encoded, Log, Note
from app.store.backups import Begin, Lines, Loading, Notes, lines_of
from app.store.contract import Stored, WholeRoom, Write, write_of
from app.store.redis.store import RedisStore
from app.store.sqlite.store import SqliteStore
from bench.processes import RedisServer
from scripts.environment import find_program
from tests.store.deployments import cluster, sentinel_group

REDISES = ["redis", "valkey", "sentinel", "cluster"]

each_store = pytest.mark.parametrize("kind", ["sqlite", *REDISES])


class Ear:
    def __init__(self):
        self.heard = asyncio.Queue()

    def published(self, code, stored, after):
        self.heard.put_nowait((code, stored, after))

    def subscribed(self, code):
        self.heard.put_nowait((code, "subscribed"))

    async def next(self, count=1):
        return {await asyncio.wait_for(self.heard.get(), 15) for _ in range(count)}


@pytest.fixture(scope="module")
def urls(tmp_path_factory):
    folder, started = tmp_path_factory.mktemp("stores"), []

    def launch(process):
        started.append(process.start())
        return process

    try:
        yield {
            "redis": launch(RedisServer(folder, "--appendonly", "yes")).url,
            "valkey": find_program("valkey-server")
            and launch(RedisServer(folder, binary="valkey-server")).url,
            "sentinel": sentinel_group(launch, folder)[0],
            "cluster": cluster(launch, folder)[0],
        }
    finally:
        for process in started:
            process.kill()


@pytest.fixture
async def open_store(kind, urls, tmp_path):
    if kind == "valkey" and not urls[kind]:
        pytest.skip("valkey-server is not installed, and neither apt nor micromamba could install it")
    opened = []

    async def open_store(ear=None, **options):
        store = (
            SqliteStore(tmp_path / "rooms", **options)
            if kind == "sqlite"
            else RedisStore(urls[kind], **options)
        )
        await store.open(ear or Ear())
        opened.append(store)
        return store

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture
def code(request):
    return request.node.originalname


def version(number):
    return Stored(b"stamp%d" % number, b'{"version": %d}' % number)


@each_store
async def test_a_write_needs_the_stamp_that_is_there(open_store, code):
    store = await open_store()
    assert await store.swap(Write(code, version(0).stamp, version(1))) is None
    assert await store.swap(Write(code, b"", version(1))) == version(1)
    assert await store.swap(Write(code, b"", version(2))) == version(1)
    assert await store.swap(Write(code, b"other", version(2), 1, [b"lost"])) == version(1)
    assert await store.swap(Write(code, version(1).stamp, version(2))) == version(2)
    assert (await (await open_store()).load(code), await store.read_log(code, 1)) == (version(2), [])


@each_store
async def test_of_racing_writes_exactly_one_wins(open_store, code):
    stores = [await open_store(), await open_store()]
    writes = [Write(code, b"", version(number), 1, [b"%d" % number]) for number in range(200)]
    answers = await asyncio.gather(*(stores[index % 2].swap(write) for index, write in enumerate(writes)))
    assert len(set(answers)) == len(await stores[0].read_log(code, 1)) == 1


@each_store
async def test_the_log_keeps_its_pages_apart_and_in_order(open_store, code):
    store, stamp = await open_store(), b""
    for number, (page, lines) in enumerate([(0, []), (1, [b"a"]), (1, [b"b", b"c"]), (1, []), (2, [b"d"])]):
        stamp = (await store.swap(Write(code, stamp, version(number), page, lines))).stamp
    assert [await store.read_log(code, page) for page in range(4)] == [[], [b"a", b"b", b"c"], [b"d"], []]


@each_store
async def test_a_room_expires_with_its_log_and_a_write_renews_both(open_store, code):
    brief, lasting = await open_store(room_seconds=1), await open_store()
    for name in (code, f"{code}-renewed"):
        await brief.swap(Write(name, b"", version(1), 1, [b"line"]))
    await lasting.swap(Write(f"{code}-renewed", version(1).stamp, version(2)))
    await asyncio.sleep(1.1)
    assert (await lasting.load(code), await lasting.read_log(f"{code}-renewed", 1)) == (None, [b"line"])
    await lasting.swap(Write(code, b"", version(1)))
    assert await lasting.read_log(code, 1) == []


@each_store
async def test_a_beat_tells_the_time_and_lists_the_node(open_store):
    store = await open_store()
    before = time.time() * 1000 - 1
    beat = await store.beat("here")
    await store.ping()
    assert before <= beat.now <= time.time() * 1000
    assert "here" in beat.nodes


@each_store
async def test_a_beat_brings_the_listed_rooms_of_all_nodes(open_store, kind):
    store = await open_store()
    assert (await store.beat("here", ["AAAAAA", "BBBBBB"])).listed == {"AAAAAA", "BBBBBB"}
    if kind in REDISES:
        assert (await store.beat("there", ["CCCCCC"])).listed == {"AAAAAA", "BBBBBB", "CCCCCC"}


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_a_listed_room_that_no_node_names_is_dropped(open_store):
    store = await open_store()
    await store.beat("here", ["AAAAAA", "BBBBBB"])
    async with asyncio.timeout(30):
        while (await store.beat("here", ["BBBBBB"])).listed != {"BBBBBB"}:
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("kind", REDISES)
async def test_a_write_is_published_to_the_nodes_that_watch(open_store, code):
    ear, codes = Ear(), [f"{code}{number}" for number in range(12)]
    watcher, writer = await open_store(ear), await open_store()
    for name in codes:
        watcher.watch(name)
    assert await ear.next(12) == {(name, "subscribed") for name in codes}
    watcher.unwatch(codes[0])
    for name in codes:
        await writer.swap(Write(name, b"", version(1)))
    assert await ear.next(11) == {(name, version(1), b"") for name in codes[1:]}


@each_store
async def test_notes_and_trimming_go_with_a_write_and_a_snapshot_shows_them(open_store, code):
    store, stamp = await open_store(), b""
    for page in range(1, 5):
        notes = [(f"n{page}", "é".encode()), (f"n{page - 2}", None)]
        write = Write(code, stamp, version(page), page, [b"head", b"a", b"b"], notes, page - 1, 500)
        stamp = (await store.swap(write)).stamp
    assert [await store.read_log(code, page, 0, 2) for page in (2, 3, 4)] == [
        [],
        [b"head", b"a"],
        [b"head", b"a"],
    ]
    assert (await store.read_log(code, 3, 2, 9), await store.read_notes(code, ["n2", "n4"])) == (
        [b"b"],
        [None, "é".encode()],
    )
    stored, seconds, notes, pages = await store.snapshot(code)
    assert (stored, round(seconds, -2), sorted(notes), pages) == (version(4), 500, ["n3", "n4"], {3: 3, 4: 3})
    assert code in [one async for one in store.codes()]
    await store.delete(code)
    assert (
        await store.snapshot(code),
        await store.read_log(code, 4),
        await store.read_notes(code, ["n4"]),
    ) == (None, [], [None])


@each_store
async def test_a_room_is_replaced_whole_or_not_at_all(open_store, code):
    store = await open_store()
    await store.swap(Write(code, b"", version(1), 1, [b"old"], [("old", b"note")]))
    pages = {4: [b"%d" % number for number in range(9001)], 5: [b"last"]}
    room = WholeRoom(code, version(2), 500, {f"n{number}": b"new" for number in range(5001)}, pages)
    assert (await store.replace(room, b""), await store.read_log(code, 1)) == (False, [b"old"])
    assert await store.replace(room, None)
    stored, seconds, notes, lengths = await store.snapshot(code)
    assert (stored, round(seconds, -2), notes, lengths) == (version(2), 500, room.notes, {4: 9001, 5: 1})
    assert {page: await store.read_log(code, page) for page in pages} == pages


@each_store
async def test_a_restore_that_is_interrupted_leaves_the_old_room(open_store, code):
    store = await open_store()
    await store.swap(Write(code, b"", version(1), 1, [b"old"]))
    loading = Loading(store, Begin(code, 500, "{}"))
    await loading.start(overwrite=True)
    await loading.add(Lines(1, ["new"]))
    assert (await store.load(code), await store.read_log(code, 1)) == (version(1), [b"old"])
    await loading.finish()
    assert ((await store.load(code)).document, await store.read_log(code, 1)) == (b"{}", [b"new"])


def move(code, number):
    """From version 1 on, it changes all but the document."""
    change = Encoded(
        version(1).document, [Log(1, [b"%d" % number])], 0, b"[%d]" % number, b"news \n %d" % number
    )
    return write_of(code, version(number - 1).stamp, version(number).stamp, change, same_document=True)


@each_store
async def test_a_move_keeps_the_document_and_only_redis_keeps_its_news(open_store, code, kind):
    store, write = await open_store(), move(code, 2)
    await store.swap(Write(code, b"", version(1)))
    assert await store.swap(write) is write.new
    kept = write.new._replace(news=b"") if kind == "sqlite" else write.new
    assert (await store.load(code), await store.swap(move(code, 9))) == (kept, kept)
    await store.swap(Write(code, kept.stamp, version(3)))
    assert await store.load(code) == version(3)


@pytest.mark.parametrize("kind", REDISES)
async def test_a_move_is_published_without_its_document(open_store, code):
    ear, write = Ear(), move(code, 2)
    watcher, writer = await open_store(ear), await open_store()
    await writer.swap(Write(code, b"", version(1)))
    watcher.watch(code)
    await ear.next()
    await writer.swap(write)
    assert await ear.next() == {(code, write.new._replace(document=b""), version(1).stamp)}
    whole = Stored(b"stamp3", b"a document", b"[3]", b"its news")
    await writer.swap(Write(code, write.new.stamp, whole))
    assert await ear.next() == {(code, whole, write.new.stamp)}


@each_store
async def test_a_backup_carries_the_progress_and_not_the_news(open_store, code):
    store, write = await open_store(), move(code, 2)
    await store.swap(Write(code, b"", version(1)))
    await store.swap(write)
    snapshot = await store.snapshot(code)
    assert (snapshot.stored, snapshot.notes) == (write.new._replace(news=b""), {})
    begin, *entries = [
        msgspec.json.decode(line, type=Begin | Notes | Lines) async for line in lines_of(store, code)
    ]
    await store.delete(code)
    loading = Loading(store, begin)
    for entry in entries:
        await loading.add(entry)
    await loading.finish()
    assert (await store.load(code))[1:] == snapshot.stored[1:]


def heading(*people):
    return json.dumps({"ids": [one[0] for one in people], "players": [one[1] for one in people]}).encode()


@each_store
async def test_a_changes_effects_come_with_its_write_or_not_at_all(open_store, code):
    store, amra, eero = await open_store(), ("p1", "Amra"), ("p2", "Eero")
    lines = [Note(f"chat:{at}", b'{"player": "%b"}' % who) for at, who in enumerate([b"p1", b"p2"])]
    await store.swap(write_of(code, b"", b"one", Encoded(b"{}", [Log(1, [heading(amra, eero)]), *lines])))
    effects = [
        Log(1, [b"last"]),
        Log(2, [heading(eero, amra)]),
        Note("chat:0", None),
    ]

    async def stored():
        first, second = await store.read_log(code, 1), await store.read_log(code, 2)
        names = [json.loads(page[0])["players"] for page in (first, second) if page]
        return names, first[1:], [*map(bool, await store.read_notes(code, ["chat:0", "chat:1"]))]

    await store.swap(write_of(code, b"stale", b"two", Encoded(b"{}", [*effects, Delete()])))
    assert await stored() == ([["Amra", "Eero"]], [], [True, True])
    await store.swap(write_of(code, b"one", b"two", Encoded(b"{}", effects)))
    assert await stored() == ([["Amra", "Eero"], ["Eero", "Amra"]], [b"last"], [False, True])
    await store.swap(write_of(code, b"two", b"three", Encoded(b"{}", [Delete()])))
    assert (await store.load(code), await stored()) == (None, ([], [], [False, False]))
