"""A control plane moves one version at a time."""

import pytest

from tests.kinds.eks_cluster_config.support import ONE_OF_EACH_GROUP, version
from tests.support.eks import cluster, described, nodes, operations
from tests.support.objects import edited


def test_an_upgrade_walks_each_version_through_all_parts_and_survives_restarts(rig, cloud):
    obj = rig.create(cluster(spec=ONE_OF_EACH_GROUP | version("1.33")))
    mark = cloud.mark()
    obj.edit(edited(obj.body, version("1.36")))
    steps = [step.changes[0].wanted for key, step in obj.plan() if step.fields == "metadata.version"]
    assert steps == ["1.34", "1.35", "1.36"]
    obj.until(lambda: described(cloud)["version"] == "1.34").wipe_status()
    obj.until(lambda: obj.restart().holds("Synced"), timeout=300)

    assert obj.status["atProvider"]["version"] == "1.36"
    assert {node["kubelet_version"][:5].strip("v.") for node in nodes(cloud)} == {"1.36"}
    proxy = cloud.aws("eks").describe_addon(clusterName="shop", addonName="kube-proxy")["addon"]
    assert proxy["addonVersion"].startswith("v1.36.")
    letters = {"UpdateClusterVersion": "C", "UpdateAddon": "a", "UpdateNodegroupVersion": "n"}
    order = "".join(letters.get(call.operation, "") for call in cloud.writes(mark, status=200))
    assert order == "Caaan" * 3

    mark = cloud.mark()
    assert (
        "metadata.version: a cluster is never rolled back"
        in obj.edit(edited(obj.body, version("1.35"))).stall()
    )
    obj.edit(edited(obj.body, version(None))).converge()
    assert operations(cloud, mark) == []


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda release: {"releaseVersion": release}, "managedNodeGroups[web].releaseVersion"),
        (lambda release: {"ssh": {"publicKeyName": "any"}, "maxSize": 0}, "managedNodeGroups[web].maxSize"),
    ],
    ids=["a pinned release", "a refused edit"],
)
def test_an_upgrade_that_a_group_could_not_follow_never_begins(edit, named, rig, cloud):
    def file(number, **fields):
        return cluster(
            spec=version(number) | {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1} | fields]}
        )

    obj = rig.create(file("1.33"))
    group = cloud.aws("eks").describe_nodegroup(clusterName="shop", nodegroupName="web")["nodegroup"]
    obj.edit(file("1.36", **edit(group["releaseVersion"])))
    [refusal] = [step.refusal for _, step in obj.plan() if step.fields == "metadata.version"]
    assert named in refusal
    obj.stall()
    assert cloud.writes(operation="UpdateClusterVersion") == []


def test_an_upgrade_to_a_version_without_an_image_for_a_group_never_begins(rig, cloud):
    groups = {"nodeGroups": [{"name": "old", "amiFamily": "AmazonLinux2", "desiredCapacity": 0}]}
    obj = rig.create(cluster(spec=groups | version("1.32")))
    assert "no AmazonLinux2 image for Kubernetes 1.33" in obj.edit(edited(obj.body, version("1.34"))).stall()
    assert described(cloud)["version"] == "1.32"
