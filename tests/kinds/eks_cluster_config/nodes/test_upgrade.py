"""Groups follow their control plane to a later version."""

import pytest

from clusterwright.engine.steps import Impact
from tests.kinds.eks_cluster_config.nodes.support import (
    NAME,
    PUBLIC_KEY,
    cluster,
)
from tests.support import eventually
from tests.support.objects import edited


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


def both(version, **fields):
    return cluster([{"name": "own"} | fields], [{"name": "eks"} | fields], version)


def rolls(obj):
    """The plan's rolls, as (part, how many nodes)."""
    return sorted(
        (key, change.live)
        for key, step in obj.plan()
        for change in step.changes
        if step.impact is Impact.DISRUPTIVE and str(change.live).endswith("to replace")
    )


def test_a_plan_lists_each_roll_with_its_nodes_from_the_start(rig):
    obj = rig.create(both("1.34", desiredCapacity=2))
    once = [("managedNodeGroups/eks", "2 nodes to replace"), ("nodeGroups/own", "2 nodes to replace")]
    assert rolls(obj.edit(both("1.36", desiredCapacity=2))) == sorted(once * 2)
    for edit in ({"volumeSize": 30}, {"ssh": {"publicKey": PUBLIC_KEY}}, {"amiFamily": "Bottlerocket"}):
        assert rolls(obj.edit(both("1.34", desiredCapacity=2, **edit))) == once, edit
    assert rolls(obj.edit(both("1.34", desiredCapacity=2, tags={"team": "a"}))) == []


def test_a_revert_stops_an_upgrade_at_the_control_plane(rig, cloud, account):
    obj = rig.create(both("1.35"))
    obj.edit(both("1.36")).until(lambda: cloud.writes(operation="UpdateClusterVersion"))
    mark = cloud.mark()
    obj.edit(both("1.35")).until(lambda: "never rolled back" in obj.message)
    obj.wipe_status().settle()
    assert (
        "set metadata.version"
        in obj.edit(cluster([{"name": "own"}], [{"name": "eks", "spot": True}])).stall()
    )
    assert account.operations(mark) == []

    obj.edit(both("1.36")).converge()
    assert {node["kubelet_version"][:4] for node in account.nodes()} == {"1.36"}


def test_a_revert_stops_a_roll_between_nodes(rig, cloud, account):
    def at(version):
        return cluster([{"name": "own", "desiredCapacity": 3}], version=version)

    obj = rig.create(at("1.35"))
    obj.edit(at("1.36")).until(lambda: cloud.writes(operation="EnterStandby"))
    obj.edit(at("1.35")).until(lambda: cloud.writes(operation="TerminateInstanceInAutoScalingGroup"))
    obj.settle().run()
    assert len(cloud.writes(operation="EnterStandby")) == 1
    assert not account.cordoned()


@pytest.mark.parametrize("named", ["1.35", None])
def test_an_outside_upgrade_moves_no_node_and_no_addon(named, rig, cloud, account):
    def file(**fields):
        ubuntu = {"name": "ubuntu", "amiFamily": "Ubuntu2404"}
        return cluster([{"name": "own"} | fields], [{"name": "eks"} | fields, ubuntu], named)

    obj = rig.create(edited(file(), {"metadata": {"version": "1.35"}}))
    account.eks.update_cluster_version(name=NAME, version="1.36")
    eventually(lambda: account.eks.describe_cluster(name=NAME)["cluster"]["version"] == "1.36")
    mark = cloud.mark()
    obj.edit(file()).settle().wipe_status().settle()
    assert account.operations(mark) == []

    # A roll for another cause keeps the version.
    old = account.instance_ids("own") | account.instance_ids("eks")
    obj.edit(file(volumeSize=30)).until(lambda: not old & account.instance_ids())
    assert {node["kubelet_version"][:4] for node in account.nodes()} == {"1.35"}


def test_a_revert_stops_a_managed_group_whose_template_has_the_new_image(rig, cloud):
    def at(version):
        return cluster(managed=[{"name": "eks", "amiFamily": "Ubuntu2404"}], version=version)

    obj = rig.create(at("1.35"))
    obj.edit(at("1.36")).until(lambda: cloud.writes(operation="CreateLaunchTemplateVersion"))
    assert "later version than metadata.version" in obj.edit(at("1.35")).settle().message
    assert not cloud.writes(operation="UpdateNodegroupVersion")
