"""Empties nodes through the Eviction API, so that disruption budgets hold."""

from collections.abc import Iterable, Iterator, Sequence

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.engine.steps import Change, Impact, Step, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member, NodeStatus, age

# Annotations on the nodes that we are taking away. They tell what we did from what someone else did.
RETIRING = "clusterwright.io/retiring"
CORDONED = "clusterwright.io/cordoned"
PAIRED = "clusterwright.io/paired"  # Its group has grown by one for its successor.
MIRROR = "kubernetes.io/config.mirror"
# A pod that outlives its grace period by this long is held by a finalizer, not by a process.
OVERSTAY = 300
SHARE_AT_ONCE = 10  # One node in this many.


def batch_size(node_status: NodeStatus) -> int:
    return max(1, node_status.desired // SHARE_AT_ONCE)


def marks(member: Member) -> set[str]:
    return {RETIRING, CORDONED, PAIRED} & (dig(member.node, "metadata.annotations") or {}).keys()


def mark(api: ClusterApi, member: Member, annotation: str, field: str) -> Step:
    call = api.objects("nodes").patch(member.name, {"metadata": {"annotations": {annotation: "true"}}})
    return Step(call, [Change(field, f"node {member.name}", "to be replaced")], impact=Impact.DISRUPTIVE)


def release(node_status: NodeStatus, members: Iterable[Member], field: str) -> Iterator[Step]:
    """Gives back nodes that were to go until the edit was undone."""
    for member in filter(marks, members):
        ours = CORDONED in marks(member)
        patch = {
            "metadata": {"annotations": dict.fromkeys(marks(member))},
            "spec": {"unschedulable": None} if ours else {},
        }
        call = node_status.api.objects("nodes").patch(member.name, patch)
        yield Step(call, [Change(field, f"node {member.name}", "back in service")], impact=Impact.IN_PLACE)


def cordon(api: ClusterApi, members: Iterable[Member], field: str) -> list[Step]:
    patch = {"metadata": {"annotations": {CORDONED: "true"}}, "spec": {"unschedulable": True}}
    return [
        Step(
            api.objects("nodes").patch(member.name, patch),
            [Change(field, f"node {member.name}", "cordoned")],
            impact=Impact.DISRUPTIVE,
        )
        for member in members
        if member.node and not dig(member.node, "spec.unschedulable")
    ]


def drain(api: ClusterApi, member: Member, field: str, reader: Reader) -> list[Step]:
    """No steps means that the node is cordoned and empty."""
    if member.node is None:
        return []
    if cordoning := cordon(api, [member], field):
        return cordoning
    pods = reader.items(api.objects("pods").list(fieldSelector=f"spec.nodeName={member.name}"), "items")
    return [step for pod in pods if _must_move(pod) for step in _evict(api, pod, member, field)]


def drain_group(node_status: NodeStatus, field: str, reader: Reader) -> Sequence[Step]:
    """Closes every node first, so that no pod moves twice, and then empties a few at a time."""
    if cordoning := cordon(node_status.api, node_status.members, field):
        return cordoning
    occupied: list[list[Step]] = []
    for member in node_status.members:
        if len(occupied) < batch_size(node_status) and (
            steps := drain(node_status.api, member, field, reader)
        ):
            occupied.append(steps)
    return [step for steps in occupied for step in steps]


def once_drained(draining: Sequence[Step], deletion: Call) -> list[Step]:
    """The deletion is listed while it waits, or a plan would show only the drain."""
    return [
        *draining,
        Step(deletion, impact=Impact.DISRUPTIVE, waits_for="its nodes to be drained" if draining else ""),
    ]


def _must_move(pod: Json) -> bool:
    metadata = pod["metadata"]
    return not (
        any(owner["kind"] == "DaemonSet" for owner in metadata.get("ownerReferences", ()))
        or MIRROR in metadata.get("annotations", {})
        or dig(pod, "status.phase") in ("Succeeded", "Failed")
    )


def _evict(api: ClusterApi, pod: Json, member: Member, field: str) -> Iterator[Step]:
    metadata = pod["metadata"]
    name = f"pod {metadata['namespace']}/{metadata['name']} on {member.name}"
    if "deletionTimestamp" not in metadata:
        call = api.objects("pods", metadata["namespace"]).evict(metadata["name"], metadata["uid"])
        yield Step(call, [Change(field, name, "evicted")], impact=Impact.DISRUPTIVE)
    elif member.ready and age(metadata["deletionTimestamp"]) < OVERSTAY:  # A dead kubelet never confirms.
        yield wait(f"{name} to stop", Change(field, name, "stopped"), impact=Impact.DISRUPTIVE)
