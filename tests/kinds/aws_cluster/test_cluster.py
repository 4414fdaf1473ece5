"""A cluster's operations, health and deletion."""

import pytest

from clusterwright.controller.reconciler import TOLERATED_FAILURES
from tests.kinds.aws_cluster.support import NAME
from tests.support.google import cluster, existing, put

KEY = "arn:aws:kms:us-east-1:123456789012:key/"


def test_a_full_quota_stalls_until_there_is_room(rig, cloud):
    rig.create(cluster())
    cloud.set_quotas({"google.awsClusters": 1})
    obj = rig.add(cluster(name="another"))
    assert "Quota exceeded" in obj.stall()
    cloud.set_quotas({"google.awsClusters": 2})
    obj.until(lambda: obj.holds("Synced"))


def test_a_full_quota_without_a_reason_is_shown_and_tried_again(rig, cloud):
    rig.create(cluster())
    cloud.set_switches({"google.bare_quota_errors": True})
    cloud.set_quotas({"google.awsClusters": 1})
    obj = rig.add(cluster(name="another"))
    obj.until(lambda: "Quota exceeded" in obj.message)
    assert obj.holds("Reconciling")
    cloud.set_quotas({"google.awsClusters": 2})
    obj.until(lambda: obj.holds("Synced"))


def test_an_operation_that_ran_out_of_something_stalls_and_is_not_repeated_at_once(rig, cloud):
    cloud.post("/google/failures", verb="create", status="RESOURCE_EXHAUSTED", message="No addresses left")
    assert "No addresses left" in rig.add(cluster()).stall()
    assert len(cloud.writes(operation="CreateAwsCluster")) == 1


def test_a_restart_resumes_the_operation_and_reports_its_failure(rig, cloud):
    obj, mark = rig.create(cluster()), cloud.mark()
    cloud.set_durations({"gkemulticloud.update": 100_000})
    cloud.post("/google/failures", verb="update", message="Replica 2 failed its health check")
    obj.edit(cluster({"controlPlane": {"instanceType": "m5.xlarge"}})).run()
    obj.restart().run()
    assert obj.holds("Ready")
    assert "Replica 2" in obj.outcome.health_message

    cloud.set_durations({"gkemulticloud.update": 0})
    assert "Replica 2" in obj.stall()
    assert not obj.holds("Ready")
    assert obj.status["atProvider"]["errors"] == [{"message": "Replica 2 failed its health check"}]
    assert len(cloud.writes(mark)) == 1


def test_a_broken_cluster_is_never_replaced_and_is_forced_out_only_on_request(rig, cloud):
    cloud.set_switches({"google.broken_needs_ignore_errors": True})
    cloud.post("/google/failures", verb="create", message="Cannot assume the role", takes_effect=True)
    obj = rig.add(cluster())
    assert "Cannot assume the role" in obj.stall()
    obj.begin_deletion().until(lambda: "ignoreErrorsOnDelete" in obj.message)
    assert existing(cloud, "awsClusters")
    obj.edit(cluster({"ignoreErrorsOnDelete": True})).delete()
    assert [call.params.get("ignoreErrors") for call in cloud.writes()] == [None, None, "true"]
    assert cloud.inventory() == {}


def test_node_pools_that_block_a_deletion_are_named(rig, cloud, either_way):
    obj = rig.create(cluster())
    pool = {
        "version": "1.32.4-gke.200",
        "subnetId": "subnet-0000000a",
        "autoscaling": {"minNodeCount": 1, "maxNodeCount": 2},
        "maxPodsConstraint": {"maxPodsPerNode": 110},
        "config": {"iamInstanceProfile": "nodes", "configEncryption": {"kmsKeyArn": f"{KEY}1"}},
    }
    pools = [f"{NAME}/awsNodePools/{name}" for name in ("web", "batch")]
    for name in pools:
        put(cloud, name, **pool, createTime="2026-01-01T00:00:00Z")
    assert "batch, web" in obj.begin_deletion().stall()
    for name in pools:
        cloud.delete("/google/resource", name=name)
    obj.delete()
    assert cloud.inventory() == {}


@pytest.mark.parametrize("trouble", ["disabled", "wrong host", "retired"])
def test_an_api_that_is_gone_never_reads_as_a_deleted_cluster(rig, cloud, trouble):
    obj, mark = rig.create(cluster()), cloud.mark()
    if trouble == "retired":
        cloud.fault(service="gkemulticloud", status=404, code="NOT_FOUND", message="Not found")
    else:
        setting = "disabled_services" if trouble == "disabled" else "misrouted_services"
        cloud.post("/google/project", **{setting: ["gkemulticloud"]})
    for _ in range(1 + TOLERATED_FAILURES):
        obj.run()
    assert not obj.holds("Synced")
    assert obj.status["externalName"] == NAME
    assert not obj.begin_deletion().run().released
    assert cloud.writes(mark) == []


def test_clusters_at_rest_share_one_list_call(rig, cloud):
    objects = [rig.add(cluster(name=f"shop-{index}")) for index in range(3)]
    for obj in objects:
        obj.converge()
    mark = cloud.mark()
    objects[0].run()
    for obj in objects[1:]:
        obj.polled_at = objects[0].polled_at
        obj.run(poll=False)
    assert [call.operation for call in cloud.calls(mark)] == ["ListAwsClusters"]
