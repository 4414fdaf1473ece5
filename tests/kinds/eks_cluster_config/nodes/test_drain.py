"""Nodes are emptied before they go."""

from tests.kinds.eks_cluster_config.nodes.support import (
    NAME,
    PUBLIC_KEY,
    cluster,
)
from tests.kinds.eks_cluster_config.support import approve_pruning


def test_groups_that_leave_the_file_are_drained_once_their_replacements_are_ready(rig, cloud, account):
    empty = cloud.inventory()
    old = cluster([{"name": "own", "ssh": {"publicKey": PUBLIC_KEY}}], [{"name": "eks"}])
    obj = rig.create(old)
    for name in ("own", "eks"):
        account.post("pods", name=name, node=account.nodes(name)[0]["name"])
        account.post("budgets", name=name)

    lame = {"name": "new", "iam": {"attachPolicyARNs": ["arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"]}}
    obj.edit(cluster([lame])).until(lambda: "not Ready" in obj.message).run()
    assert not account.cordoned()

    obj.edit(cluster([{"name": "new"}])).until(lambda: obj.message.count("blocks the drain") == 2)
    assert len(account.cordoned()) == 2

    # Undoing the removal gives the nodes back.
    obj.edit(
        cluster([{"name": "new"}, *old["spec"]["forProvider"]["nodeGroups"]], [{"name": "eks"}])
    ).converge()
    assert not account.cordoned()

    for name in ("own", "eks"):
        cloud.delete("/eks/budgets", cluster=NAME, name=name)
    # An interface that a node leaked would keep the group's own security group from going.
    account.post("leaked-interfaces", groups=account.nodes("own")[0]["security_groups"])
    approve_pruning(obj.wipe_status().edit(cluster([{"name": "new"}])))
    assert account.get("nodes") == account.nodes("new")
    assert not account.get("disruptions")["killed"]
    assert [
        name for name in ("nodes-own", "managed-eks", "Groups-own") if name in str(cloud.inventory())
    ] == []
    obj.delete()
    assert cloud.inventory() == empty
