"""The Kafka versions, broker types and broker properties on offer: a fixed snapshot."""

import re

DEPRECATED_VERSIONS = (
    *("1.1.1", "2.1.0", "2.2.1", "2.3.1", "2.4.1", "2.4.1.1", "2.5.1", "2.6.0", "2.6.1", "2.6.2", "2.6.3"),
    *("2.7.0", "2.7.1", "2.7.2", "2.8.0"),
)
ACTIVE_VERSIONS = (
    *("2.8.1", "2.8.2.tiered", "3.1.1", "3.2.0", "3.3.1", "3.3.2", "3.4.0", "3.5.1", "3.6.0", "3.7.x"),
    *("3.7.x.kraft", "3.8.x", "3.8.x.kraft", "3.9.x", "3.9.x.kraft", "4.0.x.kraft", "4.1.x.kraft"),
)
EXPRESS_VERSIONS = ("3.6.0", "3.8.x", "3.9.x", "3.9.x.kraft")

T3 = "kafka.t3.small"
SIZES = ("small", "large", "xlarge", "2xlarge", "4xlarge", "8xlarge", "12xlarge", "16xlarge", "24xlarge")
INSTANCE_TYPES = (
    T3,
    *(f"kafka.m5.{size}" for size in SIZES[1:]),
    *(f"{family}.m7g.{size}" for family in ("kafka", "express") for size in SIZES[1:-1]),
)

MIN_THROUGHPUT = 250
MAX_THROUGHPUT = {  # MiB/s. Other types have no provisioned throughput.
    "kafka.m5.4xlarge": 593,
    "kafka.m5.8xlarge": 850,
    "kafka.m7g.2xlarge": 312,
    "kafka.m7g.4xlarge": 625,
    **{f"kafka.m5.{size}": 1000 for size in ("12xlarge", "16xlarge", "24xlarge")},
    **{f"kafka.m7g.{size}": 1000 for size in ("8xlarge", "12xlarge", "16xlarge")},
}

_PROPERTIES = """
    allow.everyone.if.no.acl.found auto.create.topics.enable compression.type connections.max.idle.ms
    custom.advertised.listeners default.replication.factor delete.topic.enable
    group.initial.rebalance.delay.ms group.max.session.timeout.ms group.min.session.timeout.ms
    leader.imbalance.per.broker.percentage log.cleaner.delete.retention.ms log.cleaner.min.cleanable.ratio
    log.cleaner.max.compaction.lag.ms log.cleaner.min.compaction.lag.ms log.cleanup.policy
    log.flush.interval.messages log.flush.interval.ms log.message.timestamp.after.max.ms
    log.message.timestamp.before.max.ms log.message.timestamp.difference.max.ms log.message.timestamp.type
    log.retention.bytes log.retention.hours log.retention.minutes log.retention.ms log.roll.ms
    log.segment.bytes max.connection.creation.rate max.connections max.connections.per.ip
    max.incremental.fetch.session.cache.slots message.max.bytes min.insync.replicas num.io.threads
    num.network.threads num.partitions num.recovery.threads.per.data.dir num.replica.fetchers
    offsets.retention.minutes offsets.topic.replication.factor remote.log.msk.disable.policy
    remote.log.reader.threads replica.fetch.max.bytes replica.fetch.response.max.bytes replica.lag.time.max.ms
    replica.selector.class replica.socket.receive.buffer.bytes socket.receive.buffer.bytes
    socket.request.max.bytes socket.send.buffer.bytes transaction.max.timeout.ms transaction.state.log.min.isr
    transaction.state.log.replication.factor transactional.id.expiration.ms unclean.leader.election.enable
    zookeeper.connection.timeout.ms zookeeper.session.timeout.ms
"""
PROPERTIES = frozenset(_PROPERTIES.split())
PROPERTY_RANGES = {"replica.lag.time.max.ms": (10000, 30000), "zookeeper.session.timeout.ms": (6000, 18000)}


def release(version: str) -> tuple[int, ...]:
    """A version's numbers, for ordering: `3.9.x.kraft` is (3, 9)."""
    return tuple(map(int, re.findall(r"\d+", version)))


def is_kraft(version: str) -> bool:
    return version.endswith(".kraft")


def is_express(instance_type: str) -> bool:
    return instance_type.startswith("express.")


def is_combined(instance_type: str) -> bool:
    return "-express." in instance_type


def has_tiered_storage(version: str) -> bool:
    return version.endswith(".tiered") or release(version) >= (3, 6)


def upgrades(version: str) -> list[str]:
    later = [
        target
        for target in ACTIVE_VERSIONS
        if release(target) > release(version)
        and is_kraft(target) == is_kraft(version)
        and (has_tiered_storage(target) or not has_tiered_storage(version))
    ]
    return [*later, "3.9.x.kraft"] if version == "3.9.x" else later


def size_rank(instance_type: str) -> int:
    return SIZES.index(instance_type.rpartition(".")[2])


def partition_limit(instance_type: str) -> int:
    """The partitions per broker above which updates are refused."""
    size = instance_type.rpartition(".")[2]
    return {"small": 300, "large": 1500, "xlarge": 1500, "2xlarge": 3000}.get(size, 6000)
