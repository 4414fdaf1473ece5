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


def test_the_plan_that_switches_auto_mode_off_lists_what_its_roles_lose(rig, cloud):
    obj = rig.create(cluster(spec={"autoModeConfig": {"enabled": True}}))
    planned = [step.call.operation.replace("_", "") for _, step in obj.edit(cluster()).plan() if step.call]
    mark = cloud.mark()
    obj.converge()
    assert sorted(planned) == sorted(call.operation.lower() for call in cloud.writes(mark, status=200))
