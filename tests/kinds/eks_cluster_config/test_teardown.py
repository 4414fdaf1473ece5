"""What a deletion clears, and what it leaves."""

import pytest

from tests.kinds.eks_cluster_config.support import PRIVATE_GROUPS
from tests.support.eks import (
    UsersVpc,
    assert_same,
    cluster,
    operations,
)


@pytest.mark.usefixtures("within_models")
def test_a_failed_cluster_is_deleted_although_eks_shows_nothing_inside_it(rig, cloud):
    cloud.set_switches({"eks.hides_parts_unless_up": True})
    cloud.set_durations({"eks.create": 3600})
    before = cloud.inventory()
    obj = rig.add(cluster(spec=PRIVATE_GROUPS))
    obj.until(lambda: cloud.writes(operation="CreateCluster", status=200))
    cloud.post("/eks/fail-next", cluster="shop", code="InternalFailure", message="No luck.")
    cloud.set_durations({"eks.create": 0})
    assert "a failed cluster can only be deleted" in obj.stall()
    obj.delete()
    assert cloud.inventory() == before


@pytest.mark.parametrize("reachable", [True, False])
def test_teardown_clears_the_clusters_load_balancers_and_interfaces(reachable, rig, cloud):
    before = cloud.inventory()
    obj = rig.create(cluster(spec={"nodeGroups": [{"name": "web", "desiredCapacity": 1}]}))
    for kind in ("classic", "nlb", "external", "ingress"):
        cloud.post("/eks/load-balancers", cluster="shop", name=kind, kind=kind)
    cloud.post("/eks/leaked-interfaces", cluster="shop")
    assert len(cloud.aws("elbv2").describe_load_balancers()["LoadBalancers"]) == 3
    if not reachable:
        cloud.fault(service="kubernetes", status=403)

    obj.delete()
    assert_same(cloud.inventory(), before)
    assert ("DeleteLoadBalancer" in operations(cloud, 0)) != reachable


def test_teardown_names_what_is_not_ours_and_waits_for_it(rig, cloud):
    before = cloud.inventory()
    obj = rig.create(cluster())
    interface = cloud.post("/eks/foreign-interfaces", cluster="shop")["NetworkInterfaceId"]
    obj.begin_deletion().until(lambda: interface in obj.message)
    assert "Somebody else's database" in obj.message
    assert not obj.outcome.released

    cloud.aws("ec2").delete_network_interface(NetworkInterfaceId=interface)
    obj.delete()
    assert_same(cloud.inventory(), before)


def test_teardown_leaves_the_users_network_and_load_balancers(rig, cloud):
    vpc = UsersVpc(cloud)
    tags = [{"Key": "kubernetes.io/cluster/shop", "Value": "owned"}]
    cloud.aws("elbv2").create_load_balancer(Name="theirs", Subnets=vpc.public, Tags=tags)
    group = vpc.group("theirs")
    vpc.ec2.create_tags(Resources=[group], Tags=tags)
    before = cloud.inventory()
    obj = rig.create(cluster(spec={"vpc": vpc.spec | {"sharedNodeSecurityGroup": group}}))
    cloud.post("/eks/load-balancers", cluster="shop")
    obj.wipe_status().delete()
    assert_same(cloud.inventory(), before)
