"""Edits to an add-on."""

import pytest

from tests.support.eks import cluster, role
from tests.support.objects import edited


@pytest.mark.usefixtures("within_models")
def test_an_addon_loses_the_role_that_leaves_the_file(rig, cloud):
    addon = {"name": "vpc-cni", "serviceAccountRoleARN": role(cloud, "cni")}
    obj = rig.create(cluster(spec={"addons": [addon]}))
    obj.edit(edited(obj.body, {"addons": [{"name": "vpc-cni"}]})).converge()
    live = cloud.aws("eks").describe_addon(clusterName="shop", addonName="vpc-cni")["addon"]
    assert "serviceAccountRoleArn" not in live
