"""The security groups of a node."""

from tests.kinds.eks_cluster_config.nodes.support import CLUSTER_TAG, cluster, tags_of
from tests.support.eks import assert_rests


def test_exactly_one_security_group_of_a_node_has_the_cluster_tag(rig, cloud, account):
    obj = rig.create(cluster())
    of_cluster, plain = account.network()["clusterSecurityGroupId"], account.add_security_group("plain")
    mixes = [
        {"withLocal": local, "withShared": shared, "attachIDs": attached}
        for local in (True, False)
        for shared, attached in (
            (True, []),
            (True, [plain]),
            (True, [of_cluster]),
            (False, [of_cluster, plain]),
        )
    ]
    own = [
        {"name": f"g{n}", "securityGroups": mix, "ssh": {"allow": n % 2 == 1}} for n, mix in enumerate(mixes)
    ]
    managed = {"name": "eks", "securityGroups": {"attachIDs": [plain]}, "ssh": {"allow": True}}
    obj.edit(cluster(own, [managed])).converge()
    for group in (*own, managed):
        assert sum(CLUSTER_TAG in tags_of(each) for each in account.security_groups(group["name"])) == 1, (
            group
        )
    assert_rests(obj, cloud)

    account.ec2.create_tags(Resources=[plain], Tags=[{"Key": CLUSTER_TAG, "Value": "shared"}])
    obj.until(lambda: "securityGroups.attachIDs: load balancers work only if exactly one" in obj.message)
