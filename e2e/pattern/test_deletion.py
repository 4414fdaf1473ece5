"""What refuses or holds a deletion, and what lets it through."""

import contextlib
import time

import pytest

from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.sandbox import install_crds
from e2e.pattern.world import FINALIZER, NEVER_POLLED, TAKE_OVER_FROM, marker, secret_ref
from tests.subjects import subjects
from tests.support import eventually, google
from tests.support.msk import cluster, configuration
from tests.support.objects import (
    annotate,
    current,
    delete,
    delete_as_it_is,
    holds,
    merged,
    patch,
    wait_for,
    wait_gone,
    wait_synced,
)

CRD = "mskclusters.clusterwright.io"
BINDING = "ValidatingAdmissionPolicyBinding", "deletion-protection.clusterwright.io"
CONFIRM = "clusterwright.io/confirm-deletion"
HELD_FOR = "clusterwright.io/deletion-held-for"
PAUSED = "crossplane.io/paused"
ORPHAN = {"spec": {"deletionPolicy": "Orphan"}}


def refusal(kube, obj):
    """Why the API server would not delete it, or None."""
    path = kube.path(f"{obj['kind']}.clusterwright.io", obj["metadata"]["name"])
    try:
        kube.request("DELETE", path, params={"dryRun": "All"})
    except KubeError as error:
        if error.status != 403:
            raise
        return str(error)
    return None


@contextlib.contextmanager
def no_admission(world, protected):
    world.kube.delete(*BINDING)
    try:
        eventually(lambda: not refusal(world.kube, protected))
        yield
    finally:
        install_crds(world.kube)


def goes_as_it_is(world, obj):
    delete_as_it_is(world.kube, obj)
    wait_gone(world.kube, obj)


def explained(world, obj):
    return world.sandbox.clusterwright("explain", obj["kind"], obj["metadata"]["name"]).stdout


# Protection.


@pytest.mark.parametrize(
    "envelope",
    [{"deletionPolicy": "Orphan"}, {"managementPolicies": ["Observe", "Create", "Update"]}],
    ids=["orphan", "no-delete"],
)
def test_a_protected_object_that_keeps_its_resource_goes(world, envelope, request):
    name = f"kept-{request.node.callspec.id}"
    goes_as_it_is(world, world.create(cluster(name, deletionProtection=True, **envelope)))
    assert world.writes(name) == ["CreateCluster"]


def test_an_empty_list_of_policies_is_a_pause_and_lifts_no_protection(world):
    obj = world.create(cluster("resting"))
    patch(world.kube, obj, {"spec": {"managementPolicies": []}})
    assert "deletionProtection" in refusal(world.kube, obj)


def test_a_protected_object_whose_creation_was_rejected_goes(world):
    with world.cloud.fault(operation="CreateCluster", resource="stillborn", error="denied"):
        obj = world.kube.apply(cluster("stillborn", annotations=NEVER_POLLED, deletionProtection=True))
        world.stalls(obj, "AccessDenied")
        assert FINALIZER in current(world.kube, obj)["metadata"]["finalizers"]
        goes_as_it_is(world, obj)


@pytest.mark.parametrize("how", ["vanished", "taken"])
def test_a_protected_object_that_has_lost_its_resource_goes(world, how):
    obj = world.create(cluster(how, deletionProtection=True))
    if how == "vanished":
        world.msk.vanish(how)
    else:
        world.msk.change(how, Tags=marker(how, "there").tags)
    world.stalls(obj, "Vanished" if how == "vanished" else "NotOwned")
    goes_as_it_is(world, obj)
    assert world.writes(how) == ["CreateCluster"]


def test_protection_returns_with_the_resource(world):
    obj = world.create(cluster("lent"))
    world.msk.change("lent", Tags=marker("lent", "there").tags)
    world.stalls(obj, "NotOwned")
    annotate(world.kube, obj, {TAKE_OVER_FROM: "there"})
    wait_synced(world.kube, obj)
    assert refusal(world.kube, obj)


def test_a_cluster_is_protected_while_its_create_call_is_in_flight(world):
    with world.cloud.fault("hang-after", operation="CreateCluster", resource="newborn") as fault:
        obj = world.kube.apply(cluster("newborn"))
        fault.wait_until_hanging()
        assert refusal(world.kube, obj)


def test_the_controller_asks_the_cloud_whatever_the_object_says(world):
    obj = world.create(cluster("amnesiac", **secret_ref("amnesiac")))
    world.operator.kill()
    patch(world.kube, obj, {"metadata": {"annotations": None}})
    patch(world.kube, obj, {"status": None}, "status")
    assert refusal(world.kube, obj)
    patch(world.kube, obj, {"status": {"ownsNothing": True}}, "status")
    delete_as_it_is(world.kube, obj)
    world.operator.start()
    held = world.stalls(obj, "DeletionBlocked")
    assert "to destroy the cloud resource and its data, set it to false" in held
    assert "Orphan" in held
    assert holds(current(world.kube, obj), "Ready")
    advice = explained(world, obj)
    assert advice.index('"Orphan"') < advice.index("To destroy") < advice.index('"deletionProtection":false')
    patch(world.kube, obj, ORPHAN)
    wait_gone(world.kube, obj)
    assert world.writes("amnesiac") == ["CreateCluster"]
    assert world.secret("amnesiac")


def test_the_default_holds_with_an_older_crd_and_then_without_the_policy(world):
    crd = world.kube.get("CustomResourceDefinition", CRD)
    spec = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    spec["properties"]["deletionProtection"].pop("default", None)
    world.kube.patch("CustomResourceDefinition", CRD, {"spec": crd["spec"]})
    obj = world.create(cluster("elder"))
    unset = {"spec": {"deletionProtection": None}}
    eventually(lambda: "deletionProtection" not in patch(world.kube, obj, unset)["spec"])
    with contextlib.ExitStack() as stack:
        stack.callback(install_crds, world.kube)
        assert refusal(world.kube, obj)
        with no_admission(world, obj):
            delete_as_it_is(world.kube, obj)
            world.stalls(obj, "DeletionBlocked")
    # The stored object reads as protected once the CRD is upgraded.
    eventually(lambda: current(world.kube, obj)["spec"].get("deletionProtection"))
    eventually(lambda: refusal(world.kube, obj))
    assert world.writes("elder") == ["CreateCluster"]


# Renames.


def rename(world, name, **envelope):
    """An unprotected cluster's object is pruned, and its successor is applied."""
    old = world.create(cluster(name, annotations=NEVER_POLLED, deletionProtection=False, **secret_ref(name)))
    new = world.kube.apply(cluster(f"{name}-next", {"clusterName": name}, **envelope))
    delete(world.kube, old)
    return old, new


def test_a_reverted_rename_never_resumes_and_has_a_way_back(world):
    old, new = rename(world, "reverted")
    secret = world.kube.get("Secret", "reverted")
    assert "Orphan" in world.stalls(old, "DeletionHeld")
    goes_as_it_is(world, new)
    world.says(old, "does not resume by itself")

    world.operator.kill()
    patch(world.kube, old, {"status": None}, "status")
    world.operator.start()
    world.stalls(old, "DeletionHeld")
    annotate(world.kube, old, {HELD_FOR: None, CONFIRM: "true"})
    assert holds(world.reconcile(old), "Stalled")
    assert HELD_FOR in current(world.kube, old)["metadata"]["annotations"]

    patch(world.kube, old, ORPHAN)
    wait_gone(world.kube, old)
    back = world.create(cluster("reverted", **secret_ref("reverted")))
    assert back["status"]["externalName"] == old["status"]["externalName"]
    assert world.writes("reverted") == ["CreateCluster"]
    assert world.kube.get("Secret", "reverted") == secret


def test_a_held_deletion_goes_on_with_the_go_ahead_that_explain_gives(world):
    old, new = rename(world, "doomed")
    world.says(old, "doomed-next names the same resource")
    goes_as_it_is(world, new)
    world.says(old, CONFIRM)
    warning, command = explained(world, old).splitlines()[-2:]
    assert "destroy" in warning
    world.sandbox.control_plane.kubectl(*command.split()[1:])
    wait_gone(world.kube, old)
    assert (world.clusters("doomed"), world.secret("doomed")) == ([], None)


def test_a_successor_that_only_observes_holds_the_deletion(world):
    old, new = rename(world, "observed", managementPolicies=["Observe"])
    assert "allow Update" in world.stalls(old, "DeletionHeld")
    assert world.writes("observed") == ["CreateCluster"]
    taking = {"annotations": {TAKE_OVER_FROM: str(marker("observed"))}}
    patch(world.kube, new, {"metadata": taking, "spec": {"managementPolicies": ["*"]}})
    wait_gone(world.kube, old)
    assert world.writes("observed") == ["CreateCluster", "TagResource"]


def test_a_rename_that_is_made_and_reverted_during_a_pause_holds_too(world):
    old = world.create(cluster("asleep", deletionProtection=False))
    annotate(world.kube, old, {PAUSED: "true"})
    delete(world.kube, old)
    world.says(old, "deletion waits")
    assert "resuming can destroy" in explained(world, old)
    new = world.kube.apply(cluster("asleep-next", {"clusterName": "asleep"}))
    wait_for(world.kube, old, lambda found: HELD_FOR in found["metadata"]["annotations"])
    goes_as_it_is(world, new)
    annotate(world.kube, old, {PAUSED: None})
    world.stalls(old, "DeletionHeld")


def test_an_unprotected_cluster_survives_a_prune_just_before_the_create(world):
    old = world.create(cluster("hasty", deletionProtection=False))
    world.operator.kill()
    usual, default_grace = world.operator, world.start("--consistency-window=30")
    try:
        world.reconcile(old)
        delete(world.kube, old)
        time.sleep(1)
        world.kube.apply(cluster("hasty-next", {"clusterName": "hasty"}))
        world.stalls(old, "DeletionHeld")
    finally:
        default_grace.kill()
        world.operator = usual.start()
    assert world.writes("hasty") == ["CreateCluster"]


def test_a_namesake_in_another_account_holds_nothing(world):
    world.add_account("abroad")
    world.create(cluster("twin-abroad", {"clusterName": "twin"}, providerConfigRef={"name": "abroad"}))
    world.remove(world.create(cluster("twin")))
    assert world.writes("twin") == ["CreateCluster", "CreateCluster", "DeleteCluster"]


# References.


@pytest.mark.parametrize("by", ["name", "selector"])
def test_a_deletion_waits_while_another_object_refers_to_it(world, by):
    name = f"shared-{by}"
    target = merged(configuration(name, annotations=NEVER_POLLED), {"metadata": {"labels": {"for": name}}})
    spare = world.create(configuration(f"spare-{by}"))
    reference = (
        {"arnRef": {"name": name}} if by == "name" else {"arnSelector": {"matchLabels": {"for": name}}}
    )
    world.create(target)
    user = world.create(cluster(f"user-{by}", {"configurationInfo": reference}))
    mark = world.cloud.mark()
    # The value stays pinned when the label has gone.
    patch(world.kube, target, {"metadata": {"labels": None}})
    delete(world.kube, target)
    assert f"MskCluster/user-{by};" in world.stalls(target, "InUse")
    assert world.cloud.writes(mark, operation="DeleteConfiguration") == []
    assert holds(current(world.kube, target), "Ready")

    moved = {"configurationInfo": {"arnRef": {"name": spare["metadata"]["name"]}}}
    world.kube.apply(cluster(user["metadata"]["name"], moved))
    wait_gone(world.kube, target)


def test_an_eks_cluster_keeps_its_network_for_kafka_and_deleting_both_ends(world):
    platform = world.create(
        merged(subjects()["eks_cluster_config"].manifest, {"spec": {"deletionProtection": False}})
    )
    brokers = {"clientSubnets": None, "clientSubnetRefs": [{"name": platform["metadata"]["name"]}]}
    kafka = world.create(cluster("tenant", {"brokerNodeGroupInfo": brokers, "numberOfBrokerNodes": 6}))
    mark = world.cloud.mark()
    delete(world.kube, platform)
    assert "MskCluster/tenant" in world.stalls(platform, "InUse")
    assert world.cloud.writes(mark) == []
    delete(world.kube, kafka)
    for obj in (kafka, platform):
        wait_gone(world.kube, obj)
    first = world.cloud.writes(mark)[0]
    assert (first.service, first.operation) == ("kafka", "DeleteCluster")


def test_a_fleet_feature_holds_its_config_cluster_which_can_still_be_orphaned(world):
    member = world.create(google.example("aws-cluster"))
    feature = world.create(google.example("hub-feature-ingress"))
    delete(world.kube, member)
    assert f"HubFeature/{feature['metadata']['name']}" in world.stalls(member, "InUse")
    patch(world.kube, member, ORPHAN)
    wait_gone(world.kube, member)
    assert world.cloud.writes(operation="DeleteAwsCluster") == []
    assert holds(world.reconcile(feature), "Synced")
