"""A read that fails holds up only what needs it."""

from tests.support.eks import cluster, described, operations, role

DENIED = {"status": 403, "code": "UnauthorizedOperation"}


def drift(cloud):
    cloud.aws("eks").tag_resource(resourceArn=described(cloud)["arn"], tags={"team": "other"})


def test_a_denied_search_for_key_pairs_is_reported_and_drift_is_still_repaired(rig, cloud):
    obj = rig.create(cluster(spec={"metadata": {"tags": {"team": "shop"}}}))
    cloud.fault(operation="DescribeKeyPairs", **DENIED)
    drift(cloud)
    assert "describe_key_pairs" in obj.stall()
    assert described(cloud)["tags"]["team"] == "shop"
    assert obj.holds("Ready")


def test_a_group_that_cannot_be_built_is_kept_while_the_others_are_edited(rig, cloud):
    iam = cloud.aws("iam")
    policies = ("AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistryPullOnly")
    role(cloud, "nodes", policies=policies)
    profile = iam.create_instance_profile(InstanceProfileName="given")["InstanceProfile"]["Arn"]
    iam.add_role_to_instance_profile(InstanceProfileName="given", RoleName="nodes")

    def file(most):
        own = {"name": "own", "desiredCapacity": 1, "iam": {"instanceProfileARN": profile}}
        return cluster(
            spec={"nodeGroups": [own], "managedNodeGroups": [{"name": "web", "minSize": 1, "maxSize": most}]}
        )

    obj = rig.create(file(2))
    parts, mark = obj.status["parts"].keys(), cloud.mark()
    with cloud.fault(operation="GetInstanceProfile", resource="given", **DENIED):
        assert "nodeGroups[own]: get_instance_profile" in obj.edit(file(3)).stall()
        assert operations(cloud, mark) == ["UpdateNodegroupConfig"]
        assert obj.status["parts"].keys() >= parts
    obj.restart().converge()
    assert operations(cloud, mark) == ["UpdateNodegroupConfig"]
