"""Edits to a VPC's egress."""

from tests.support.eks import cluster, nodes


def test_the_nat_mode_changes_without_cutting_off_private_nodes(rig, cloud):
    ec2 = cloud.aws("ec2")
    private = {"managedNodeGroups": [{"name": "web", "privateNetworking": True}]}
    obj = rig.create(cluster(spec=private))

    def switch(mode, spec):
        def done():
            assert all(node["ready"] for node in nodes(cloud))
            return obj.holds("Synced")

        obj.edit(cluster(spec=spec | {"vpc": {"nat": {"gateway": mode}}})).until(done)
        routes = [route for table in ec2.describe_route_tables()["RouteTables"] for route in table["Routes"]]
        gateways = {route["NatGatewayId"] for route in routes if "NatGatewayId" in route}
        assert len(gateways) == len(ec2.describe_addresses()["Addresses"])
        return len(gateways)

    assert switch("HighlyAvailable", private) == 2
    assert switch("Single", private) == 1
    obj.edit(cluster()).settle().approve().converge()
    assert switch("Disable", {}) == 0
