"""What counts as a difference from the spec."""

import pytest

from tests.kinds.msk_cluster import specs as s
from tests.kinds.msk_cluster.specs import sent, spec

OFF = {
    "authentication": (
        {s.IAM: False, s.SCRAM: False, s.AUTHORITIES: [], s.ANONYMOUS: True},
        {"ClientAuthentication": {"Sasl": {"Iam": {"Enabled": False}}, "Tls": {"Enabled": False}}},
    ),
    "throughput": (
        {s.THROUGHPUT_ON: False},
        {
            "BrokerNodeGroupInfo": {
                "StorageInfo": {"EbsStorageInfo": {"ProvisionedThroughput": {"Enabled": False}}}
            }
        },
    ),
}


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize(("written", "reported"), OFF.values(), ids=OFF)
def test_off_and_absent_are_the_same_in_both_directions(written, reported, rig, cloud):
    obj, mark = rig.create(spec()), cloud.mark()
    obj.edit(spec(written)).converge()
    cloud.msk.change("orders", **reported)
    obj.converge().edit(spec()).converge()
    assert sent(cloud, mark) == []
