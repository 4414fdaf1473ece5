"""When a group counts as healthy."""

from tests.kinds.eks_cluster_config.nodes.support import cluster


def test_the_cni_keeps_its_credentials_with_oidc_and_a_running_instance_is_not_a_ready_node(rig, account):
    lame = {"name": "own", "iam": {"attachPolicyARNs": ["arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"]}}
    obj = rig.add(cluster([lame], iam={"withOIDC": True}))
    obj.until(lambda: "not Ready" in obj.message)
    assert [(node["registered"], node["failed_row"]) for node in account.nodes()] == [(True, "J10")]
    assert not obj.holds("Ready")

    obj.edit(cluster([{"name": "own"}], iam={"withOIDC": True})).converge()
    assert "AmazonEKS_CNI_Policy" in account.policies("own")
    assert [node["ready"] for node in account.nodes()] == [True]

    obj.edit(cluster([lame], iam={"withOIDC": True})).until(lambda: not obj.holds("Ready"))
    assert "0 of 1 nodes are Ready" in obj.message
