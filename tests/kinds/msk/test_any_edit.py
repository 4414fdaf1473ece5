"""Any valid spec can be edited into any other, and exported."""

import random
import re
import time

import pytest

from clusterwright.api.managed import Managed
from clusterwright.engine.reader import Reader
from tests.kinds.msk import specs as s
from tests.kinds.msk.specs import spec, stored
from tests.support.msk import configuration
from tests.support.objects import manifest

SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(8, 200))]


def random_settings(seed, arn):
    choose = random.Random(seed).choice
    settings = {
        s.TYPE: choose(["kafka.m5.large", "kafka.m5.4xlarge", "kafka.m7g.2xlarge"]),
        s.VERSION: choose(["3.6.0", "3.8.x", "3.9.x"]),
        s.COUNT: choose([3, 6, 9]),
        s.VOLUME: choose([200, 205, 400]),
        s.ARN: arn,
        s.REVISION: choose([None, 1, 2]),
        s.IAM: choose([None, True, True, False]),
        s.SCRAM: choose([None, True, False]),
        s.AUTHORITIES: choose([None, None, [s.AUTHORITY]]),
        s.MONITORING: choose([None, "DEFAULT", "PER_BROKER"]),
        s.JMX: choose([None, True, False]),
        f"{s.LOGS}.s3.bucket": choose([None, "one", "two"]),
        "storageMode": choose([None, "LOCAL", "TIERED"]),
        s.STATEMENTS: choose([None, [], [s.GRANT]]),
        "tags.team": choose([None, "shop", "web"]),
    }
    if settings[s.TYPE] != "kafka.m5.large":
        settings[s.THROUGHPUT] = choose([None, 250, 300])
    if not (settings[s.IAM] or settings[s.SCRAM] or settings[s.AUTHORITIES]):
        return settings | {s.ANONYMOUS: True}
    settings[s.ANONYMOUS] = choose([True, False, False])
    settings[s.PUBLIC] = None if settings[s.ANONYMOUS] else choose([None, "DISABLED", s.OPEN])
    return settings | {f"{s.VPC}.sasl.iam.enabled": settings[s.IAM] and choose([None, True])}


def holds(cloud, path, value):
    if path == s.STATEMENTS:
        return bool(s.stored_policy(cloud)) == bool(value)
    found = stored(cloud, "tags").get("team") if path == "tags.team" else stored(cloud, path)
    if path == s.VOLUME:
        return found >= value
    return found == value or (found is None and value in (False, "LOCAL", "DISABLED"))


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_ends_equal_to_the_spec_or_refused_by_name(seed, rig, cloud):
    cloud.set_durations({"msk.storage_cooldown": 0})
    arn = s.make_configuration(cloud, revisions=2)
    before, after = random_settings(2 * seed, arn), random_settings(2 * seed + 1, arn)
    obj = rig.create(spec(before)).edit(spec(after)).settle()
    problems = [problem.text for problem in obj.outcome.all_problems]
    refused = {re.match(r"[\w.]*", text)[0] for text in problems}
    assert refused <= {path for path in before | after if before.get(path) != after.get(path)} | {s.TLS}, (
        problems
    )
    differing = {path for path, value in after.items() if value is not None and not holds(cloud, path, value)}
    assert differing <= refused
    assert s.refusals(cloud) == []


def exported(rig, like):
    """The only live resource of a kind, as a manifest that adopts it."""
    managed = Managed(rig.add(like).body)
    reader = Reader(rig.providers.cache("default", "aws", managed.place), time.monotonic())
    [found] = managed.entry.kind.export(reader, None)
    annotations = {"crossplane.io/external-name": found.external_name}
    return manifest(like["kind"], found.name, found.for_provider, annotations=annotations)


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("seed", [1, 2, 3, None])
def test_an_exported_cluster_needs_no_step(seed, rig, cloud):
    settings = (
        random_settings(seed, s.make_configuration(cloud, revisions=2))
        if seed
        else {s.TYPE: "express.m7g.large"}
    )
    rig.create(spec(settings | {s.STATEMENTS: [s.GRANT]}))
    mark, copy = cloud.mark(), exported(rig, spec())
    assert copy["spec"]["forProvider"]["clusterPolicy"]["statements"][0]["principal"] == s.GRANT["principal"]
    assert rig.create(copy).plan() == []
    assert s.sent(cloud, mark) == []


def test_an_exported_configuration_needs_no_step(rig, cloud):
    cloud.aws("kafka").create_configuration(
        Name="tuning",
        Description="Ours",
        KafkaVersions=["3.6.0"],
        ServerProperties=b"# Why\r\nnum.partitions : 3\r\n",
    )
    obj = rig.create(exported(rig, configuration()))
    assert (obj.plan(), obj.status["atProvider"]["revision"]) == ([], 1)


@pytest.mark.parametrize(("manager", "kept"), [("AWS", False), ("CUSTOMER", True)])
def test_an_export_names_the_key_only_if_it_is_the_users_own(manager, kept, rig, cloud, monkeypatch):
    # The sandbox has no KMS.
    monkeypatch.setattr(
        "clusterwright.kinds.msk_cluster.kind.describe_key", lambda *_: {"KeyManager": manager}
    )
    cloud.msk.create("orders")
    assert ("encryptionInfo" in exported(rig, spec())["spec"]["forProvider"]) is kept
