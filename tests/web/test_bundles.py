"""The server's part in moving all that a browser keeps: it holds a bundle for one claim, or ten minutes."""

import gzip
import secrets
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from app.live.bundles import Bundle as StoredBundle
from app.live.bundles import is_bundle
from bench.processes import RedisServer, lastcard, wait_until
from tests.cli.command import run
from tests.client import create, http

BRIEF = """
from app.cli import main
from app.live import bundles
bundles.TRANSFER_MS = 2000
main()
"""


class Bundle:
    def __init__(self, server, outline='{"name": "Amra"}'):
        self.server, self.key = server, new_token()
        self.body = {"key": self.key, "outline": outline, "secrets": '["a-seat-token"]'}
        self.added = self.add()

    def add(self, **changes):
        return http.post(f"{self.server.url}/api/bundles", json=self.body | changes)

    def ask(self, route, token, server=None):
        body = {"key": self.key, "token": token or new_token()}
        return http.post(f"{(server or self.server).url}/api/bundles/{route}", json=body)

    def read(self, token=None):
        return self.ask("outline", token)

    def claim(self, token, server=None):
        return self.ask("claims", token, server)

    def delete(self, token):
        return self.ask("receipts", token)


def new_token():
    return secrets.token_hex(20)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


@pytest.fixture(params=["redis", "sqlite"])
def redis_url(request, tmp_path):
    """Of a store that this test has to itself."""
    if request.param == "sqlite":
        yield ""
        return
    with RedisServer(tmp_path) as redis:
        yield redis.url


@pytest.fixture
def own_server(launch, tmp_path, redis_url):
    return launch(lastcard(tmp_path, redis_url, LASTCARD_PASSWORD="sesame"))


def test_a_bundle_needs_no_password_and_goes_to_one_token(own_server):
    bundle, mine, other = Bundle(own_server), new_token(), new_token()
    assert (bundle.added.status_code, [*bundle.added.json()]) == (201, ["url", "qr"])
    assert bundle.add(outline="{}").status_code == 201
    assert refusal(bundle.delete(other)) == (401, "bad_token")
    assert bundle.read().json() == bundle.read(other).json() == {"outline": bundle.body["outline"]}

    assert bundle.claim(mine).json() == bundle.claim(mine).json() == {"secrets": bundle.body["secrets"]}
    assert bundle.read(mine).status_code == 200
    for answer in (bundle.read(), bundle.read(other), bundle.claim(other), bundle.delete(other)):
        assert refusal(answer) == (410, "bad_transfer")

    assert bundle.delete(mine).status_code == 204
    assert refusal(bundle.claim(mine)) == (410, "bad_transfer")


def statuses_of_a_race(*servers):
    bundle = Bundle(servers[0])
    with ThreadPoolExecutor(len(servers)) as pool:
        return sorted(pool.map(lambda server: bundle.claim(new_token(), server).status_code, servers))


def test_of_claims_at_one_moment_one_wins(own_server):
    for _ in range(10):
        assert statuses_of_a_race(*[own_server] * 6) == [201, *[410] * 5]


def test_of_claims_on_two_processes_one_wins(server, other_server):
    for _ in range(20):
        assert statuses_of_a_race(*[server, other_server] * 3) == [201, *[410] * 5]


def test_a_bundle_is_late_after_its_time_whether_claimed_or_not(launch, tmp_path, redis_url):
    server, token = launch(lastcard(tmp_path, redis_url, entry=("-c", BRIEF))), new_token()
    unclaimed, claimed = Bundle(server), Bundle(server)
    claimed.claim(token)
    wait_until(lambda: claimed.read(token).status_code == 410, "the bundle's end")
    assert refusal(unclaimed.claim(token)) == refusal(claimed.claim(token)) == (410, "bad_transfer")


async def test_the_store_drops_a_bundle_after_ten_minutes_or_its_use(launch, tmp_path, open_store):
    redis = launch(RedisServer(tmp_path))
    bundle, token = Bundle(launch(lastcard(tmp_path, redis.url))), new_token()
    store = await open_store(redis.url)
    [code] = [code async for code in store.codes()]
    before = await store.snapshot(code)
    bundle.claim(token)
    after = await store.snapshot(code)
    assert is_bundle(code)
    assert 500 < before.seconds <= 600
    assert 500 < after.seconds <= 600
    stored = f"{code} {after} {msgspec.json.decode((await store.load(code)).document, type=StoredBundle)}"
    assert [one for one in (bundle.key, token, "Amra", "a-seat-token") if one in stored] == []
    assert refusal(http.get(f"{bundle.server.url}/api/rooms/{code}")) == (404, "no_such_room")
    bundle.delete(token)
    assert await store.load(code) is None


def test_a_bundle_is_neither_listed_nor_backed_up(launch, tmp_path, redis_url):
    server = launch(lastcard(tmp_path, redis_url))
    bundle, seat, backup = Bundle(server), create(server), tmp_path / "rooms.gz"
    store = {"REDIS_URL": redis_url, "LASTCARD_DATA_DIR": str(tmp_path)}
    assert [line.split()[0] for line in run("rooms", **store).stdout.splitlines()] == ["CODE", seat["code"]]
    assert "Backed up 1 room " in run("backup", backup, **store).stderr
    assert b"bundle" not in gzip.decompress(backup.read_bytes())
    assert "Restored 1 of 1" in run("restore", "--overwrite", backup, **store).stderr
    assert bundle.claim(new_token()).status_code == 201


def test_a_bundle_has_a_size_limit_of_its_own(own_server):
    large = Bundle(own_server, "A" * 524_000)
    assert large.read().json() == {"outline": "A" * 524_000}
    too_large = Bundle(own_server, "A" * 524_288).added
    assert (too_large.status_code, "524288 bytes" in too_large.json()["message"]) == (413, True)


@pytest.mark.parametrize(("size", "fitting", "why"), [(10, 60, None), (390_000, 30, "stored_too_much")])
def test_an_address_is_limited_in_bundles_and_in_bytes(launch, tmp_path, size, fitting, why):
    server = launch(lastcard(tmp_path, LASTCARD_RATE_LIMITS="on"))
    answers = [Bundle(server, "A" * size).added for _ in range(fitting + 10)]
    assert {answer.status_code for answer in answers[:fitting]} == {201}
    assert {(429, why)} == {(one.status_code, one.json().get("why")) for one in answers if one.is_error}
