"""The digest in the plan of an edit is the one that the operator then asks for, and is all that it needs."""

import pytest

from clusterwright.names import APPROVE
from tests.cli.support import save
from tests.support import eks
from tests.support.msk import cluster, configuration
from tests.support.objects import edited, merged

ADMIN = {
    "principalARN": f"arn:aws:iam::{eks.ACCOUNT}:user/outsider",
    "accessPolicies": [
        {
            "policyARN": "arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy",
            "accessScope": {"type": "cluster"},
        }
    ],
}
WEB = {"name": "web", "desiredCapacity": 2}
SHOP = {
    "metadata": {"version": "1.34"},
    "cloudWatch": {"clusterLogging": {"enableTypes": ["audit"], "logRetentionInDays": 365}},
    "accessConfig": {"accessEntries": [ADMIN]},
    "managedNodeGroups": [WEB],
}
SHORTER = {"cloudWatch": {"clusterLogging": {"logRetentionInDays": 3}}}
NO_ADMIN = {"accessConfig": {"accessEntries": []}}
TAINTED = {"managedNodeGroups": [WEB | {"taints": [{"key": "closed", "effect": "NoExecute"}]}]}
EDITS = {
    "the last administrator": NO_ADMIN,
    "the last group": {"managedNodeGroups": []},
    "a taint that evicts": TAINTED,
    "several, with an upgrade": SHORTER | NO_ADMIN | TAINTED | {"metadata": {"version": "1.36"}},
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_eks_edit(edit, cli, rig, cloud, tmp_path):
    before = eks.cluster(spec=SHOP)
    obj, after = rig.create(before), edited(before, edit)
    cloud.post("/eks/pods", cluster="shop", region=eks.REGION, name="web", replicas=2)
    digest = cli.plan([after], "--base", save(tmp_path / "base.yaml", before))[1]["shop"]["approval"]
    assert f"{APPROVE}: {digest} " in obj.edit(after).stall()
    obj.edit(merged(after, {"metadata": {"annotations": {APPROVE: digest}}}))
    obj.until(lambda: obj.holds("Synced"), 300)


@pytest.mark.parametrize("name", ["tuning", "another"])
def test_a_shorter_retention_in_a_configuration_that_is_yet_to_be_written(name, cli, rig):
    def following(target):
        return cluster(changes={"configurationInfo": {"arnRef": {"name": target}}})

    tuning = rig.create(configuration(properties=["log.retention.hours=168"]))
    orders, shorter = rig.create(following("tuning")), configuration(name, ["log.retention.hours=16"])
    digest = cli.plan([shorter, following(name)])[1]["orders"]["approval"]
    (tuning.edit(shorter) if name == "tuning" else rig.add(shorter)).converge()
    assert f"{APPROVE}: {digest} " in orders.edit(following(name)).stall()
    orders.annotations[APPROVE] = digest
    orders.converge()
