"""What the server makes of the Redis that it is given."""

import re
import shlex
import socket
import subprocess
import threading
import time
from urllib.parse import unquote, urlsplit

import pytest

from app.live.node import HEALTH_MS
from app.store.redis import rights
from app.store.redis.urls import read_url
from bench.processes import RedisServer, free_port, lastcard, program
from scripts.environment import ROOT
from tests.cli.command import run
from tests.client import http, make_moves, start
from tests.store.deployments import cluster, replica_of

RIGHTS_OF_1_2 = """~lastcard:* &lastcard:* +ping +time +select +scan +eval +evalsha +hset +hsetnx +hget +hmget
    +hgetall +hdel +rpush +llen +lrange +lset +ltrim +zadd +zrange +zremrangebyscore +pexpire +pttl +del
    +unlink +publish +subscribe +unsubscribe +pubsub"""


def refusal(url):
    done = run("--host", "127.0.0.1", "--port", 0, REDIS_URL=url)
    assert done.returncode == 2
    return done.stderr


def user(redis, rules):
    redis.ask("ACL", "SETUSER", "cards", "reset", "on", ">secret", *rules.split())
    return f"redis://cards:secret@127.0.0.1:{redis.port}"


def store_finding(server):
    time.sleep(HEALTH_MS / 1000)  # so that it is not the last answer again
    return re.search(r"^\w+ +store: .*", run("doctor", server.url).stdout, re.MULTILINE)[0]


@pytest.mark.parametrize(
    ("options", "rules", "cause"),
    [
        ("--appendonly no", "+@all", "keeps no append-only file"),
        ("--appendonly no --maxmemory-policy allkeys-lru", "+@all -config", "file and may evict keys"),
        ("--maxmemory-policy volatile-lru", "+@all -info", "may evict keys"),
    ],
)
def test_a_redis_that_forgets_is_refused_with_commands_that_mend_it(launch, tmp_path, options, rules, cause):
    redis = launch(RedisServer(tmp_path, *options.split()))
    said = refusal(url := user(redis, f"~* &* {rules}"))
    assert (cause in said, "LASTCARD_REDIS_MAY_FORGET=on" in said) == (True, True)
    for command in re.findall(r"^  redis-cli (.*)", said, re.MULTILINE):
        assert subprocess.check_output([program("redis-cli"), *shlex.split(command)]) == b"OK\n"
    assert http.get(f"{launch(lastcard(tmp_path, url)).url}/healthz").json()["risks"] == []
    assert "appendonly yes" in (redis.folder / "redis.conf").read_text()


def test_one_shard_that_forgets_is_enough(launch, tmp_path):
    url, shards = cluster(launch, tmp_path)
    shards[2].client.config_set("appendonly", "no")
    assert set(re.findall(r"-p (\d+)", refusal(url))) == {str(shards[2].port)}


def test_the_setting_accepts_the_risk(launch, tmp_path):
    redis = launch(RedisServer(tmp_path, "--appendonly", "no"))
    server = launch(lastcard(tmp_path, redis.url, LASTCARD_REDIS_MAY_FORGET="on"))
    assert re.match("ok .*may forget", store_finding(server))


def test_a_sync_each_second_is_accepted_and_a_later_change_for_the_worse_is_found(launch, tmp_path):
    redis = launch(RedisServer(tmp_path, "--appendfsync", "everysec"))
    server = launch(lastcard(tmp_path, redis.url))
    assert (store_finding(server), "WARNING" in server.log()) == ("ok    store: a move can be stored.", False)
    redis.client.config_set("appendonly", "no")
    assert re.match("FAULT .*CONFIG SET appendonly yes", store_finding(server))


@pytest.mark.parametrize(
    ("options", "path", "words"),
    [
        ("--maxmemory 1", "", "used memory > 'maxmemory'"),
        ("--maxclients 1", "", "max number of clients reached"),
        ("--min-replicas-to-write 1", "", "Not enough good replicas"),
        ("--rename-command LTRIM ''", "", "unknown command 'LTRIM'"),
        ("", "/99", "DB index is out of range"),
    ],
)
def test_what_redis_refuses_is_said_in_its_own_words(launch, tmp_path, options, path, words):
    said = refusal(launch(RedisServer(tmp_path, *shlex.split(options))).url + path)
    assert (words in said, "Start it" in said) == (True, False), said


def test_a_replica_and_a_wrong_password_are_too(launch, tmp_path):
    primary = launch(RedisServer(tmp_path))
    assert "read only replica. REDIS_URL must lead to the primary" in refusal(
        replica_of(launch, tmp_path, primary.port).url
    )
    primary.client.config_set("requirepass", "right")
    said = refusal(primary.url.replace("//", "//:Tulip7#rest@"))
    assert ("invalid username-password pair" in said, "Tulip7" in said, "rest" in said) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize("login", ["", ":secret@"])
def test_protected_mode_is_too(login):
    """A real Redis trusts all of loopback, so this does as Redis does: it speaks first, and hangs up."""

    def turn_away():
        with listener.accept()[0] as caller:
            caller.sendall(b"-DENIED Redis is running in protected mode\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=turn_away, daemon=True).start()
        said = refusal(f"redis://{login}127.0.0.1:{listener.getsockname()[1]}")
    assert "it says: DENIED Redis is running in protected mode" in said


def test_a_password_is_taken_as_it_is_typed(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    redis.client.config_set("requirepass", "Tulip7#rest/?@ü")
    server = launch(lastcard(tmp_path, redis.url.replace("//", "//:Tulip7#rest/?@ü@")))
    make_moves(start(server, server), 2)
    assert "Tulip7" not in server.log()


@pytest.mark.parametrize("password", ["Tulip7#rest", "12/34", "a?b=c", "p@ss", "[x]", "100%", "a:b c"])
@pytest.mark.parametrize("address", ["db.example:6379/2", "[::1]", "one:26379,two/cards"])
def test_no_sign_in_a_password_moves_the_address(password, address):
    whole, public = read_url(f"redis://cards:{password}@{address}?ssl_ca_certs=/a@b.pem")
    parts = urlsplit(whole)
    assert (unquote(parts.password), parts.query) == (password, "ssl_ca_certs=/a@b.pem")
    assert (public, read_url(whole).whole) == (f"redis://{address}", whole)


@pytest.mark.parametrize(
    "url",
    ["redis://:Tulip7#rest", "redis://:Tulip7@host:port", "Tulip7@host", "redis://127.0.0.1:{}?Tulip=7"],
)
def test_a_url_that_cannot_be_read_names_the_setting_and_no_password(url):
    said = refusal(url.format(free_port()))
    assert ("REDIS_URL" in said, "Tulip7" in said) == (True, False)


@pytest.mark.parametrize(
    ("rules", "missing"),
    [("~* +@all", "&lastcard:*"), ("~* &* +@all -@pubsub", "+publish"), ("~* &* +@all -ltrim", "+ltrim")],
)
def test_a_missing_right_is_named(launch, tmp_path, rules, missing):
    said = refusal(user(launch(RedisServer(tmp_path)), rules))
    assert (missing in said, "secret" in said) == (True, False)


@pytest.mark.parametrize("sharded", [False, True])
def test_the_manuals_rights_are_enough_for_all_of_it(launch, tmp_path, sharded):
    page = (ROOT / "docs/self-hosting.md").read_text()
    rules = page.partition("ACL SETUSER lastcard on >PASSWORD")[2].partition("```")[0]
    rules += page.partition("A cluster also needs `")[2].partition("`")[0] * sharded
    assert {f"+{command[0].lower()}" for command in rights.trials(sharded)} <= {*rules.split()}
    shards = cluster(launch, tmp_path)[1] if sharded else [launch(RedisServer(tmp_path))]
    url, *_ = [user(shard, rules) for shard in shards]
    nodes = [launch(lastcard(tmp_path, url)) for _ in range(2)]
    make_moves(start(*nodes, hand_size=3), 5000)
    assert store_finding(nodes[0]).startswith("ok")
    assert run("backup", "rooms.gz", cwd=tmp_path, REDIS_URL=url).returncode == 0


def test_with_the_rights_of_release_1_2_it_plays_and_the_doctor_names_the_rest(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    replica_of(launch, tmp_path, redis.port)
    server = launch(lastcard(tmp_path, user(redis, RIGHTS_OF_1_2)))
    host, _ = clients = start(server, server)
    make_moves(clients, 4)
    host.do("delete_room")
    assert re.fullmatch(r"FAULT .* these rights: \+info \+wait \+bgrewriteaof\.", store_finding(server))
    assert not re.search("WARNING|ERROR", server.log())
    redis.ask("ACL", "SETUSER", "cards", "+info", "+wait", "+bgrewriteaof")
    assert store_finding(server).startswith("ok")
    redis.ask("ACL", "SETUSER", "cards", "-scan")
    assert "back up the rooms" in store_finding(server)
