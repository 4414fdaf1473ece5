"""What a group may not ask for."""

from tests.kinds.eks_cluster_config.nodes.support import (
    cluster,
)


def test_a_group_that_cannot_work_is_refused_before_anything_is_built(rig, cloud):
    cases = {
        "instanceType": {"instanceType": "m5.enormous"},
        "amiFamily": {"amiFamily": "AmazonLinux2"},
        "ami": {"amiFamily": "AmazonLinux2023", "ami": "ami-00000000000000000"},
        "instanceSelector": {"instanceSelector": {"vCPUs": 3, "memory": "1"}},
        "availabilityZones": {"availabilityZones": ["us-east-1f"]},
        "instancesDistribution.instanceTypes": {
            "instancesDistribution": {"instanceTypes": ["m5.large", "m6g.large"]}
        },
        "iam.instanceProfileARN": {
            "iam": {"instanceProfileARN": "arn:aws:iam::123456789012:instance-profile/none"}
        },
    }
    for field, case in cases.items():
        assert f"nodeGroups[own].{field}: " in rig.add(cluster([{"name": "own", **case}])).stall()
    assert not cloud.writes()
