"""The parts of a group, as a plan shows them."""

from tests.kinds.eks_cluster_config.nodes.support import (
    PUBLIC_KEY,
    cluster,
)


def test_a_plan_shows_new_groups_and_rolls(rig, cloud):
    def both(**fields):
        return cluster(
            [{"name": "own", "ssh": {"publicKey": PUBLIC_KEY}, **fields}], [{"name": "eks", **fields}]
        )

    obj = rig.add(both())
    planned = {step.call.operation for _, step in obj.plan() if step.call}
    assert {"create_auto_scaling_group", "create_nodegroup", "create_launch_template"} <= planned
    steps = obj.converge().edit(both(preBootstrapCommands=["login secret"])).plan()
    assert [(step.fields, step.call and step.call.operation, step.impact) for _, step in steps] == [
        ("nodeGroups[own]", "create_launch_template_version", "disruptive"),
        ("nodeGroups[own]", "update_auto_scaling_group", "in-place"),
        ("nodeGroups[own]", None, "disruptive"),
        ("managedNodeGroups[eks]", "create_launch_template_version", "disruptive"),
        ("managedNodeGroups[eks]", "update_nodegroup_version", "disruptive"),
    ]
    assert "secret" not in str([step.changes for _, step in steps])
    removal = {step.call.operation: step.waits_for for _, step in obj.edit(cluster([])).plan() if step.call}
    assert removal["delete_nodegroup"] == removal["delete_auto_scaling_group"] == "its nodes to be drained"
