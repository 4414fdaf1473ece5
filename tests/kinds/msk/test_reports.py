"""Faults that users have reported against other MSK tools."""

import json

import pytest

from tests.kinds.msk import specs as s
from tests.kinds.msk.specs import refusals, sent, spec, stored, stored_policy

pytestmark = pytest.mark.usefixtures("both_ways")


def adopting(settings=None):
    return spec(settings, annotations={"crossplane.io/external-name": "orders"})


def test_a_taken_name_gives_the_arn_and_a_plain_name_adopts_it(rig, cloud):
    cloud.msk.create("orders-2")
    arn = cloud.msk.create("orders")
    obj = rig.add(spec())
    assert arn in obj.stall()
    assert obj.edit(adopting()).converge().status["externalName"] == arn
    assert [call.operation for call in cloud.calls() if call.status == 403] == []


def test_a_lost_create_reply_is_resumed(rig, cloud):
    cloud.fault("drop", operation="CreateCluster", times=1)
    rig.create(spec())
    assert len(cloud.msk.clusters()) == 1


def test_a_policy_that_already_exists_is_replaced_and_edited_again(rig, cloud):
    obj = rig.create(spec())
    theirs = {"Statement": {"Effect": "Allow", "Principal": "*", "Action": "kafka:*", "Resource": "*"}}
    cloud.aws("kafka").put_cluster_policy(ClusterArn=obj.status["externalName"], Policy=json.dumps(theirs))
    for statements in (
        [s.GRANT],
        [s.GRANT, s.GRANT | {"principal": {"service": ["firehose.amazonaws.com"]}}],
    ):
        obj.edit(spec({s.STATEMENTS: statements})).converge()
        assert len(stored_policy(cloud)["Statement"]) == len(statements)
    assert refusals(cloud) == []


def test_another_encryption_key_is_reported_and_other_fields_go_on(rig, cloud):
    obj, mark = rig.create(spec()), cloud.mark()
    assert s.KEY in obj.edit(spec({s.KEY: s.KEY_ARN, s.JMX: True})).settle().message
    assert sent(cloud, mark) == ["UpdateMonitoring"]


def test_exporters_revisions_and_tags_are_applied_and_removed(rig, cloud):
    base = {s.ARN: s.make_configuration(cloud, revisions=2), s.REVISION: 1}
    obj = rig.create(spec(base | {"tags": {"team": "shop", "stage": "test"}}))
    cloud.msk.change("orders", Tags={"billing": "theirs"})
    obj.edit(spec(base | {s.JMX: True, s.NODE: True, s.REVISION: 2, "tags": {"team": "web"}})).converge()
    assert [stored(cloud, path) for path in (s.JMX, s.NODE, s.REVISION)] == [True, True, 2]
    tags = {key: value for key, value in stored(cloud, "tags").items() if "clusterwright" not in key}
    assert tags == {"team": "web", "billing": "theirs"}


OFF = {
    "authentication": (
        {s.IAM: False, s.SCRAM: False, s.AUTHORITIES: [], s.ANONYMOUS: True},
        {"ClientAuthentication": {"Sasl": {"Iam": {"Enabled": False}}, "Tls": {"Enabled": False}}},
    ),
    "throughput": (
        {s.THROUGHPUT_ON: False},
        {
            "BrokerNodeGroupInfo": {
                "StorageInfo": {"EbsStorageInfo": {"ProvisionedThroughput": {"Enabled": False}}}
            }
        },
    ),
}


@pytest.mark.parametrize(("written", "reported"), OFF.values(), ids=OFF)
def test_off_and_absent_are_the_same_in_both_directions(written, reported, rig, cloud):
    obj, mark = rig.create(spec()), cloud.mark()
    obj.edit(spec(written)).converge()
    cloud.msk.change("orders", **reported)
    obj.converge().edit(spec()).converge()
    assert sent(cloud, mark) == []


def test_throughput_is_switched_off_with_an_explicit_false(rig, cloud):
    large = {s.TYPE: "kafka.m5.4xlarge"}
    rig.create(spec(large | {s.THROUGHPUT: 300})).edit(spec(large)).converge()
    assert cloud.writes()[-1].params["ProvisionedThroughput"] == {"Enabled": False}
    assert not stored(cloud, s.THROUGHPUT_ON)


def test_a_public_cluster_is_created_private_and_opened_in_separate_calls(rig, cloud):
    rig.create(spec({s.IAM: True, s.PUBLIC: s.OPEN, f"{s.VPC}.sasl.iam.enabled": True}))
    assert sent(cloud) == ["CreateCluster", "UpdateConnectivity", "UpdateConnectivity"]
    assert stored(cloud, s.PUBLIC) == s.OPEN


def test_an_unmet_precondition_of_public_access_is_named(rig):
    message = rig.add(spec({s.SCRAM: True, s.PUBLIC: s.OPEN})).stall()
    assert s.PUBLIC in message
    assert "allow.everyone.if.no.acl.found" in message


def test_a_failed_cluster_is_shown_never_recreated_and_can_be_deleted(rig, cloud):
    cloud.msk.fail_next("CreateCluster")
    obj = rig.add(spec({s.STATEMENTS: [s.GRANT]}))
    assert "FAILED" in obj.stall()
    assert not obj.holds("Ready")
    obj.run()
    obj.delete()
    assert sent(cloud) == ["CreateCluster", "DeleteCluster"]
    assert cloud.calls(operation="GetBootstrapBrokers") == []


def test_a_partition_limit_is_shown_at_once_and_more_brokers_go_first(rig, cloud):
    obj = rig.create(spec())
    cloud.msk.set_partitions("orders", 6000)
    obj.edit(spec({s.VERSION: "3.8.x"})).run()
    assert obj.holds("Stalled")
    assert "partitions per broker" in obj.message
    mark = cloud.mark()
    obj.edit(spec({s.VERSION: "3.8.x", s.COUNT: 6})).converge()
    assert sent(cloud, mark) == ["UpdateBrokerCount", "UpdateClusterKafkaVersion"]


def test_express_brokers_get_no_invented_block_and_written_storage_is_explained(rig, cloud):
    express = {s.TYPE: "express.m7g.large"}
    obj = rig.create(spec(express))
    [create] = cloud.writes()
    assert "LoggingInfo" not in create.params
    assert "StorageInfo" not in create.params["BrokerNodeGroupInfo"]
    obj.edit(spec({s.TYPE: "express.m7g.xlarge", s.JMX: True})).converge()
    assert "storageInfo" in obj.edit(spec({s.TYPE: "express.m7g.xlarge", s.JMX: True, s.VOLUME: 9})).stall()
    assert "storageInfo" in rig.add(spec(express | {s.VOLUME: 100}, "other")).stall()
    assert refusals(cloud) == []
