"""Protection, the annotations, drift, and what conditions say."""

import pytest

from clusterwright_sandbox.kubernetes.api import KubeError
from e2e.pattern.world import FINALIZER, NEVER_POLLED
from tests.support import condition, eventually
from tests.support.msk import cluster
from tests.support.objects import (
    annotate,
    current,
    delete,
    delete_as_it_is,
    edited,
    events,
    holds,
    message,
    patch,
    wait_for,
    wait_gone,
    wait_synced,
)

MONITORED = {"enhancedMonitoring": "PER_BROKER"}
PAUSED = "crossplane.io/paused"


def monitoring(world, name):
    return world.msk.stored(name)["EnhancedMonitoring"]


def test_a_meaningless_policy_set_is_refused_at_apply(world):
    with pytest.raises(KubeError, match="needs Observe"):
        world.kube.apply(cluster("blind", managementPolicies=["Create"]))


def test_protection_refuses_deletion_at_admission_until_it_is_lifted(world):
    obj = world.create(cluster("guarded"))
    with pytest.raises(KubeError, match="deletionProtection is true"):
        delete_as_it_is(world.kube, obj)
    patch(world.kube, obj, {"spec": {"deletionProtection": False}})
    world.remove(obj)
    assert world.clusters("guarded") == []


def test_protection_holds_in_the_controller_for_a_deletion_that_got_past_admission(world):
    obj = world.create(cluster("slipped"))
    annotate(world.kube, obj, {PAUSED: "true"})
    delete(world.kube, obj)
    patch(
        world.kube, obj, {"spec": {"deletionProtection": True}, "metadata": {"annotations": {PAUSED: None}}}
    )
    assert "deletionProtection is true" in world.stalls(obj, "DeletionBlocked")
    assert world.writes("slipped") == ["CreateCluster"]
    patch(world.kube, obj, {"spec": {"deletionProtection": False}})
    wait_gone(world.kube, obj)
    assert world.clusters("slipped") == []


def test_a_paused_object_is_neither_updated_nor_deleted_until_it_is_resumed(world):
    manifest = cluster("paused")
    obj = world.create(manifest)
    annotate(world.kube, obj, {PAUSED: "true"})
    world.kube.apply(edited(manifest, MONITORED))
    assert condition(world.says(obj, PAUSED), "Synced")["reason"] == "ReconcilePaused"
    delete(world.kube, obj)
    assert holds(world.says(obj, "deletion waits"), "Ready")
    assert world.writes("paused") == ["CreateCluster"]
    annotate(world.kube, obj, {PAUSED: "false"})
    wait_gone(world.kube, obj)
    assert world.writes("paused") == ["CreateCluster", "DeleteCluster"]


def test_drift_waits_for_the_poll_interval_or_for_a_request(world):
    slow = world.create(cluster("slow", MONITORED, annotations=NEVER_POLLED))
    world.create(cluster("brisk", MONITORED))
    world.msk.change("slow", EnhancedMonitoring="DEFAULT")
    world.msk.change("brisk", EnhancedMonitoring="DEFAULT")
    eventually(lambda: monitoring(world, "brisk") == "PER_BROKER")
    assert monitoring(world, "slow") == "DEFAULT"
    world.reconcile(slow)
    eventually(lambda: monitoring(world, "slow") == "PER_BROKER")
    eventually(lambda: world.warnings(slow) == ["DriftRepaired"])


def test_a_field_that_was_never_set_and_other_peoples_tags_are_left_alone(world):
    manifest = cluster("shared", {"tags": {"team": "shop", "tier": "gold"}})
    obj = world.create(manifest)
    world.msk.change("shared", EnhancedMonitoring="PER_BROKER", Tags={"cost-centre": "7"})
    world.create(edited(manifest, {"tags": {"tier": None}}))
    world.reconcile(obj)
    live = world.msk.stored("shared")
    assert live["EnhancedMonitoring"] == "PER_BROKER"
    assert {"team", "tier", "cost-centre"} & live["Tags"].keys() == {"team", "cost-centre"}


def test_a_vanished_unprotected_cluster_is_created_again_with_a_warning(world):
    before = world.create(cluster("phoenix", deletionProtection=False))
    world.msk.vanish("phoenix")
    arn = before["status"]["externalName"]
    wait_for(world.kube, before, lambda found: found["status"].get("externalName") not in (None, arn))
    wait_synced(world.kube, before)
    assert len(world.clusters("phoenix")) == 1
    eventually(lambda: world.warnings(before) == ["ExternalResourceVanished"])


def test_a_vanished_cluster_stays_gone_without_the_create_policy(world):
    obj = world.create(cluster("mortal"))
    patch(world.kube, obj, {"spec": {"managementPolicies": ["Observe", "Update", "Delete"]}})
    wait_synced(world.kube, obj)
    world.msk.vanish("mortal")
    world.stalls(obj, "NotFound")
    assert world.writes("mortal") == ["CreateCluster"]


@pytest.mark.parametrize("replaced", [False, True], ids=["kept", "replaced"])
def test_a_vanished_protected_cluster_stalls_until_a_reconcile_is_requested(world, replaced):
    name = f"precious-{replaced}".lower()
    manifest = cluster(name)
    obj = world.create(manifest)
    annotate(world.kube, obj, {PAUSED: "true"})
    world.says(obj, "paused")
    world.msk.vanish(name)
    world.replace(manifest) if replaced else annotate(world.kube, obj, {PAUSED: None})
    assert "reconcile-requested-at" in world.stalls(obj, "Vanished")
    stalled = current(world.kube, obj)
    assert not holds(stalled, "Ready")
    assert "state" not in stalled["status"]["atProvider"]
    assert world.clusters(name) == []
    world.reconcile(obj)
    wait_synced(world.kube, obj)
    assert len(world.clusters(name)) == 1


def test_the_finalizer_is_saved_before_the_first_cloud_write(world):
    with world.cloud.fault("hang-before", operation="CreateCluster", resource="careful") as fault:
        obj = world.kube.apply(cluster("careful"))
        fault.wait_until_hanging()
        assert FINALIZER in current(world.kube, obj)["metadata"]["finalizers"]


def test_an_immutable_edit_that_admission_cannot_see_is_refused_and_replaces_nothing(world):
    arn = world.msk.create("fixed")
    changes = {"encryptionInfo": {"encryptionInTransit": {"inCluster": False}}} | MONITORED
    obj = world.kube.apply(cluster("fixed", changes, annotations={"crossplane.io/external-name": arn}))
    assert "inCluster: it cannot be changed" in world.stalls(obj, "Refused")
    eventually(lambda: monitoring(world, "fixed") == "PER_BROKER")
    assert world.writes("fixed") == ["TagResource", "UpdateMonitoring"]
    # The live value is always accepted, and from then on no other.
    corrected = {"spec": {"forProvider": {"encryptionInfo": {"encryptionInTransit": {"inCluster": True}}}}}
    wait_synced(world.kube, patch(world.kube, obj, corrected))
    with pytest.raises(KubeError, match="inCluster"):
        patch(world.kube, obj, {"spec": {"forProvider": changes}})


def test_a_denied_read_is_never_taken_for_a_deleted_cluster(world):
    obj = world.create(cluster("hidden", {"region": "eu-west-1"}))
    with world.cloud.fault(service="kafka", region="eu-west-1", error="denied"):
        world.stalls(obj, "AccessDenied")
        delete(world.kube, obj)
        held = wait_for(world.kube, obj, lambda found: holds(found, "Stalled"))
        assert condition(held, "Stalled")["reason"] == "AccessDenied"
    annotate(world.kube, obj, {"crossplane.io/reconcile-requested-at": "now"})
    wait_gone(world.kube, obj)
    assert world.writes("hidden") == ["CreateCluster", "DeleteCluster"]


def test_a_cluster_that_lists_leave_out_is_neither_created_again_nor_leaked(world):
    obj = world.create(cluster("unlisted"))
    world.msk.hide_from_lists("unlisted")
    assert holds(world.reconcile(obj), "Synced")
    world.remove(obj)
    assert world.writes("unlisted") == ["CreateCluster", "DeleteCluster"]


@pytest.mark.parametrize("error", ["throttle", "unavailable", "denied"])
def test_a_failure_keeps_one_text_and_one_event_across_retries(world, error):
    manifest = cluster(f"failing-{error}")
    obj = world.create(manifest)
    with world.cloud.fault(operation="UpdateMonitoring", resource=f"failing-{error}", error=error) as fault:
        world.kube.apply(edited(manifest, MONITORED))
        first = world.says(obj, "enhancedMonitoring: update_monitoring failed")
        fault.wait_for_hits(fault.hits + 2)
        assert current(world.kube, obj)["metadata"]["resourceVersion"] == first["metadata"]["resourceVersion"]
        assert holds(first, "Ready")
        assert holds(first, "Stalled") == (error == "denied")
        assert [event["message"] for event in events(world.kube, obj)[1:]] == [message(first)]
    world.reconcile(obj)
    wait_synced(world.kube, obj)
