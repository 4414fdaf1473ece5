"""Groups follow their control plane to a later version."""

from tests.kinds.eks_cluster_config.nodes.support import (
    NAME,
    cluster,
)


def test_an_upgrade_walks_each_minor_version_and_survives_a_restart(rig, cloud, account):
    def at(version):
        return cluster([{"name": "own"}], [{"name": "eks"}], version)

    def versions():
        plane = int(account.eks.describe_cluster(name=NAME)["cluster"]["version"][2:])
        kubelets = {int(node["kubelet_version"].split(".")[1]) for node in account.nodes()}
        assert kubelets <= {plane - 1, plane}
        return plane, kubelets

    obj = rig.create(at("1.33"))
    mark = cloud.mark()
    obj.edit(at("1.36")).until(lambda: 35 in versions()[1])
    obj.wipe_status().until(lambda: versions() and obj.holds("Synced"))
    assert versions() == (36, {36})

    accepted = [call.operation for call in cloud.writes(mark) if call.status == 200]
    rounds = " ".join(accepted).split("UpdateClusterVersion")[1:]
    assert len(rounds) == 3
    for calls in rounds:
        for roll in ("EnterStandby", "UpdateNodegroupVersion"):
            assert calls.count(roll) == 1
            assert calls.index("UpdateAddon") < calls.index(roll)


def test_an_upgrade_that_a_group_could_not_follow_does_not_begin(rig, cloud):
    old = [{"name": "own", "amiFamily": "AmazonLinux2"}]
    obj = rig.create(cluster(old, version="1.32"))
    mark = cloud.mark()
    assert (
        "nodeGroups[own].amiFamily: there is no AmazonLinux2 image"
        in obj.edit(cluster(old, version="1.33")).stall()
    )
    assert not cloud.writes(mark)
