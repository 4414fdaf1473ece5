"""A control plane moves one version at a time."""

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
