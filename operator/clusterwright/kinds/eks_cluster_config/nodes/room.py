"""Whether the pods of nodes that are to go have somewhere else to run.

The answer is worked out anew for each step of a drain, and for a plan. Pods may fit on the nodes that stay,
and the drain goes ahead. They may fit only once the nodes that the file asks for have come, and it waits.
Or they may fit nowhere, which makes it destructive. Nodes that an autoscaler might add do not count until
it has asked for them, as nothing says that one is installed.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Impact, Step, digest
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.compute import (
    Compute,
    ListedGroup,
    compute_of,
    find_group,
    instance_ids,
    leaving_groups,
)
from clusterwright.kinds.eks_cluster_config.nodes.drain import cordoned_at, reopen
from clusterwright.kinds.eks_cluster_config.nodes.forecast import (
    AUTO_POOL,
    COMPUTE_TYPE,
    auto_mode_node,
    future_node,
)
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.node_status import age, read_node_status
from clusterwright.kinds.eks_cluster_config.nodes.placement import Host, left_over, less, total_requests
from clusterwright.kinds.eks_cluster_config.nodes.sizes import APPLIED_SIZE_TAG, Sizes, sizes_after
from clusterwright.kinds.eks_cluster_config.nodes.succession import first_sizes
from clusterwright.kinds.eks_cluster_config.nodes.workloads import (
    Workloads,
    instance_id,
    must_move,
    pod_name,
    takes_pods,
)

# Seconds after which a pod that should have found a node is taken to have none.
TIME_TO_SCHEDULE = 5 * 60
LAST_NODES = "the cluster would be left with nothing to run pods on"
BUILT_IN_POOLS = ("general-purpose", "system")


@dataclass(frozen=True)
class Room:
    loss: str = ""
    waits_for: str = ""
    reopening: Sequence[Step] = ()  # For a drain that has begun, and turns out to strand pods.

    def mark(self, steps: Iterable[Step], goal: str = "") -> list[Step]:
        """Makes the steps destructive where pods have nowhere to go. One approval of `goal` releases all."""
        if not self.loss:
            return list(steps)
        return [
            step if step.refusal else replace(step, impact=Impact.DESTRUCTIVE, loss=self.loss, approves=goal)
            for step in steps
        ]

    def gate(self, steps: Iterable[Step], goal: str = "") -> list[Step]:
        """As `mark`, and makes them wait for room that is on its way."""
        marked = self.mark(steps, goal)
        return [
            *self.reopening,
            *(replace(step, waits_for=self.waits_for or step.waits_for) for step in marked),
        ]


@dataclass
class _Outlook:
    going: set[str]  # The ids of all instances that will not stay, whichever change takes them.
    coming: list[Host] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    taints: dict[str, list[Json]] = field(default_factory=dict)  # Those that the file gives each instance.


def room_for(instances: Collection[str], cluster: Resource, scope: Scope, *, replaced: bool = False) -> Room:
    """For a drain of these instances. `replaced` says that their group launches others in their place."""
    if not instances:
        return Room()
    compute, described = compute_of(cluster), scope.live(cluster).raw
    workloads = Workloads.read(ClusterApi.of(described), scope.reader)
    drained = [node for node in workloads.nodes if instance_id(node) in instances]
    if not drained:
        return Room()
    outlook = _outlook(compute, described, workloads, set(instances), scope, replaced=replaced)
    present, future = _hosts(compute, _running_pools(cluster, scope), workloads, drained, outlook)
    if not (present or future or compute.profiles or compute.auto_mode or replaced):
        return Room(loss=LAST_NODES)

    def needs_node(pods: Iterable[Json]) -> list[Json]:
        return [pod for pod in pods if must_move(pod) and not _runs_on_fargate(pod, compute)]

    began = min(filter(None, map(cordoned_at, drained)), default="")
    evicted = _evicted_and_unschedulable(workloads, drained, began) if began else []
    moving = needs_node([*evicted, *(pod for node in drained for pod in workloads.on(node))])
    # Pods that wait already, and those of other nodes that go, take their share of the same room.
    others = [node for node in workloads.nodes if instance_id(node) in outlook.going.difference(instances)]
    rivals = needs_node(pod for pod in workloads.unscheduled if pod not in evicted)
    rivals += needs_node(pod for node in others for pod in workloads.on(node))

    stranded = left_over(moving, [*present, *future], rivals)
    too_soon = stranded or (not began and not replaced) or left_over(moving, present, rivals)
    awaited = (
        f"nodes of {', '.join(outlook.awaited)} to take its pods" if outlook.awaited and too_soon else ""
    )
    if not awaited:
        stranded = stranded or [pod for pod in evicted if _waited(pod) > TIME_TO_SCHEDULE]
    if stranded:
        reopening = list(reopen(ClusterApi.of(described), drained)) if evicted else []
        example = min(map(pod_name, stranded))
        return Room(f"pods would have nowhere to run: {len(stranded)}, such as {example}", awaited, reopening)
    if evicted and not awaited:
        awaited = f"pod {min(map(pod_name, evicted))} to find a node"
    return Room(waits_for=awaited)


def roll_goal(group: Group) -> str:
    """What the approval of a roll covers: nodes with these very settings."""
    return f"roll to {digest(group.written)}"


def room_without_a_look(cluster: Resource, scope: Scope) -> Room:
    """Where the API server is out of reach, only the file says whether anything is left."""
    compute = compute_of(cluster)
    for listed in compute.groups():
        live = find_group(listed, scope)
        if (
            live.scaling_group["DesiredCapacity"]
            if live
            else first_sizes(listed.group, compute, scope).desired
        ):
            return Room()
    if compute.auto_mode and not _running_pools(cluster, scope) >= set(compute.auto_pools):
        return Room(waits_for="Auto Mode")
    return Room() if compute.profiles or compute.auto_mode else Room(loss=LAST_NODES)


def _running_pools(cluster: Resource, scope: Scope) -> set[str]:
    config = scope.live(cluster).raw.get("computeConfig", {})
    return set(config.get("nodePools", ())) if config.get("enabled") and not scope.busy(cluster) else set()


def _outlook(
    compute: Compute,
    cluster: Json,
    workloads: Workloads,
    instances: set[str],
    scope: Scope,
    *,
    replaced: bool,
) -> _Outlook:
    outlook = _Outlook(instances | instance_ids(leaving_groups(compute, scope)))
    for listed in compute.groups():
        with suppress(Refused):  # A group that cannot be built offers no room, and says why itself.
            missing, surplus = _difference(listed, compute, cluster, instances, scope, replaced=replaced)
            outlook.going.update(surplus)
            live, taints = find_group(listed, scope), [taint._asdict() for taint in listed.group.taints]
            outlook.taints |= dict.fromkeys(instance_ids([live] if live else []), taints)
            if missing:
                outlook.coming += [future_node(listed, workloads.nodes, scope.reader)] * missing
                outlook.awaited.append(listed.group.field())
    return outlook


def _difference(
    listed: ListedGroup, compute: Compute, cluster: Json, instances: set[str], scope: Scope, *, replaced: bool
) -> tuple[int, list[str]]:
    """How many Ready nodes a group of the file is yet to gain, and the instances that it has too many."""
    if (live := find_group(listed, scope)) is None:
        return first_sizes(listed.group, compute, scope).desired, []
    now = Sizes.of_scaling_group(live.scaling_group)
    size = sizes_after(listed.group, now, live.tags.get(APPLIED_SIZE_TAG, ""), "").desired
    status = read_node_status(live.scaling_group, listed.group.name, cluster, scope.reader)
    kept = [member for member in status.active if member.id not in instances]
    if not replaced and len(kept) < len(status.active):
        return 0, []  # It is the group that shrinks.
    ready = sorted((each for each in kept if each.ready), key=lambda each: not takes_pods(each.node))
    if len(ready) >= size:
        return 0, [member.id for member in ready[size:]] if size < now.desired else []
    failing = status.ready < now.desired and status.shortfall(scope.reader).overdue
    return 0 if failing and not replaced else size - len(ready), []


def _hosts(
    compute: Compute,
    running_pools: set[str],
    workloads: Workloads,
    drained: Sequence[Json],
    outlook: _Outlook,
) -> tuple[list[Host], list[Host]]:
    """Those that take pods now, and those that will."""

    def as_the_file_has_it(node: Json) -> Host:
        host = Host.of(node, workloads.on(node))
        return replace(host, taints=[*host.taints, *outlook.taints.get(instance_id(node), ())])

    present = [
        as_the_file_has_it(node)
        for node in workloads.nodes
        if takes_pods(node) and instance_id(node) not in outlook.going and _stays(node, compute)
    ]
    daemons = total_requests([pod for pod in workloads.on(drained[0]) if not must_move(pod)])
    future = [replace(host, free=less(host.free, daemons)) for host in outlook.coming]
    for pool in compute.auto_pools:
        if pool in running_pools:
            present.append(auto_mode_node(pool))
        else:
            future.append(auto_mode_node(pool))
            outlook.awaited.append(f"Auto Mode's pool {pool}")
    return present, future


def is_dropped_auto_node(node: Json, compute: Compute) -> bool:
    """Whether Auto Mode runs it now, and would not under the file."""
    labels = node["metadata"].get("labels", {})
    dropped = labels.get(AUTO_POOL) in BUILT_IN_POOLS and labels[AUTO_POOL] not in compute.auto_pools
    return labels.get(COMPUTE_TYPE) == "auto" and (dropped or not compute.auto_mode)


def _stays(node: Json, compute: Compute) -> bool:
    on_fargate = node["metadata"].get("labels", {}).get(COMPUTE_TYPE) == "fargate"  # It holds one pod.
    return not (on_fargate or is_dropped_auto_node(node, compute))


def _runs_on_fargate(pod: Json, compute: Compute) -> bool:
    metadata = pod["metadata"]
    labels = metadata.get("labels", {})
    return not pod["spec"].get("nodeSelector", {}).keys() - {
        "kubernetes.io/os",
        "kubernetes.io/arch",
    } and any(
        fnmatchcase(metadata["namespace"], selector.namespace)
        and all(
            key in labels and fnmatchcase(labels[key], value)
            for key, value in (selector.labels or {}).items()
        )
        for profile in compute.profiles
        for selector in profile.selectors
    )


def _evicted_and_unschedulable(workloads: Workloads, drained: Sequence[Json], began: str) -> list[Json]:
    """A replacement does not say which pod it replaces, so any new pod that could have run there counts."""
    hosts = [Host.of(node, ()) for node in drained]
    return [
        pod
        for pod in _unschedulable(workloads)
        if pod["metadata"]["creationTimestamp"] >= began and any(host.suits(pod) for host in hosts)
    ]


def _unschedulable(workloads: Workloads) -> Iterator[Json]:
    for pod in filter(must_move, workloads.unscheduled):
        if any(each.get("reason") == "Unschedulable" for each in dig(pod, "status.conditions") or ()):
            yield pod


def _waited(pod: Json) -> float:
    return age(pod["metadata"]["creationTimestamp"])
