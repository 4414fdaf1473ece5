"""A cluster's creation, adoption and failure."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec


def adopting(settings=None):
    return spec(settings, annotations={"crossplane.io/external-name": "orders"})


@pytest.mark.usefixtures("both_ways")
def test_a_taken_name_gives_the_arn_and_a_plain_name_adopts_it(rig, cloud):
    cloud.msk.create("orders-2")
    arn = cloud.msk.create("orders")
    obj = rig.add(spec())
    assert arn in obj.stall()
    assert obj.edit(adopting()).converge().status["externalName"] == arn
    assert [call.operation for call in cloud.calls() if call.status == 403] == []


@pytest.mark.usefixtures("both_ways")
def test_a_lost_create_reply_is_resumed(rig, cloud):
    cloud.fault("drop", operation="CreateCluster", times=1)
    rig.create(spec())
    assert len(cloud.msk.clusters()) == 1


@pytest.mark.usefixtures("both_ways")
def test_a_failed_cluster_is_shown_never_recreated_and_can_be_deleted(rig, cloud):
    cloud.msk.fail_next("CreateCluster")
    obj = rig.add(spec({s.STATEMENTS: [s.GRANT]}))
    assert "FAILED" in obj.stall()
    assert not obj.holds("Ready")
    obj.run()
    obj.delete()
    assert sent(cloud) == ["CreateCluster", "DeleteCluster"]
    assert cloud.calls(operation="GetBootstrapBrokers") == []
