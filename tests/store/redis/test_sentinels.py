"""The store writes only to the primary that the Sentinels name now."""

import asyncio

import pytest

from app.store.contract import StoreUnavailable, Write
from app.store.redis.store import RedisStore, room_key
from bench.processes import RedisServer, free_port
from tests.store.test_contract import Ear, version
from tests.web.proxies import certificate


def watching(redis, epoch):
    """A Sentinel's config after that many failovers. A quorum of 9 keeps it from making more."""
    return f"sentinel monitor cards 127.0.0.1 {redis.port} 9\nsentinel config-epoch cards {epoch}\n"


def restart(sentinel, config):
    sentinel.kill()
    (sentinel.folder / "redis.conf").write_text(config)
    sentinel.start()


async def open_store(*sentinels, login=""):
    addresses = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
    store = RedisStore(f"redis+sentinel://{login}{addresses}/cards")
    await store.open(Ear())
    return store


async def writes_reach(store, redis):
    async with asyncio.timeout(20):
        while not redis.client.exists(room_key("A")):
            await store.swap(Write("A", b"", version(1)))
            await asyncio.sleep(0.05)


async def test_sentinels_from_a_fresh_config_are_followed_though_their_epoch_is_lower(launch, tmp_path):
    old, new = launch(RedisServer(tmp_path)), launch(RedisServer(tmp_path))
    gone, fresh = (launch(RedisServer(tmp_path, "--sentinel", config=watching(old, 7))) for _ in range(2))
    store = await open_store(gone, fresh)
    await writes_reach(store, old)
    gone.kill()
    await asyncio.to_thread(restart, fresh, watching(old, 0))
    await asyncio.to_thread(restart, fresh, watching(new, 1))
    await writes_reach(store, new)
    await store.close()


async def test_a_sentinel_that_lags_does_not_lead_back_to_the_old_primary(launch, tmp_path):
    old, new = launch(RedisServer(tmp_path)), launch(RedisServer(tmp_path))
    lagging = launch(RedisServer(tmp_path, "--sentinel", config=watching(old, 0)))
    current = launch(RedisServer(tmp_path, "--sentinel", config=watching(new, 1)))
    store = await open_store(lagging, current)
    current.kill()
    await asyncio.sleep(0.5)
    await store.swap(Write("A", b"", version(1)))
    await store.close()
    assert (old.client.dbsize(), new.client.dbsize()) == (0, 1)


@pytest.mark.parametrize("rights", ["+@all", "+@all -role"])
async def test_a_replica_that_is_named_as_the_primary_is_not_even_read(launch, tmp_path, rights):
    primary = launch(RedisServer(tmp_path))
    replica = launch(RedisServer(tmp_path, "--replicaof", "127.0.0.1", str(primary.port)))
    replica.ask("ACL", "SETUSER", "cards", "on", ">secret", "~*", "&*", *rights.split())
    sentinel = launch(RedisServer(tmp_path, "--sentinel", config=watching(replica, 0)))
    store = await open_store(sentinel, login="cards:secret@")
    with pytest.raises(StoreUnavailable, match="name a replica"):
        await store.load("A")
    replica.ask("REPLICAOF", "NO", "ONE")
    assert await store.load("A") is None
    await store.close()


async def test_a_sentinel_url_keeps_its_tls_options(launch, tmp_path):
    pem, key = certificate(tmp_path)
    ports = free_port(), free_port()

    def tls(port):
        files = f"--tls-cert-file {pem} --tls-key-file {key} --tls-ca-cert-file {pem}"
        return f"--tls-port {port} {files} --tls-replication yes".split()

    launch(RedisServer(tmp_path, *tls(ports[0])))
    launch(
        RedisServer(
            tmp_path, *tls(ports[1]), "--sentinel", config=f"sentinel monitor cards 127.0.0.1 {ports[0]} 1\n"
        )
    )
    url = f"rediss+sentinel://127.0.0.1:{ports[1]}/cards"
    with pytest.raises(StoreUnavailable, match="certificate"):
        await RedisStore(url).open(Ear())
    store = RedisStore(f"{url}?ssl_ca_certs={pem}&ssl_certfile={pem}&ssl_keyfile={key}")
    await store.open(Ear())
    assert await store.swap(Write("A", b"", version(1))) == version(1)
    await store.close()
