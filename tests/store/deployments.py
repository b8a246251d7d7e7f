"""Redis in each shape that Lastcard supports, started for real."""

from redis import Redis

from app.store.redis.store import room_key
from bench.processes import RedisServer, free_port, wait_until


def replica_of(launch, folder, port, through=None, **how):
    """Of the Redis on that port, once it is being sent each write. `through` is the port of a slow line."""
    primary = Redis("127.0.0.1", port)
    primary.config_set("repl-diskless-sync-delay", 0)
    replica = launch(RedisServer(folder, "--replicaof", "127.0.0.1", str(through or port), **how))
    with primary:
        wait_until(lambda: replica.client.info("replication")["master_link_status"] == "up", "the link")
        confirmed = (
            primary.pipeline(transaction=False).set("to confirm", 1).delete("to confirm").wait(1, 4000)
        )
        assert confirmed.execute()[-1] == 1
    return replica


def sentinel_group(launch, folder, with_sentinel=False):
    """Returns the URL, the primary and its replica."""
    primary = launch(RedisServer(folder))
    replica = replica_of(launch, folder, primary.port)
    config = (
        f"sentinel monitor cards 127.0.0.1 {primary.port} 1\n"
        "sentinel down-after-milliseconds cards 1500\nsentinel failover-timeout cards 3000\n"
    )
    sentinel = launch(RedisServer(folder, "--sentinel", config=config))
    wait_until(
        lambda: any(
            one.get("master-link-status") == "ok" for one in sentinel.client.sentinel_slaves("cards")
        ),
        "Sentinel to find the replica",
    )
    # The first address is a Sentinel that is down.
    url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/cards"
    return (url, primary, replica, sentinel) if with_sentinel else (url, primary, replica)


def cluster(launch, folder):
    """Returns the URL and the three shards."""
    buses = [free_port() for _ in range(3)]
    shards = [
        launch(RedisServer(folder, "--cluster-enabled", "yes", "--cluster-port", str(bus))) for bus in buses
    ]
    for number, shard in enumerate(shards):
        shard.ask("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        shard.ask("CLUSTER", "ADDSLOTSRANGE", number * 5462, min(16383, number * 5462 + 5461))
    for shard in shards[1:]:
        shard.ask("CLUSTER", "MEET", "127.0.0.1", shards[0].port, buses[0])
    wait_until(
        lambda: all(b"cluster_state:ok" in shard.ask("CLUSTER", "INFO") for shard in shards), "the cluster"
    )
    return shards[0].url, shards


def move_slot(key, source, target, shards):
    slot = source.ask("CLUSTER", "KEYSLOT", key)
    source_id, target_id = (shard.ask("CLUSTER", "MYID") for shard in (source, target))
    target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    keys = source.ask("CLUSTER", "GETKEYSINSLOT", slot, 99)
    source.ask("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
    for shard in (target, *shards):
        shard.ask("CLUSTER", "SETSLOT", slot, "NODE", target_id)


def move_the_only_room(code, shards):
    """Returns the shard that has it now."""
    [source] = [shard for shard in shards if shard.client.dbsize()]
    target = next(shard for shard in shards if shard is not source)
    move_slot(room_key(code), source, target, shards)
    return target


def add_replica(launch, folder, shard, shards):
    options = ("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    replica = launch(RedisServer(folder, *options))
    shard.client.config_set("repl-diskless-sync-delay", 0)
    for other in shards:
        other.ask("CLUSTER", "MEET", "127.0.0.1", replica.port, options[-1])
    shard_id = shard.ask("CLUSTER", "MYID")
    wait_until(lambda: b"cluster_state:ok" in replica.ask("CLUSTER", "INFO"), "the replica to know the slots")
    replica.ask("CLUSTER", "REPLICATE", shard_id)
    wait_until(lambda: replica.client.info("replication").get("master_link_status") == "up", "the replica")
    return replica
