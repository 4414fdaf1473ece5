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

    obj.edit(cluster([lame], iam={"withOIDC": True})).stall()
    cni = "arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy"
    account.iam.detach_role_policy(RoleName=account.role("own")["RoleName"], PolicyArn=cni)
    obj.until(lambda: not obj.holds("Ready"))
    assert "0 of 1 nodes are Ready" in obj.message


def test_waits_that_only_a_person_can_end_stall_and_then_go_on(rig, cloud, account):
    obj = rig.create(cluster([{"name": "own"}]))
    with cloud.fault(operation="ListNode", status=403, code="Forbidden", message="not allowed"):
        assert "needs an access entry" in obj.stall()
        assert obj.holds("Ready")
    obj.converge()

    launches = {
        "AutoScalingGroupName": account.scaling_group("own")["AutoScalingGroupName"],
        "ScalingProcesses": ["Launch"],
    }
    account.autoscaling.suspend_processes(**launches)
    assert "Launch process is suspended" in obj.edit(cluster([{"name": "own", "desiredCapacity": 2}])).stall()
    account.autoscaling.resume_processes(**launches)
    obj.until(lambda: obj.holds("Synced"))
    assert [node["ready"] for node in account.nodes()] == [True, True]
