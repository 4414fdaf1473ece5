"""Status in the forms that version 0.1.0 stored in the middle of its work."""

import pytest

from clusterwright.engine.memory import Creation, Memory
from clusterwright.kinds.eks_cluster_config.kind import EksClusterConfig
from clusterwright.kinds.msk_cluster.kind import MskCluster
from tests.kinds.eks_cluster_config.nodes.support import cluster
from tests.subjects import subjects
from tests.support.objects import current, patch

OPERATION = {"id": "update-1", "step": "0123456789ab", "name": "update_cluster_version"}
SAFEGUARDS = {"nodeGroups[web].privateNetworking": True}


def opened(kube, name, kind, status):
    """Through the API server, which drops from status whatever today's CRD does not describe."""
    obj = kube.apply(subjects()[name].manifest)
    patch(kube, obj, {"status": status}, subresource="status")
    return Memory.from_status(kind.migrate(current(kube, obj)["status"]))


@pytest.mark.usefixtures("sandbox")
def test_an_eks_cluster_in_the_middle_of_an_upgrade_and_a_creation(kube):
    notes = {"clusterwright-desired-capacity": "2", "adoptedAt": "1.33", "adoptedWith": {"name": "abc"}}
    parts = {
        "cluster": {"id": "arn", "state": "UPDATING"},
        "upgrade": {"state": "UPDATING", "operation": OPERATION},
        "vpc": {"createdAt": 5, "newborn": True, "token": "once"},
        "addons/coredns": {"id": "addon", "createdAt": 5, "newborn": True},
        "managedNodeGroups/old": {"id": "group", "notes": notes},
    }
    chosen = {"built": 1.5, "vpc": "vpc-1", "zones": ["a", "b"]}
    status = {"parts": parts, "chosen": chosen | {"safeguards": SAFEGUARDS}}
    memory = opened(kube, "eks_cluster_config", EksClusterConfig(), status)
    assert (memory.chosen, memory.guarded) == (chosen, SAFEGUARDS)
    assert memory.parts["cluster"].operation.id == OPERATION["id"]
    assert "upgrade" not in memory.parts
    assert (memory.parts["vpc"].creation, memory.parts["vpc"].token) == (Creation.PENDING, "once")
    assert memory.parts["addons/coredns"].creation is Creation.ACCEPTED
    assert memory.parts["managedNodeGroups/old"].notes == notes


@pytest.mark.usefixtures("sandbox")
def test_an_msk_cluster_that_was_created_with_an_alias(kube):
    brokers, closing = {"listeners": "abc"}, {"closing": ["encryptionInfo.encryptionInTransit.clientBroker"]}
    status = {
        "parts": {"cluster": {"id": "arn", "notes": closing}},
        "chosen": {"kmsAlias": "alias/a", "brokers": brokers},
    }
    memory = opened(kube, "msk_cluster", MskCluster(), status)
    assert memory.chosen == {"brokers": brokers}
    assert memory.parts["cluster"].notes == closing | {"kmsAlias": "alias/a"}


def test_an_edit_that_the_release_refused_replaces_no_node_until_it_is_approved(rig, cloud):
    obj = rig.create(cluster(managed=[{"name": "web"}]))
    obj.edit(cluster(managed=[{"name": "web", "instanceType": "m5.xlarge"}]))
    untyped = {key: {"id": part["id"]} for key, part in obj.status["parts"].items() if "id" in part}
    refusal = {"part": "managedNodeGroups/web", "action": "update", "impact": "refused"}
    obj.body["status"] |= {"parts": untyped, "plan": [refusal], "observedGeneration": 2}
    obj.restart().until(lambda: obj.holds("Stalled") and len(cloud.writes(operation="CreateNodegroup")) == 2)
    assert "until it was upgraded" in obj.restart().settle().message
    assert cloud.writes(operation="DeleteNodegroup") == []
    obj.approve().converge()
    assert len(cloud.writes(operation="DeleteNodegroup")) == 1
