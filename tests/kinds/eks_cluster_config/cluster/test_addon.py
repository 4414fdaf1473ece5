"""Edits to an add-on."""

import pytest

from tests.support.eks import DOCUMENT, cluster, role
from tests.support.objects import edited


@pytest.mark.usefixtures("within_models")
def test_an_addon_loses_the_role_that_leaves_the_file(rig, cloud):
    addon = {"name": "vpc-cni", "serviceAccountRoleARN": role(cloud, "cni")}
    obj = rig.create(cluster(spec={"addons": [addon]}))
    obj.edit(edited(obj.body, {"addons": [{"name": "vpc-cni"}]})).converge()
    live = cloud.aws("eks").describe_addon(clusterName="shop", addonName="vpc-cni")["addon"]
    assert "serviceAccountRoleArn" not in live


def test_an_upgrade_plans_each_update_of_an_addon_and_keeps_its_settings(rig, cloud):
    addons = [{"name": "coredns", "version": "latest", "resolveConflicts": "overwrite"}]
    obj = rig.create(cluster(spec={"metadata": {"version": "1.34"}, "addons": addons}))
    obj.edit(edited(obj.body, {"metadata": {"version": "1.36"}}))
    planned = [
        (step.call.params["addonName"], step.changes[0].wanted)
        for _, step in obj.plan()
        if step.call and step.call.operation == "update_addon" and step.impact == "disruptive"
    ]
    mark = cloud.mark()
    obj.converge()
    sent = [call.params for call in cloud.writes(mark, operation="UpdateAddon", status=200)]
    assert sorted(planned) == sorted((each["addonName"], each["addonVersion"]) for each in sent)
    assert {each["addonName"]: each["resolveConflicts"] for each in sent} == {
        "coredns": "OVERWRITE",
        "kube-proxy": "PRESERVE",
        "vpc-cni": "PRESERVE",
    }


def test_an_addon_outlasts_a_typo_in_its_name_and_whatever_needs_it(rig, cloud):
    def with_addons(*names):
        job = {"namespace": "shop", "serviceAccountName": "job", "permissionPolicy": DOCUMENT}
        return cluster(
            spec={"addons": [{"name": name} for name in names], "iam": {"podIdentityAssociations": [job]}}
        )

    agent, driver = "eks-pod-identity-agent", "aws-ebs-csi-driver"
    obj = rig.create(with_addons(agent, driver))
    for names in ((agent, "aws-ebs-csi-drivr"), ("eks-pod-identity-agnet", driver), (driver,)):
        obj.edit(with_addons(*names)).stall()
        obj.run()
    assert not cloud.writes(operation="DeleteAddon")
