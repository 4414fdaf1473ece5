"""Makes a group of either type smaller without ending a node that still has pods.

Given a lower size, Auto Scaling picks instances itself and drains none, behind a managed group too. So we
do as Cluster Autoscaler does: drain the nodes that are to go, and end each with a call that also lowers the
size by one. The new maximum is set last.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import autoscaling
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.drain import drain_nodes, marks, release
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member, NodeStatus, read_node_status
from clusterwright.kinds.eks_cluster_config.nodes.room import Room, room_for
from clusterwright.kinds.eks_cluster_config.nodes.sizes import Sizes
from clusterwright.kinds.eks_cluster_config.nodes.workloads import OUT_OF_REACH, Workloads, is_out_of_reach

SURPLUS_TO_GO = "its surplus nodes to be drained"


@dataclass(frozen=True)
class Shrink:
    group: Group
    now: Sizes
    wanted: Sizes
    scaling_group: Json
    cluster: Resource
    resize: Callable[[Sizes, Sizes], Step]  # Takes the group from the first sizes to the second.

    def steps(self, context: Context) -> list[Step]:
        cluster = context.live(self.cluster).raw
        last = replace(self.resize(self.now, self.wanted), impact=Impact.DISRUPTIVE)
        goal = f"{self.wanted.desired} nodes"
        try:
            status = read_node_status(self.scaling_group, self.group.name, cluster, context.reader)
            if len(status.active) <= self.wanted.desired:
                return [last]  # It only gives up instances that were never launched.
            surplus = self._surplus(status, Workloads.read(status.api, context.reader))
            room = room_for({member.id for member in surplus}, self.cluster, context)
            steps = self._remove(status, surplus, context)
            if first := self._make_way(status):
                steps = [*first, *(replace(step, waits_for="its lower minimum") for step in steps)]
        except (CloudError, Waiting) as error:
            if is_out_of_reach(error, cluster):
                return Room(loss=OUT_OF_REACH).mark([last], f"{goal}, undrained")
            return [replace(last, waits_for=f"a look at its nodes: {error}")]
        kept = [member for member in status.active if member not in surplus]
        return [
            *release(status.api, kept, self.group.field()),
            *room.gate([*steps, replace(last, call=self._last_call(), waits_for=SURPLUS_TO_GO)], goal),
        ]

    def _last_call(self) -> Call | None:
        """What is left to set once the surplus nodes have gone."""
        drained = Sizes(min(self.now.minimum, self.wanted.minimum), self.now.maximum, self.wanted.desired)
        return None if drained == self.wanted else self.resize(drained, self.wanted).call

    def _make_way(self, status: NodeStatus) -> list[Step]:
        """Auto Scaling goes below no minimum, and would fill a place that is still empty."""
        size = min(self.now.desired, len(status.active))
        if self.now.minimum <= self.wanted.minimum and size == self.now.desired:
            return []
        return [self.resize(self.now, Sizes(self.wanted.minimum, self.now.maximum, size))]

    def _surplus(self, status: NodeStatus, workloads: Workloads) -> list[Member]:
        """Zones stay even, or Auto Scaling would end more nodes to balance them."""
        kept, surplus = status.active, []
        zones = Counter(member.zone for member in kept)

        def worth(member: Member) -> tuple[bool, bool, int, int]:
            return not marks(member), member.ready, -zones[member.zone], len(workloads.on(member.node))

        while len(kept) > self.wanted.desired:
            surplus.append(member := min(kept, key=worth))
            kept.remove(member)
            zones[member.zone] -= 1
        return surplus

    def _remove(self, status: NodeStatus, surplus: list[Member], context: Context) -> list[Step]:
        field = self.group.field()
        draining, empty = drain_nodes(status.api, surplus, field, context.reader)
        terminate = autoscaling.terminate_instance_in_auto_scaling_group
        ends = [
            Step(
                terminate(InstanceId=member.id, ShouldDecrementDesiredCapacity=True),
                [Change(field, member.id, "terminated")],
                impact=Impact.DISRUPTIVE,
                waits_for="" if member in empty else "its drain",
            )
            for member in surplus
        ]
        due, later = ([step for step in ends if bool(step.waits_for) is waits] for waits in (False, True))
        return [*due, *draining, *later]


def after_shrink(step: Step) -> Step:
    return replace(step, waits_for=step.waits_for or SURPLUS_TO_GO)


def once_resized(step: Step, resizing: Sequence[Step]) -> Step:
    """It shares the approval of a destructive shrink, or the group would count as in motion while held."""
    if not resizing:
        return step
    last = resizing[-1]
    return Room(loss=last.loss, waits_for="the new size").gate([step], last.approves)[0]
