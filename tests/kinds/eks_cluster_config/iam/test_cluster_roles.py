"""The roles of the control plane and of Auto Mode's nodes."""

import json

import pytest

from tests.support.eks import cluster
from tests.support.rig import Rig


@pytest.mark.usefixtures("within_models")
@pytest.mark.parametrize(
    ("region", "principal"), [("cn-north-1", "ec2.amazonaws.com.cn"), ("us-gov-west-1", "ec2.amazonaws.com")]
)
def test_auto_modes_node_role_trusts_ec2_by_its_name_in_the_partition(cloud, region, principal):
    spec = {"metadata": {"region": region}, "autoModeConfig": {"enabled": True}}
    plan = Rig(cloud, region=region).add(cluster(spec=spec)).plan()
    [call] = [step.call for key, step in plan if key.startswith("autoMode/") and step.action == "create"]
    [statement] = json.loads(call.params["AssumeRolePolicyDocument"])["Statement"]
    assert statement["Principal"] == {"Service": principal}
