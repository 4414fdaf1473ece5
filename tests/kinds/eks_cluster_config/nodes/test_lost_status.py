"""Groups are found again from AWS alone."""

import pytest

from tests.kinds.eks_cluster_config.nodes.support import (
    PUBLIC_KEY,
    cluster,
)


@pytest.mark.soak
@pytest.mark.parametrize("trouble", ["none", "every switch flipped", "lost replies"])
def test_losing_status_after_every_pass_duplicates_and_leaks_nothing(rig, cloud, account, trouble):
    if trouble == "every switch flipped":
        cloud.flip_switches()
    empty = cloud.inventory()
    obj = rig.create(cluster())
    ssh = {"ssh": {"publicKey": PUBLIC_KEY}}
    if trouble == "lost replies":
        cloud.fault("drop", write=True, probability=0.4)

    def forgetful():
        done = obj.holds("Synced") and obj.holds("Ready")
        obj.wipe_status()
        return done

    for own, managed in (
        ([{"name": "a", "desiredCapacity": 2, **ssh}], [{"name": "b", **ssh}]),
        ([{"name": "a", "iam": {"instanceRoleName": "other"}}], [{"name": "b", "volumeSize": 30}]),
        ([{"name": "b"}], [{"name": "a"}]),
    ):
        obj.edit(cluster(own, managed)).until(forgetful)
        assert all(node["ready"] for node in account.nodes())
        assert len(account.ec2.describe_launch_templates()["LaunchTemplates"]) <= 3
    assert len(account.iam.list_roles(PathPrefix="/")["Roles"]) == 3
    assert not account.ec2.describe_key_pairs()["KeyPairs"]
    obj.delete()
    assert cloud.inventory() == empty
