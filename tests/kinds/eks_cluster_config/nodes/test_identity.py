"""The role of a group's nodes, and its access entry."""

from tests.kinds.eks_cluster_config.nodes.support import cluster


def test_an_access_entry_never_outlives_its_role(rig, account):
    keep, group = {"name": "own"}, {"name": "eks"}
    obj = rig.create(cluster([keep], [group]))
    first = account.role("eks")
    obj.edit(cluster([keep])).converge()
    assert first["Arn"] not in account.entries()

    obj.edit(cluster([keep], [group])).converge()
    assert account.role("eks")["Arn"] == first["Arn"]
    assert account.role("eks")["RoleId"] != first["RoleId"]

    # Someone deletes a role. Its successor has the same ARN, for which the old entry is useless.
    role = {"RoleName": account.role("own")["RoleName"]}
    for profile in account.iam.list_instance_profiles_for_role(**role)["InstanceProfiles"]:
        account.iam.remove_role_from_instance_profile(
            **role, InstanceProfileName=profile["InstanceProfileName"]
        )
    for policy in account.iam.list_attached_role_policies(**role)["AttachedPolicies"]:
        account.iam.detach_role_policy(**role, PolicyArn=policy["PolicyArn"])
    account.iam.delete_role(**role)
    obj.until(lambda: obj.holds("Synced"))
    assert [node["ready"] for node in account.nodes()] == [True, True]


def test_a_shared_role_keeps_its_entry_until_its_last_user_is_gone(rig, cloud, account):
    arn = account.add_role("shared")
    old, new = ({"name": name, "iam": {"instanceRoleARN": arn}} for name in ("old", "new"))
    obj = rig.create(cluster([old, new]))
    mark = cloud.mark()
    obj.edit(cluster([new])).converge()
    assert "DeleteAccessEntry" not in account.operations(mark)
    assert [node["ready"] for node in account.nodes()] == [True]

    # The last user moves to a role of its own, and its old node needs the entry until it is drained.
    mark = cloud.mark()
    obj.edit(cluster([{"name": "new"}])).converge()
    calls = account.operations(mark)
    assert calls.index("TerminateInstanceInAutoScalingGroup") < calls.index("DeleteAccessEntry")
    assert arn not in account.entries()
    assert account.iam.get_role(RoleName="shared")["Role"]["Arn"] == arn
    assert len(account.iam.list_instance_profiles()["InstanceProfiles"]) == 1
