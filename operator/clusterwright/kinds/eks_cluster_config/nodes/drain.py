"""Empties nodes through the Eviction API, so that disruption budgets hold."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.engine.steps import Change, Impact, Step, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.budgets import lasting_obstacle
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member, NodeStatus, age
from clusterwright.kinds.eks_cluster_config.nodes.workloads import must_move

# Annotations on the nodes that we are taking away. They tell what we did from what someone else did.
RETIRING = "clusterwright.io/retiring"
CORDONED = "clusterwright.io/cordoned"  # Its value is the time.
PAIRED = "clusterwright.io/paired"  # Its group has grown by one for its successor.
RETURNING = "clusterwright.io/returning"  # Its roll was undone. The value is its group's size without it.
# A pod that outlives its grace period by this long is held by a finalizer, not by a process.
OVERSTAY = 300
SHARE_AT_ONCE = 10  # One node in this many.


def batch_size(node_status: NodeStatus) -> int:
    return max(1, node_status.desired // SHARE_AT_ONCE)


def marks(member: Member) -> set[str]:
    return {RETIRING, CORDONED, PAIRED, RETURNING} & (dig(member.node, "metadata.annotations") or {}).keys()


def mark(api: ClusterApi, member: Member, annotation: str, field: str, value: str = "true") -> Step:
    call = api.objects("nodes").patch(member.name, {"metadata": {"annotations": {annotation: value}}})
    fate = "to be kept" if annotation == RETURNING else "to be replaced"
    return Step(call, [Change(field, f"node {member.name}", fate)], impact=Impact.DISRUPTIVE)


def release(api: ClusterApi, members: Iterable[Member], field: str) -> Iterator[Step]:
    """Gives back nodes that were to go until the edit was undone."""
    for member in filter(marks, members):
        ours = CORDONED in marks(member)
        patch = {
            "metadata": {"annotations": dict.fromkeys(marks(member))},
            "spec": {"unschedulable": None} if ours else {},
        }
        call = api.objects("nodes").patch(member.name, patch)
        yield Step(call, [Change(field, f"node {member.name}", "back in service")], impact=Impact.IN_PLACE)


def cordon(api: ClusterApi, members: Iterable[Member], field: str) -> list[Step]:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    patch = {"metadata": {"annotations": {CORDONED: now}}, "spec": {"unschedulable": True}}
    return [
        Step(
            api.objects("nodes").patch(member.name, patch),
            [Change(field, f"node {member.name}", "cordoned")],
            impact=Impact.DISRUPTIVE,
        )
        for member in members
        if member.node and not dig(member.node, "spec.unschedulable")
    ]


def reopen(api: ClusterApi, nodes: Iterable[Json]) -> Iterator[Step]:
    """Lets pods that found no other node come back, for as long as the drain waits for an approval."""
    patch = {"metadata": {"annotations": {CORDONED: None}}, "spec": {"unschedulable": None}}
    for name in (node["metadata"]["name"] for node in nodes if cordoned_at(node)):
        change = Change("", f"node {name}", "back in service")
        yield Step(api.objects("nodes").patch(name, patch), [change], impact=Impact.IN_PLACE, if_held=True)


def cordoned_at(node: Json) -> str:
    """When we began to drain it, as Kubernetes writes times, or nothing."""
    return str(node["metadata"].get("annotations", {}).get(CORDONED, ""))


def drain(api: ClusterApi, member: Member, field: str, reader: Reader) -> list[Step]:
    """No steps means that the node is cordoned and empty."""
    if member.node is None:
        return []
    if cordoning := cordon(api, [member], field):
        return cordoning
    pods = reader.items(api.objects("pods").list(fieldSelector=f"spec.nodeName={member.name}"), "items")
    return [step for pod in pods if must_move(pod) for step in _evict(api, pod, member, field, reader)]


def drain_nodes(
    api: ClusterApi, members: Sequence[Member], field: str, reader: Reader
) -> tuple[list[Step], list[Member]]:
    """Closes every node first, so that no pod moves twice, and then empties a few at a time.

    Gives the next steps, and the nodes that were found empty on the way.
    """
    if cordoning := cordon(api, members, field):
        return cordoning, []
    occupied: list[list[Step]] = []
    empty = []
    for member in sorted(members, key=lambda member: member.id):
        if len(occupied) == max(1, len(members) // SHARE_AT_ONCE):
            break
        if steps := drain(api, member, field, reader):
            occupied.append(steps)
        else:
            empty.append(member)
    return [step for steps in occupied for step in steps], empty


def _evict(api: ClusterApi, pod: Json, member: Member, field: str, reader: Reader) -> Iterator[Step]:
    metadata = pod["metadata"]
    name = f"pod {metadata['namespace']}/{metadata['name']} on {member.name}"
    if "deletionTimestamp" not in metadata:
        call = api.objects("pods", metadata["namespace"]).evict(metadata["name"], metadata["uid"])
        obstacle = lasting_obstacle(api, pod, reader)
        yield Step(call, [Change(field, name, "evicted")], impact=Impact.DISRUPTIVE, obstacle=obstacle)
    elif member.ready and age(metadata["deletionTimestamp"]) < OVERSTAY:  # A dead kubelet never confirms.
        yield wait(f"{name} to stop", Change(field, name, "stopped"), impact=Impact.DISRUPTIVE)
