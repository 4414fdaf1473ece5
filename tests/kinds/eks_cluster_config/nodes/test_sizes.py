"""A group's bounds are ours, and its size is the autoscaler's."""

from tests.kinds.eks_cluster_config.nodes.support import (
    cluster,
)
from tests.support.eks import assert_rests


def test_an_autoscaler_keeps_its_size(rig, cloud, account):
    def both(**fields):
        group = {"minSize": 1, "maxSize": 10, "desiredCapacity": 1} | fields
        return cluster([group | {"name": "own"}], [group | {"name": "eks"}])

    def sizes():
        return [account.scaling_group(name)["DesiredCapacity"] for name in ("own", "eks")]

    obj = rig.create(both())
    account.post("resize", group=account.scaling_group("own")["AutoScalingGroupName"], desired=3)
    account.post("resize", group="eks", desired=3)
    assert_rests(obj, cloud)

    obj.edit(both(maxSize=9, tags={"team": "a"})).converge()
    assert sizes() == [3, 3]

    mark = cloud.mark()
    obj.edit(both(minSize=4, desiredCapacity=None)).converge()
    assert sizes() == [4, 4]
    assert [
        account.operations(mark).count(name) for name in ("UpdateAutoScalingGroup", "UpdateNodegroupConfig")
    ] == [2, 1]

    # The edit is noticed without status, as a plan from Git must.
    obj.wipe_status().edit(both(desiredCapacity=2)).converge()
    assert sizes() == [2, 2]
    assert [(g["name"], g["desired"], g["version"]) for g in obj.status["atProvider"]["nodeGroups"]] == [
        ("own", 2, "1.35"),
        ("eks", 2, "1.35"),
    ]
