"""A store that is missing, damaged or shut is named as such, and never costs the last good backup."""

import asyncio
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import pytest

from app.cli import main
from app.store import backups
from app.store.contract import Stored, Write
from app.store.redis.store import room_key
from app.store.sqlite.store import SqliteStore
from bench.processes import RedisServer, lastcard
from scripts.environment import ROOT
from tests.cli.command import run
from tests.cli.test_backup import RELEASED
from tests.client import create
from tests.store.test_contract import Ear

PAGE = 1024
CODES = [f"ROOM{letter * 2}" for letter in "ABCDEFGH"]


@pytest.fixture
def tool(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, on the store in `tmp_path`. Gives its status and its errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"LASTCARD_DATA_DIR": str(tmp_path)})
    return lambda *words: (main(words), capsys.readouterr().err)


async def fill(path):
    store = SqliteStore(path)
    await store.open(Ear())
    for code in CODES:
        document = json.dumps({"code": code, "filler": "x" * 1500}).encode()
        lines = [b'{"move": %d}' % number for number in range(120)]
        await store.swap(Write(code, b"", Stored(b"stamp", document), 1, lines, [("chat:1", b'"hello"')]))
    await store.close()


def rooms_in(path):
    rooms = {}
    with path.open("rb") as file:
        for entry in backups.read(file):
            if isinstance(entry, backups.Begin):
                rooms[entry.code] = entries = [entry.document]
            else:
                entries.append(entry)
    return rooms


@pytest.mark.parametrize("command", ["backup rooms.gz", "backup -", "rooms", "rooms close K7MQ4X"])
@pytest.mark.parametrize("store", ["no folder", "an empty file", "an empty Redis"])
def test_where_there_is_no_store_a_tool_refuses_and_writes_nothing(launch, tmp_path, store, command):
    home = tmp_path / "home"
    home.mkdir()
    shutil.copy(RELEASED, home / "rooms.gz")
    if store == "an empty file":
        (home / "rooms.sqlite3").touch()
    redis = launch(RedisServer(tmp_path)) if store == "an empty Redis" else None
    before = {path: path.read_bytes() for path in home.iterdir()}
    folder = home / "absent" if store == "no folder" else home
    done = run(
        *command.split(), cwd=home, LASTCARD_DATA_DIR=str(folder), REDIS_URL=redis.url if redis else ""
    )
    assert (done.returncode, done.stdout, "there is no store" in done.stderr) == (2, "", True)
    assert {path: path.read_bytes() for path in home.iterdir()} == before
    assert not (redis and redis.client.dbsize())


def test_a_store_with_no_rooms_replaces_a_backup_only_once_its_rooms_have_expired(launch, tmp_path, tool):
    launch(lastcard(tmp_path))
    backup = Path(shutil.copy(RELEASED, tmp_path / "rooms.gz"))
    status, said = tool("backup", "rooms.gz")
    assert (status, "has no rooms" in said, backup.read_bytes()) == (2, True, RELEASED.read_bytes())
    os.utime(backup, (0, 0))
    assert (tool("backup", "rooms.gz")[0], rooms_in(backup)) == (0, {})


@pytest.mark.parametrize("damage", [bytes, Random(1).randbytes], ids=["zeros", "noise"])
def test_whichever_page_is_damaged_each_room_is_saved_whole_or_named(tmp_path, tool, damage):
    database, backup, partial = (
        tmp_path / name for name in ("rooms.sqlite3", "rooms.gz", "rooms.gz.partial")
    )
    asyncio.run(fill(database))
    assert tool("backup", "rooms.gz")[0] == 0
    sound, good, rooms, counts = database.read_bytes(), backup.read_bytes(), rooms_in(backup), []
    for start in range(PAGE, len(sound), PAGE):
        if b"CREATE " in sound[start : start + PAGE]:  # without its schema, it is no database
            continue
        database.write_bytes(sound[:start] + damage(PAGE) + sound[start + PAGE :])
        status, said = tool("backup", "rooms.gz")
        assert (status, backup.read_bytes() == good, "damaged" in said) == (2, True, True), start
        assert rooms_in(partial) == {code: rooms[code] for code in CODES if code not in said}, start
        counts.append(len(rooms_in(partial)))
        partial.unlink()
    # Only the first page of each of the three tables costs every room.
    assert (counts.count(0), len(counts) > 20) == (3, True)


def test_a_file_that_is_cut_off_gives_up_the_rooms_that_it_still_has_and_is_not_served(tmp_path, tool):
    asyncio.run(fill(database := tmp_path / "rooms.sqlite3"))
    database.write_bytes(cut := database.read_bytes()[:-PAGE])
    status, said = tool("backup", "rooms.gz")
    saved = [*rooms_in(tmp_path / "rooms.gz.partial")]
    assert (status, saved, len(saved) > 4) == (2, [code for code in CODES if code not in said], True)
    for command in (["restore", str(RELEASED)], ["serve", "--host", "127.0.0.1", "--port", "0"]):
        assert "is damaged" in tool(*command)[1]
    assert database.read_bytes() == cut


def test_a_backup_never_takes_the_stores_own_place(tmp_path, tool):
    asyncio.run(fill(tmp_path / "rooms.sqlite3"))
    assert [tool("backup", name)[0] for name in ("rooms.sqlite3", "rooms.gz")] == [2, 0]


def test_a_damaged_room_in_redis_is_named_and_can_be_closed(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    server = launch(lastcard(tmp_path, redis.url))
    sound, broken = create(server)["code"], create(server)["code"]
    redis.client.set(room_key(broken), "not a hash")

    def tool(*words):
        return run(*words, cwd=tmp_path, REDIS_URL=redis.url)

    done = tool("backup", "rooms.gz")
    assert (done.returncode, broken in done.stderr, (tmp_path / "rooms.gz").exists()) == (2, True, False)
    assert [*rooms_in(tmp_path / "rooms.gz.partial")] == [sound]
    assert f"{broken}  room_unreadable" in tool("rooms").stdout
    assert [tool("rooms", "close", broken).returncode, tool("backup", "rooms.gz").returncode] == [0, 0]


def test_a_file_that_is_no_database_is_called_damaged_and_is_left_alone(tmp_path, tool):
    (tmp_path / "rooms.sqlite3").write_bytes(b"noise" * 2000)
    for command in (["backup", "rooms.gz"], ["serve", "--host", "127.0.0.1", "--port", "0"]):
        status, said = tool(*command)
        assert (status, "is damaged" in said, "restore your backups" in said) == (2, True, True)
    assert (tmp_path / "rooms.sqlite3").read_bytes() == b"noise" * 2000


def serve_after(preparation, folder):
    script = f"import os, resource, app.cli.serve; {preparation}; raise SystemExit(app.cli.main())"
    command = [sys.executable, "-c", script, "--host", "127.0.0.1", "--port", "0"]
    env = {"PYTHONPATH": str(ROOT), "LASTCARD_DATA_DIR": str(folder)}
    done = subprocess.run(command, cwd="/", env=env, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    return done.stderr


def test_a_disk_that_takes_no_more_is_named(tmp_path):
    said = serve_after("resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))", tmp_path)
    assert ("full" in said, "Free some space" in said) == (True, True)


@pytest.mark.parametrize(("inside", "remedy"), [("", "sudo chown"), ("lastcard", "sudo install -d -o")])
def test_a_folder_that_root_owns_is_named_with_the_command_that_mends_it(inside, remedy):
    is_root = os.getuid() == 0
    with tempfile.TemporaryDirectory() as own:
        os.chmod(own, 0o755)
        roots, user = (Path(own), 65534) if is_root else (Path("/usr"), os.getuid())
        said = serve_after(f"os.setuid({user})", roots / inside)
    assert f"{roots} belongs to root" in said
    assert f"{remedy} {user} {roots / inside}" in said


@pytest.mark.parametrize("shape", ["many lines", "one line"])
def test_a_room_of_2_gb_is_refused_with_the_limit_and_no_store_is_made(tmp_path, tool, shape):
    start = backups.line_of(backups.Head(1, "1.2.0")) + backups.line_of(backups.Begin("K7MQ4X", 60, "{}"))
    piece = backups.line_of(backups.Lines(1, ["x" * 2**22])) if shape == "many lines" else b"x" * 2**22
    (tmp_path / "huge.gz").write_bytes(gzip.compress(start) + gzip.compress(piece) * 512)
    status, said = tool("restore", "huge.gz")
    assert (status, "512 MiB for a room" in said, (tmp_path / "rooms.sqlite3").exists()) == (2, True, False)


def test_a_room_that_restore_would_refuse_is_left_out_of_a_backup(tmp_path, tool, monkeypatch):
    asyncio.run(fill(tmp_path / "rooms.sqlite3"))
    monkeypatch.setattr(backups, "MAX_ROOM_BYTES", 2500)
    status, said = tool("backup", "rooms.gz")
    assert (status, said.count("it is too large"), rooms_in(tmp_path / "rooms.gz.partial")) == (2, 8, {})
