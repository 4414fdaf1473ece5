"""Revisions that we did not make."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec
from tests.support.msk import configuration
from tests.support.rig import Rig


@pytest.mark.usefixtures("both_ways")
def test_adoption_and_take_over_restart_no_follower(rig, cloud):
    arn = cloud.aws("kafka").create_configuration(Name="tuning", ServerProperties=b"num.partitions = 3")[
        "Arn"
    ]
    follower, mark = rig.create(spec({s.ARN: arn})), cloud.mark()
    obj = rig.add(configuration())
    assert arn in obj.stall()
    obj.edit(configuration(annotations={"crossplane.io/external-name": arn})).converge()
    heir = Rig(cloud, "heir").create(configuration(annotations={"clusterwright.io/take-over-from": "rig"}))
    assert "heir" in obj.stall()
    follower.converge()
    assert sent(cloud, mark) == ["UpdateConfiguration"] * 2
    assert heir.status["atProvider"]["revision"] == 1


@pytest.mark.usefixtures("both_ways")
def test_a_revision_made_by_hand_is_undone_and_changes_no_owner(rig, cloud):
    obj, kafka = rig.create(configuration()), cloud.aws("kafka")
    arn = obj.status["externalName"]
    kafka.update_configuration(Arn=arn, ServerProperties=b"num.partitions=9")
    obj.converge()
    assert (
        kafka.describe_configuration_revision(Arn=arn, Revision=3)["ServerProperties"]
        == b"num.partitions=3\n"
    )
