"""Connection Secrets."""

import pytest

from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.sandbox import NAMESPACE
from e2e.pattern.world import NEVER_POLLED, marker, secret_ref
from tests.support import eventually
from tests.support.msk import cluster, configuration
from tests.support.objects import current, holds, merged, patch, wait_synced


def publishing(name, **publication):
    return cluster(name, publishConnectionDetailsTo={"name": name, **publication}, annotations=NEVER_POLLED)


def test_both_kinds_of_secret_get_crossplanes_keys(world):
    metadata = {"labels": {"app": "shop"}, "annotations": {"note": "a b"}, "type": "Opaque"}
    world.create(merged(publishing("both", metadata=metadata), {"spec": secret_ref("both")}))
    details = world.secret("both")
    assert len(details["clusterEndpointTls"].split(",")) == 3
    assert details["zookeeperEndpointPlain"]
    assert world.kube.get("Secret", "both")["type"] == "connection.crossplane.io/v1alpha1"
    assert world.secret("both", NAMESPACE) == details
    published = world.kube.get("Secret", "both", NAMESPACE)
    assert published["type"] == "Opaque"
    for section in ("labels", "annotations"):
        assert metadata[section].items() <= published["metadata"][section].items()


def test_a_kind_without_details_gets_an_empty_secret_once(world):
    obj = world.create(configuration("bare", **secret_ref("bare")))
    before = world.kube.get("Secret", "bare")
    world.reconcile(obj)
    assert "data" not in before
    assert world.kube.get("Secret", "bare") == before


@pytest.mark.parametrize(
    ("publication", "named"),
    [
        ({"configRef": {"name": "vault"}}, "the only store is default"),
        ({"metadata": {"type": "kubernetes.io/service-account-token"}}, "service-account-token is refused"),
    ],
)
def test_other_stores_and_token_secrets_are_refused_by_name(world, publication, named):
    with pytest.raises(KubeError, match=named):
        world.kube.apply(publishing("refused", **publication))


def test_an_edited_or_deleted_secret_is_restored_without_waiting_for_a_poll(world):
    world.create(cluster("mended", annotations=NEVER_POLLED, **secret_ref("mended")))
    details = world.secret("mended")
    world.kube.patch("Secret", "mended", {"stringData": {"clusterEndpointTls": "evil:9094", "extra": "x"}})
    eventually(lambda: world.secret("mended") == details)
    world.kube.patch(
        "Secret", "mended", {"immutable": True, "stringData": {"clusterEndpointTls": "evil:9094"}}
    )
    eventually(lambda: world.secret("mended") == details)
    world.kube.delete("Secret", "mended")
    eventually(lambda: world.secret("mended") == details)


def test_a_secret_keeps_its_brokers_when_status_is_lost(world):
    obj = world.create(cluster("steady", {"numberOfBrokerNodes": 30}, **secret_ref("steady")))
    before = world.kube.get("Secret", "steady")
    world.reconcile(obj)  # After this, no cached reply stands in for a new one.
    patch(world.kube, obj, {"status": None}, "status")
    wait_synced(world.kube, obj)
    assert world.kube.get("Secret", "steady") == before


def test_a_secret_moves_with_its_reference_but_not_before_its_successor_exists(world):
    obj = world.create(cluster("moving", **secret_ref("first")))
    details = world.secret("first")
    world.kube.apply(cluster("moving", **secret_ref("second", "later")))
    world.says(obj, "waiting for namespace later")
    assert world.secret("first") == details
    world.kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "later"}})
    wait_synced(world.kube, obj)
    assert (world.secret("first"), world.secret("second", "later")) == (None, details)
    world.create(cluster("moving"))
    assert world.secret("second", "later") is None


@pytest.mark.parametrize(
    "policy",
    [
        {"deletionPolicy": "Orphan"},
        {"managementPolicies": ["Observe", "Create", "Update"]},
        {"managementPolicies": ["Observe"]},
    ],
    ids=["orphan", "no-delete", "observe"],
)
def test_a_secret_stays_with_its_resource_and_goes_with_it(world, policy, request):
    name = f"owner-{request.node.callspec.id}"
    world.msk.create(name, Tags=marker(name).tags)
    obj = world.create(cluster(name, **secret_ref(name), **policy))
    before = world.kube.get("Secret", name)
    world.remove(obj)
    assert world.kube.get("Secret", name) == before
    again = world.create(cluster(name, **secret_ref(name)))
    assert world.kube.get("Secret", name) == before
    world.remove(again)
    assert world.secret(name) is None


def test_dropped_metadata_is_removed_and_other_peoples_stays(world):
    world.create(publishing("labelled", metadata={"labels": {"a": "1", "b": "2"}}))
    world.kube.patch("Secret", "labelled", {"metadata": {"labels": {"theirs": "3"}}}, NAMESPACE)
    world.create(publishing("labelled", metadata={"labels": {"a": "1"}}))
    labels = world.kube.get("Secret", "labelled", NAMESPACE)["metadata"]["labels"]
    assert labels.keys() == {"a", "theirs", "clusterwright.io/owner"}


def test_the_type_can_change_and_an_impossible_one_loses_nothing(world):
    world.create(publishing("typed"))
    details = world.secret("typed", NAMESPACE)
    obj = world.kube.apply(publishing("typed", metadata={"type": "kubernetes.io/tls"}))
    assert "tls.crt" in world.stalls(obj, "Refused")
    assert world.secret("typed", NAMESPACE) == details
    world.create(publishing("typed", metadata={"type": "Opaque"}))
    assert world.kube.get("Secret", "typed", NAMESPACE)["type"] == "Opaque"
    assert world.secret("typed", NAMESPACE) == details


def test_someone_elses_secret_is_neither_overwritten_nor_deleted_and_holds_up_nothing_else(world):
    world.put_secret("precious", {"password": "hunter2"})
    obj = world.kube.apply(cluster("intruder", **secret_ref("precious")))
    assert "is not this object's" in world.stalls(obj, "Refused")
    assert holds(current(world.kube, obj), "Ready")
    world.remove(obj)
    assert world.secret("precious") == {"password": "hunter2"}


def test_a_secret_is_handed_over_with_the_command_that_explain_gives(world):
    world.put_secret("legacy", {"old": "value"})
    obj = world.kube.apply(cluster("heir", **secret_ref("legacy")))
    label = world.stalls(obj, "Refused").split()[-1]
    command = world.sandbox.clusterwright("explain", "MskCluster", "heir").stdout.splitlines()[-1].split()
    assert command[-1] == label
    world.sandbox.control_plane.kubectl(*command[1:])
    assert "remedies" not in wait_synced(world.kube, obj)["status"]
    assert "clusterEndpointTls" in world.secret("legacy")


def test_two_objects_do_not_fight_over_one_secret(world):
    world.create(cluster("holder", **secret_ref("single")))
    before = world.kube.get("Secret", "single")
    obj = world.kube.apply(cluster("latecomer", **secret_ref("single")))
    world.stalls(obj, "Refused")
    world.remove(obj)
    assert world.kube.get("Secret", "single") == before
