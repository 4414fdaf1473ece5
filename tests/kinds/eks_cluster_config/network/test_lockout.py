"""Nodes must be able to reach their API server."""

from tests.support.eks import cluster, described, nodes
from tests.support.objects import edited

OFFICE = "203.0.113.7/32"
PRIVATE_GROUP = {"managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}]}


def test_an_allow_list_that_would_shut_out_the_nodes_is_refused(rig, cloud):
    listed = {"vpc": {"publicAccessCIDRs": [OFFICE]}}
    obj = rig.add(cluster(spec=PRIVATE_GROUP | listed))
    assert "privateAccess: true" in obj.stall()
    assert cloud.writes() == []

    obj.edit(cluster(spec=PRIVATE_GROUP)).converge()
    [address] = [each["PublicIp"] for each in cloud.aws("ec2").describe_addresses()["Addresses"]]
    assert address in obj.edit(cluster(spec=PRIVATE_GROUP | listed)).stall()
    obj.edit(edited(obj.body, {"vpc": {"publicAccessCIDRs": [OFFICE, f"{address}/32"]}})).converge()

    # New NAT gateways would have addresses that are not on the list.
    obj.edit(edited(obj.body, {"vpc": {"nat": {"gateway": "HighlyAvailable"}}})).settle()
    assert "vpc.nat.gateway: vpc.publicAccessCIDRs would shut out" in obj.message
    assert "would widen access" in obj.edit(cluster(spec=PRIVATE_GROUP)).stall()
    assert OFFICE in described(cloud)["resourcesVpcConfig"]["publicAccessCidrs"]
    assert all(node["ready"] for node in nodes(cloud))
