"""Edits of a live cluster: their order, their failures, and what removing a field does."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import refusals, sent, spec, stored, stored_policy

MISSING = "arn:aws:kafka:us-east-1:123456789012:configuration/gone/11111111-2222-3333-4444-555555555555-1"


@pytest.mark.usefixtures("both_ways")
def test_many_edits_go_in_a_safe_order_and_back(rig, cloud):
    obj, mark = rig.create(spec({s.TYPE: "kafka.t3.small", s.VERSION: "3.5.1", s.VOLUME: 100})), cloud.mark()
    lasting = {s.VERSION: "3.8.x", s.ARN: s.make_configuration(cloud), "storageMode": "TIERED", s.SCRAM: True}
    large = {s.TYPE: "kafka.m5.4xlarge", s.VOLUME: 200, s.COUNT: 9, s.ANONYMOUS: False, s.JMX: True}
    opened = {s.PUBLIC: s.OPEN, f"{s.VPC}.sasl.scram.enabled": True, s.STATEMENTS: [s.GRANT]}
    obj.edit(spec(lasting | large | opened)).converge()
    assert sent(cloud, mark) == [
        *("UpdateBrokerStorage", "UpdateBrokerCount", "UpdateBrokerType", "UpdateClusterKafkaVersion"),
        *("UpdateStorage", "UpdateSecurity", "UpdateMonitoring", "UpdateConnectivity", "UpdateConnectivity"),
        "PutClusterPolicy",
    ]
    mark = cloud.mark()
    obj.edit(spec(lasting | {s.ANONYMOUS: True})).converge()
    assert sent(cloud, mark) == [
        *("UpdateConnectivity", "UpdateConnectivity", "UpdateSecurity", "UpdateMonitoring"),
        *("UpdateBrokerCount", "UpdateBrokerCount", "UpdateBrokerType", "DeleteClusterPolicy"),
    ]
    assert refusals(cloud) == []


SHRINKING = {
    "brokers leave before the rest become T3": ({s.COUNT: 6}, {s.COUNT: 3, s.TYPE: "kafka.t3.small"}),
    "throughput goes before a family that lacks it": (
        {s.TYPE: "kafka.m7g.2xlarge", s.THROUGHPUT: 300},
        {s.TYPE: "kafka.m5.2xlarge"},
    ),
}


@pytest.mark.parametrize(("before", "after"), SHRINKING.values(), ids=SHRINKING)
def test_shrinking_meets_no_refusal(before, after, rig, cloud):
    rig.create(spec(before)).edit(spec(after)).converge()
    assert {path: stored(cloud, path) for path in after} == after
    assert refusals(cloud) == []


@pytest.mark.usefixtures("both_ways")
def test_an_operation_that_fails_later_is_shown_and_holds_up_nothing_else(rig, cloud):
    obj = rig.create(spec())
    cloud.msk.fail_next("UpdateBrokerType", message="No capacity in this zone.", times=100)
    obj.edit(spec({s.TYPE: "kafka.m5.xlarge", s.JMX: True})).until(lambda: stored(cloud, s.JMX)).settle()
    assert s.TYPE in obj.message
    assert "No capacity in this zone." in obj.message
    assert obj.holds("Ready")
    obj.edit(spec({s.JMX: True})).converge()


def test_access_stays_closed_while_its_guard_fails_and_the_policy_goes_on(rig, cloud):
    obj = rig.create(spec({s.IAM: True}))
    cloud.msk.fail_next("UpdateClusterConfiguration", times=100)
    obj.edit(
        spec({s.IAM: True, s.ARN: s.make_configuration(cloud), s.PUBLIC: s.OPEN, s.STATEMENTS: [s.GRANT]})
    )
    obj.until(lambda: stored_policy(cloud))
    assert "UpdateConnectivity" not in sent(cloud)


@pytest.mark.usefixtures("both_ways")
def test_the_storage_cooldown_is_waited_out_and_holds_up_nothing_else(rig, cloud):
    cloud.set_durations({"msk.storage_cooldown": 1e6})
    obj = rig.create(spec({s.VOLUME: 100})).edit(spec({s.VOLUME: 200})).converge()
    obj.edit(spec({s.VOLUME: 300, s.COUNT: 6, s.JMX: True}))
    obj.until(lambda: stored(cloud, s.JMX) and "optimizing" in obj.message)
    assert (stored(cloud, s.COUNT), obj.holds("Stalled")) == (6, False)
    cloud.set_durations({"msk.storage_cooldown": 0})
    obj.converge()
    assert stored(cloud, s.VOLUME) == 300


def test_the_volume_size_is_a_minimum(rig, cloud):
    obj, mark = rig.create(spec({s.VOLUME: 100})), cloud.mark()
    cloud.msk.change("orders", BrokerNodeGroupInfo={"StorageInfo": {"EbsStorageInfo": {"VolumeSize": 150}}})
    obj.converge().edit(spec({s.VOLUME: 120})).converge().edit(spec()).converge()
    assert sent(cloud, mark) == []


DENIAL = s.GRANT | {"effect": "Deny"}
FROM_VPC = [{"operatorKey": "StringEquals", "conditions": [{"key": "aws:SourceVpc", "stringValue": "vpc-1"}]}]
REFUSED = {
    "a small growth": ({s.VOLUME: 100}, {s.VOLUME: 105}, "110"),
    "a downgrade": ({}, {s.VERSION: "3.5.1"}, "3.8.x"),
    "an uneven count": ({}, {s.COUNT: 4}, s.COUNT),
    "Standard to Express": ({}, {s.TYPE: "express.m7g.large"}, s.TYPE),
    "tiering off": ({"storageMode": "TIERED"}, {"storageMode": "LOCAL"}, "storageMode"),
    "tiering dropped": ({"storageMode": "TIERED"}, {}, "storageMode"),
    "a scheme dropped": ({s.IAM: True}, {"clientAuthentication": {}}, s.IAM),
    "authorities dropped": ({s.TLS: True, s.AUTHORITIES: [s.AUTHORITY]}, {s.TLS: True}, s.AUTHORITIES),
    "TLS dropped": ({s.CLIENT_BROKER: "TLS"}, {}, s.CLIENT_BROKER),
    "a Deny dropped": ({s.STATEMENTS: [DENIAL]}, {}, "Deny"),
    "a Deny's statements pruned": ({s.STATEMENTS: [DENIAL]}, {"clusterPolicy.version": "2012-10-17"}, "Deny"),
    "a condition dropped": (
        {s.STATEMENTS: [s.GRANT | {"condition": FROM_VPC}]},
        {s.STATEMENTS: [s.GRANT]},
        "statements[0].condition",
    ),
}


@pytest.mark.parametrize(("before", "after", "named"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause_lasts_and_ends_when_the_edit_is_taken_back(
    before, after, named, rig, cloud
):
    obj, mark = rig.create(spec(before)), cloud.mark()
    assert named in obj.edit(spec(after)).stall()
    obj.restart().run()
    assert named in obj.message
    obj.edit(spec(before)).converge()
    assert sent(cloud, mark) == []


BUCKET = {f"{s.LOGS}.s3.bucket": "logs"}
UNDONE = {
    "monitoring": ({s.MONITORING: "PER_BROKER"}, {}, s.MONITORING, "DEFAULT"),
    "logs": (BUCKET, {}, f"{s.LOGS}.s3.enabled", False),
    "a prefix": (BUCKET | {f"{s.LOGS}.s3.prefix": "a/"}, BUCKET, f"{s.LOGS}.s3.prefix", None),
    "public access": ({s.IAM: True, s.PUBLIC: s.OPEN}, {s.IAM: True}, s.PUBLIC, "DISABLED"),
    "anonymous access": ({s.IAM: True, s.ANONYMOUS: True}, {s.IAM: True}, s.ANONYMOUS, False),
    "plaintext": ({s.CLIENT_BROKER: "TLS_PLAINTEXT"}, {}, s.CLIENT_BROKER, "TLS"),
    "a scheme, written out": ({s.IAM: True}, {s.IAM: False, s.ANONYMOUS: True}, s.IAM, False),
}


@pytest.mark.parametrize(("before", "after", "path", "value"), UNDONE.values(), ids=UNDONE)
def test_removed_means_undone(before, after, path, value, rig, cloud):
    obj = rig.create(spec(before)).edit(spec(after)).converge()
    assert stored(cloud, path) == value
    assert obj.converge().plan() == []


def test_what_was_never_set_is_left_alone(rig, cloud):
    obj = rig.create(spec())
    cloud.msk.change("orders", EnhancedMonitoring="PER_BROKER")
    obj.edit(spec({s.JMX: True})).converge()
    assert stored(cloud, s.MONITORING) == "PER_BROKER"


def test_a_missing_configuration_is_named_and_holds_up_nothing_else(rig, cloud):
    assert "does not exist" in rig.add(spec({s.ARN: MISSING}, "other")).stall()
    obj = rig.create(spec()).edit(spec({s.ARN: MISSING, s.JMX: True})).settle()
    assert s.ARN in obj.message
    assert sent(cloud) == ["CreateCluster", "UpdateMonitoring"]


def test_denied_look_ups_hold_up_nothing_else(rig, cloud):
    following = {s.ARN: s.make_configuration(cloud)}
    obj = rig.create(spec(following))
    for operation in ("DescribeConfiguration", "GetCompatibleKafkaVersions"):
        cloud.fault(operation=operation, error="denied")
    assert s.ARN in obj.edit(spec(following | {s.VERSION: "3.8.x"})).settle().message
    assert stored(cloud, s.VERSION) == "3.8.x"


def test_a_key_alias_needs_kms_only_once_status_is_lost_and_then_holds_up_nothing_else(rig, cloud):
    obj = rig.create(spec({s.KEY: "alias/orders"}))
    assert cloud.calls(service="kms") == []
    obj.wipe_status().edit(spec({s.KEY: "alias/orders", s.JMX: True})).settle()
    assert stored(cloud, s.JMX)
    assert stored(cloud, s.KEY) in obj.message
    obj.edit(spec({s.KEY: stored(cloud, s.KEY), s.JMX: True})).converge()


@pytest.mark.usefixtures("both_ways")
def test_another_encryption_key_is_reported_and_other_fields_go_on(rig, cloud):
    obj, mark = rig.create(spec()), cloud.mark()
    assert s.KEY in obj.edit(spec({s.KEY: s.KEY_ARN, s.JMX: True})).settle().message
    assert sent(cloud, mark) == ["UpdateMonitoring"]


@pytest.mark.usefixtures("both_ways")
def test_exporters_revisions_and_tags_are_applied_and_removed(rig, cloud):
    base = {s.ARN: s.make_configuration(cloud, revisions=2), s.REVISION: 1}
    obj = rig.create(spec(base | {"tags": {"team": "shop", "stage": "test"}}))
    cloud.msk.change("orders", Tags={"billing": "theirs"})
    obj.edit(spec(base | {s.JMX: True, s.NODE: True, s.REVISION: 2, "tags": {"team": "web"}})).converge()
    assert [stored(cloud, path) for path in (s.JMX, s.NODE, s.REVISION)] == [True, True, 2]
    tags = {key: value for key, value in stored(cloud, "tags").items() if "clusterwright" not in key}
    assert tags == {"team": "web", "billing": "theirs"}


@pytest.mark.usefixtures("both_ways")
def test_throughput_is_switched_off_with_an_explicit_false(rig, cloud):
    large = {s.TYPE: "kafka.m5.4xlarge"}
    rig.create(spec(large | {s.THROUGHPUT: 300})).edit(spec(large)).converge()
    assert cloud.writes()[-1].params["ProvisionedThroughput"] == {"Enabled": False}
    assert not stored(cloud, s.THROUGHPUT_ON)


@pytest.mark.usefixtures("both_ways")
def test_a_public_cluster_is_created_private_and_opened_in_separate_calls(rig, cloud):
    rig.create(spec({s.IAM: True, s.PUBLIC: s.OPEN, f"{s.VPC}.sasl.iam.enabled": True}))
    assert sent(cloud) == ["CreateCluster", "UpdateConnectivity", "UpdateConnectivity"]
    assert stored(cloud, s.PUBLIC) == s.OPEN


@pytest.mark.usefixtures("both_ways")
def test_an_unmet_precondition_of_public_access_is_named(rig):
    message = rig.add(spec({s.SCRAM: True, s.PUBLIC: s.OPEN})).stall()
    assert s.PUBLIC in message
    assert "allow.everyone.if.no.acl.found" in message


@pytest.mark.usefixtures("both_ways")
def test_a_partition_limit_is_shown_at_once_and_more_brokers_go_first(rig, cloud):
    obj = rig.create(spec())
    cloud.msk.set_partitions("orders", 6000)
    obj.edit(spec({s.VERSION: "3.8.x"})).run()
    assert obj.holds("Stalled")
    assert "partitions per broker" in obj.message
    mark = cloud.mark()
    obj.edit(spec({s.VERSION: "3.8.x", s.COUNT: 6})).converge()
    assert sent(cloud, mark) == ["UpdateBrokerCount", "UpdateClusterKafkaVersion"]
