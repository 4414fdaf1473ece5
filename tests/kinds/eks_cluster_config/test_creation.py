"""A creation that meets faults, or stops halfway."""

import pytest

from tests.support.eks import assert_same, cluster


@pytest.mark.parametrize(
    "calls",
    [
        ["CreateVpc", "CreateInternetGateway", "AllocateAddress"],
        pytest.param(
            ["CreateSubnet", "CreateRouteTable", "CreateNatGateway", "CreateCluster"], marks=pytest.mark.soak
        ),
    ],
)
def test_lost_replies_and_lagging_reads_make_no_duplicates(calls, rig, cloud):
    before, ec2 = cloud.inventory(), cloud.aws("ec2")
    cloud.set_switches({"ec2.lags": True, "iam.lags": True})
    for operation in calls:
        cloud.fault("drop", operation=operation, times=1)
    obj = rig.add(cluster())
    obj.until(lambda: obj.restart().holds("Synced"))

    assert len([vpc for vpc in ec2.describe_vpcs()["Vpcs"] if not vpc["IsDefault"]]) == 1
    assert len(ec2.describe_addresses()["Addresses"]) == len(ec2.describe_nat_gateways()["NatGateways"]) == 1
    assert len(cloud.writes(operation="CreateInternetGateway")) == 1
    obj.wipe_status().delete()
    assert_same(cloud.inventory(), before)


@pytest.mark.parametrize("then", ["retry", "delete"])
def test_a_half_built_cluster_can_be_finished_or_removed(then, rig, cloud):
    before = cloud.inventory()
    cloud.set_quotas({"ec2.vpcs": 0})
    obj = rig.add(cluster())
    assert "VpcLimitExceeded" in obj.stall()
    assert cloud.inventory() != before
    if then == "retry":
        cloud.set_quotas({"ec2.vpcs": None})
        obj.restart().until(lambda: obj.holds("Synced"))
    obj.wipe_status().delete()
    assert_same(cloud.inventory(), before)
