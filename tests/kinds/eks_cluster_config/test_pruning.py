"""What leaves the file leaves the account."""

from tests.kinds.eks_cluster_config.support import WORKLOADS, approve_pruning
from tests.support.eks import assert_rests, assert_same, cluster


def test_what_leaves_the_file_leaves_the_account_even_when_status_is_lost(rig, cloud):
    obj = rig.create(cluster())
    plain = cloud.inventory()
    obj.edit(cluster(spec=WORKLOADS)).converge()
    assert_rests(obj, cloud)
    approve_pruning(obj.edit(cluster()).wipe_status())
    assert_same(cloud.inventory(), plain)
    accounts = cloud.get("/eks/objects", cluster="shop", resource="serviceaccounts")
    assert "app" not in [account["metadata"]["name"] for account in accounts]


def test_auto_mode_and_hybrid_nodes_take_their_roles_and_entries_with_them(rig, cloud):
    def access():
        entries = cloud.aws("eks").list_access_entries(clusterName="shop")["accessEntries"]
        return {*entries, *(role["Arn"] for role in cloud.aws("iam").list_roles()["Roles"])}

    obj, plain = rig.create(cluster()), access()
    remote = {"remoteNodeNetworks": [{"cidrs": ["10.80.0.0/24"]}]}
    obj.edit(cluster(spec={"autoModeConfig": {"enabled": True}, "remoteNetworkConfig": remote})).converge()
    assert len(access() - plain) == 2
    obj.edit(cluster()).converge()
    assert access() == plain
