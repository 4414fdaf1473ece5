"""What EKS can change on a running managed group."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPath
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import EFFECTS
from clusterwright.kinds.eks_cluster_config.nodes.shrink import Shrink
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes, next_sizes
from clusterwright.kinds.eks_cluster_config.parts.autoscaling import scaling_group_of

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
EXPELS = "a NoExecute taint ends the pods that do not tolerate it, without a drain"

Edit = tuple[str, Change, object]  # The request's field, the change, and what to send.
Edits = Iterator[Edit]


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


def live_sizes(node_group: Json, context: Context) -> Sizes:
    """Autoscalers resize the Auto Scaling group, which EKS learns later. So does EKS's own roll."""
    sizes = sizes_of(node_group)
    if node_group["status"] != "ACTIVE" or context.operation:
        return sizes
    scaled_to = dig(scaling_group_of(node_group, context.reader), "DesiredCapacity") or 0
    return replace(sizes, desired=max(sizes.desired, min(scaled_to, sizes.maximum)))


def shrink_steps(group: Group, live: Json, cluster: Resource, context: Context) -> list[Step]:
    """None unless the group is to lose nodes. `config_steps` leaves the sizes alone meanwhile."""
    now = live_sizes(live, context)
    wanted = next_sizes(group, now, live.get("tags", {}), context)
    if wanted.desired >= now.desired:
        return []

    def resize(now: Sizes, sizes: Sizes) -> Step:
        call = eks.update_nodegroup_config(
            clusterName=group.cluster, nodegroupName=live["nodegroupName"], scalingConfig=_resized(now, sizes)
        )
        return Step(call, now.changes(sizes, group), slow=True, impact=Impact.IN_PLACE)

    if (scaling_group := scaling_group_of(live, context.reader)) is None:
        return [resize(now, wanted)]
    return Shrink(group, now, wanted, scaling_group, cluster, resize).steps(context)


def _resized(now: Sizes, sizes: Sizes) -> eks.NodegroupScalingConfig:
    unmoved: eks.NodegroupScalingConfig = {"desiredSize": None} if sizes.desired == now.desired else {}
    return scaling_config(sizes) | unmoved


def config_steps(group: Group, labels: Mapping[str, str], live: Json, context: Context) -> Iterator[Step]:
    now = live_sizes(live, context)
    sizes = next_sizes(group, now, live.get("tags", {}), context)
    resized = now.changes(sizes, group) if sizes.desired >= now.desired else []
    edits = [
        *(("scalingConfig", change, _resized(now, sizes)) for change in resized),
        *_labels(group, labels, live, context),
        *_blocks(group, live, context),
    ]
    taints = list(_taints(group, live, context))
    # An edit that waits for an approval goes in a call of its own, and holds up no other.
    expels = now.desired and any(each["effect"] == EFFECTS["NoExecute"] for each in _new_taints(group, live))
    if not expels:
        edits += taints
    if edits:
        unlabels = any(name == "labels" and change.live is not None for name, change, _ in edits)
        repels = not expels and _new_taints(group, live)
        yield _configure(group, live, edits, Impact.of(disrupts=now.desired and (unlabels or repels)))
    if expels:
        yield _configure(group, live, taints, Impact.DESTRUCTIVE, EXPELS)


def _configure(group: Group, live: Json, edits: Sequence[Edit], impact: Impact, loss: str = "") -> Step:
    request: Json = {name: value for name, _, value in edits}
    call = eks.update_nodegroup_config(
        clusterName=group.cluster, nodegroupName=live["nodegroupName"], **request
    )
    return Step(call, [change for _, change, _ in edits], slow=True, impact=impact, loss=loss)


def _labels(group: Group, wanted: Mapping[str, str], live: Json, context: Context) -> Edits:
    present = live.get("labels") or {}
    put = {key: value for key, value in wanted.items() if present.get(key) != value}
    remove = sorted(key for key in present if f"label {key}" in context.dropped and key not in wanted)
    request: eks.UpdateLabelsPayload = {"addOrUpdateLabels": put or None, "removeLabels": remove or None}
    for key in (*put, *remove):
        yield "labels", Change(group.field(f"labels.{key}"), present.get(key), put.get(key)), request


def _live_taints(live: Json) -> Any:
    return [{key: value for key, value in each.items() if value} for each in live.get("taints") or ()]


def _new_taints(group: Group, live: Json) -> list[eks.Taint]:
    return [each for each in taints_of(group) if each not in _live_taints(live)]


def _taints(group: Group, live: Json, context: Context) -> Edits:
    present, put = _live_taints(live), _new_taints(group, live)
    dropped = [each for each in present if f"taint {each['key']} {each['effect']}" in context.dropped]
    # One call may not both add and remove a key, so the old effect goes in the next.
    remove = [each for each in dropped if each["key"] not in {new["key"] for new in put}]
    if put or remove:
        request: eks.UpdateTaintsPayload = {"addOrUpdateTaints": put or None, "removeTaints": remove or None}
        keys = {each["key"] for each in (*put, *remove)}
        before = [each for each in present if each["key"] in keys]
        yield "taints", Change(group.field("taints"), before or None, put or None), request


def _blocks(group: Group, live: Json, context: Context) -> Edits:
    for block, undone in BLOCKS.items():
        present = live.get(block) or {}
        dropped = [name for name in present if f"{block}.{name}" in context.dropped]
        wanted = block_of(group, block) or (undone if dropped else {})
        if any((present.get(name) or None) != (wanted.get(name) or None) for name in (*wanted, *dropped)):
            yield block, Change(group.field(block), present or None, wanted), wanted
