"""What EKS can change on a running managed group."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Context
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import EFFECTS
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes, next_sizes

# Blocks that the API spells as eksctl does, each with what undoes it.
BLOCKS: dict[GroupPath, Json] = {
    "updateConfig": {"maxUnavailable": 1},
    "nodeRepairConfig": {"enabled": False},
}
# eksctl's guide has two names that the API lacks.
REPAIR_ACTIONS = {
    "Replace": "Replace",
    "Reboot": "Reboot",
    "NoAction": "NoAction",
    "Terminate": "Replace",
    "Restart": "Reboot",
}


def block_of(group: Group, name: GroupPath) -> Any:
    block = deepcopy(group.get(name) or {})
    for override in block.get("nodeRepairConfigOverrides", ()):
        if "repairAction" in override:
            override["repairAction"] = REPAIR_ACTIONS[override["repairAction"]]
    return block


def sizes_of(node_group: Json) -> Sizes:
    config = node_group["scalingConfig"]
    return Sizes(config["minSize"], config["maxSize"], config["desiredSize"])


def scaling_config(sizes: Sizes) -> eks.NodegroupScalingConfig:
    return {"minSize": sizes.minimum, "maxSize": sizes.maximum, "desiredSize": sizes.desired}


def taints_of(group: Group) -> list[eks.Taint]:
    return [
        {"key": taint.key, "effect": EFFECTS[taint.effect], "value": taint.value}
        if taint.value
        else {"key": taint.key, "effect": EFFECTS[taint.effect]}
        for taint in group.taints
    ]


def listed_entries(group: Group) -> Iterator[str]:
    """For `managed_fields`: labels and taints that others add stay."""
    yield from (f"label {key}" for key in group.spec.labels or ())
    yield from (f"taint {each.key} {EFFECTS[each.effect]}" for each in group.as_managed.taints or ())
    yield from (f"{block}.{name}" for block in BLOCKS for name in group.get(block) or ())


def config_steps(group: Group, labels: Mapping[str, str], live: Json, context: Context) -> Iterator[Step]:
    changes: list[Change] = []
    request: Json = {}
    now = sizes_of(live)
    sizes = next_sizes(group, now, live.get("tags", {}), context)
    if resized := now.changes(sizes, group):
        changes += resized
        unmoved: eks.NodegroupScalingConfig = {"desiredSize": None} if sizes.desired == now.desired else {}
        request["scalingConfig"] = scaling_config(sizes) | unmoved
    for name, change, value in (
        *_labels(group, labels, live, context),
        *_taints(group, live, context),
        *_blocks(group, live, context),
    ):
        changes.append(change)
        request[name] = value
    if changes:
        call = eks.update_nodegroup_config(clusterName=group.cluster, nodegroupName=group.name, **request)
        yield Step(call, changes, slow=True, impact=Impact.of(disrupts=sizes.desired < now.desired))


Edits = Iterator[tuple[str, Change, object]]  # The request's field, the change, and what to send.


def _labels(group: Group, wanted: Mapping[str, str], live: Json, context: Context) -> Edits:
    present = live.get("labels") or {}
    put = {key: value for key, value in wanted.items() if present.get(key) != value}
    remove = sorted(key for key in present if f"label {key}" in context.dropped and key not in wanted)
    request: eks.UpdateLabelsPayload = {"addOrUpdateLabels": put or None, "removeLabels": remove or None}
    for key in (*put, *remove):
        yield "labels", Change(group.field(f"labels.{key}"), present.get(key), put.get(key)), request


def _taints(group: Group, live: Json, context: Context) -> Edits:
    present: Any = [{key: value for key, value in each.items() if value} for each in live.get("taints") or ()]
    put = [each for each in taints_of(group) if each not in present]
    dropped = [each for each in present if f"taint {each['key']} {each['effect']}" in context.dropped]
    # One call may not both add and remove a key, so the old effect goes in the next.
    remove = [each for each in dropped if each["key"] not in {new["key"] for new in put}]
    if put or remove:
        request: eks.UpdateTaintsPayload = {"addOrUpdateTaints": put or None, "removeTaints": remove or None}
        yield "taints", Change(group.field("taints"), remove or None, put or None), request


def _blocks(group: Group, live: Json, context: Context) -> Edits:
    for block, undone in BLOCKS.items():
        present = live.get(block) or {}
        dropped = [name for name in present if f"{block}.{name}" in context.dropped]
        wanted = block_of(group, block) or (undone if dropped else {})
        if any((present.get(name) or None) != (wanted.get(name) or None) for name in (*wanted, *dropped)):
            yield block, Change(group.field(block), present or None, wanted), wanted
