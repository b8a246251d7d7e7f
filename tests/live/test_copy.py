"""A node's copy of a room follows the store, also when the room there is newer, damaged or gone."""

import time

import pytest

from app.store.redis.store import room_key
from bench.processes import wait_until
from bench.rigging import load
from tests.client import Client, describe, http, make_moves, sit, start


def test_a_change_that_was_never_published_is_found_by_the_heartbeat(server, redis):
    [host] = sit(server)
    progress = load(redis, host.code).progress.replace(b"[", b"[9", 1)  # it begins with the version
    time.sleep(0.3)
    redis.client.hset(room_key(host.code), mapping={"stamp": "silent", "note:progress": progress})
    host.until(lambda state: state["version"] > 90)


@pytest.mark.parametrize(
    ("known", "unknown"),
    [
        (b'"rules":{', b'"rules":{"moonshot":true'),
        (b'"rules":{', b'"rules":{"stacking":"sideways"'),
        (b'"host":', b'"weather":"fair","host":'),
        (b'"type":"online"', b'"type":"asleep"'),
        (b'["run",', b'["crawl",'),
        (b'"name":', b'"mood":1,"name":'),
        (b'",["', '",["ÿ'.encode()),  # a card in the first hand
        (b'"light"', b'"twilight"'),
    ],
)
def test_a_room_with_a_field_rule_or_card_of_a_newer_release_is_left_alone(server, redis, known, unknown):
    host, _ = start(server, server)
    _, *parts, _ = load(redis, host.code)
    document, progress = newer = [part.replace(known, unknown, 1) for part in parts]
    fields = {"stamp": "other", "document": document, "note:progress": progress}
    redis.client.hset(room_key(host.code), mapping=fields)
    host.write(id=9, type="draw")
    assert (host.close_code(), describe(server, host.code)["code"]) == (1013, "newer_format")
    assert [*load(redis, host.code)[1:3]] == newer


@pytest.mark.parametrize(
    ("document", "status", "code", "close"),
    [(b"\xff{", 410, "room_unreadable", 4500), (b'{"format": 4, "tables": []}', 503, "newer_format", 1013)],
)
def test_an_unreadable_or_newer_room_is_left_untouched_and_harms_no_other(
    server, redis, document, status, code, close
):
    (broken, _), healthy = start(server, server), start(server, server)
    key = room_key(broken.code)
    redis.client.hset(key, mapping={"stamp": "other", "document": document})
    redis.client.publish(key, b"other " + document)
    assert (broken.close_code(), Client(server, broken.seat).close_code()) == (close, close)
    answer = http.post(f"{server.url}/api/rooms/{broken.code}/players", json={"name": "Zoe"})
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    make_moves(healthy, 4)
    assert redis.client.hget(key, "document") == document


def test_a_room_lives_for_24_hours_after_its_last_socket(server, redis):
    host, guest = start(server, server)
    assert redis.client.ttl(room_key(host.code)) > 29 * 86_400
    host.socket.close()
    guest.socket.close()
    wait_until(lambda: 86_300 < redis.client.ttl(room_key(host.code)) <= 86_400, "the shorter life")


def test_the_sockets_of_a_room_that_has_vanished_are_told(server, redis):
    host, _ = start(server, server)
    redis.client.delete(room_key(host.code))
    host.write(id=5, type="draw")
    assert host.close_code() == 4404
