"""The zones that can hold a control plane."""

from tests.kinds.eks_cluster_config.support import approve_pruning
from tests.support.eks import cluster


def test_a_zone_that_cannot_hold_a_control_plane_is_refused_or_avoided(rig, cloud):
    message = rig.add(cluster(spec={"availabilityZones": ["us-east-1a", "us-east-1e"]})).stall()
    assert "availabilityZones: EKS cannot use us-east-1e; choose from us-east-1a" in message
    assert cloud.writes() == []

    obj = rig.create(
        cluster(
            spec={"nodeGroups": [{"name": "a", "desiredCapacity": 0, "availabilityZones": ["us-east-1f"]}]}
        )
    )
    assert obj.status["atProvider"]["availabilityZones"] == ["us-east-1a", "us-east-1f"]
    approve_pruning(obj.wipe_status().edit(cluster()))
    assert obj.status["atProvider"]["availabilityZones"] == ["us-east-1a", "us-east-1f"]
