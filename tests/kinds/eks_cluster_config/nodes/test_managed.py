"""Edits to a managed group that keep it."""

import pytest

from tests.kinds.eks_cluster_config.nodes.support import (
    cluster,
)


def test_labels_taints_and_update_settings_change_in_place(rig, account):
    obj = rig.create(cluster(managed=[{"name": "eks"}]))
    nodes, role = account.instance_ids(), account.role("eks")["RoleId"]
    taint = {"key": "a", "effect": "NoSchedule"}
    obj.edit(cluster(managed=[{"name": "eks", "labels": {"a": "1"}, "taints": [taint]}]))
    obj.until(lambda: account.managed("eks")["labels"].get("a") == "1")
    changed = {
        "name": "eks",
        "taints": [taint | {"effect": "NoExecute"}],
        "updateConfig": {"maxUnavailablePercentage": 50},
    }
    obj.edit(
        cluster(managed=[changed | {"nodeRepairConfig": {"enabled": True}}])
    ).settle().approve().converge()
    assert [each["effect"] for each in account.managed("eks")["taints"]] == ["NO_EXECUTE"]

    obj.edit(cluster(managed=[{"name": "eks"}])).converge()
    group = account.managed("eks")
    assert ("a" in group["labels"], group.get("taints", []), group["nodeRepairConfig"]) == (
        False,
        [],
        {"enabled": False},
    )
    assert group["updateConfig"]["maxUnavailable"] == 1
    assert (account.instance_ids(), account.role("eks")["RoleId"]) == (nodes, role)


@pytest.mark.soak
def test_a_managed_group_that_never_started_is_made_again_once_it_is_corrected(rig, account):
    astray = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {cluster: {name: another}}"
    obj = rig.add(cluster(managed=[{"name": "eks", "overrideBootstrapCommand": astray}]))
    assert "NodeCreationFailure" in obj.stall()
    obj.edit(cluster(managed=[{"name": "eks"}])).until(lambda: obj.holds("Synced"))
    assert [node["ready"] for node in account.nodes()] == [True]
