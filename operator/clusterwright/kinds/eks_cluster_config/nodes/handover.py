"""What nodes need of their cluster while work moves between groups and Auto Mode."""

from collections.abc import Sequence
from dataclasses import replace

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.errors import CloudError
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Impact, Step
from clusterwright.kinds.eks_cluster_config.model import Notes
from clusterwright.kinds.eks_cluster_config.nodes.compute import Compute, instance_ids, leaving_groups
from clusterwright.kinds.eks_cluster_config.nodes.drain import drain_nodes, release
from clusterwright.kinds.eks_cluster_config.nodes.forecast import COMPUTE_TYPE
from clusterwright.kinds.eks_cluster_config.nodes.node_status import Member
from clusterwright.kinds.eks_cluster_config.nodes.room import Room, is_dropped_auto_node, room_for
from clusterwright.kinds.eks_cluster_config.nodes.workloads import (
    OUT_OF_REACH,
    instance_id,
    is_out_of_reach,
    is_ready,
    list_nodes,
)

FIELD = "autoModeConfig"


class ClusterCompute(Compute):
    def leaving(self, scope: Scope) -> Sequence[str]:
        return sorted(each.name for each in leaving_groups(self, scope) if each.scaling_group["Instances"])

    def need_addons(self, cluster: Resource, scope: Scope) -> bool:
        if self.groups() or self.profiles:
            return True
        described, going = scope.live(cluster).raw, instance_ids(leaving_groups(self, scope))
        try:
            nodes = list_nodes(ClusterApi.of(described), scope.reader)
        except CloudError as error:
            if is_out_of_reach(error, described):
                return True
            raise
        staying = [node for node in nodes if is_ready(node) and instance_id(node) not in going]
        return any(node["metadata"].get("labels", {}).get(COMPUTE_TYPE) != "auto" for node in staying)

    def around_auto_mode(self, change: Step | None, cluster: Resource, context: Context) -> Sequence[Step]:
        if change is None and not context.notes(Notes).draining:
            return []
        described = context.live(cluster).raw
        try:
            return self._drain_dropped(change, ClusterApi.of(described), cluster, context)
        except CloudError as error:
            if change is None:
                return []
            if not is_out_of_reach(error, described):
                return [replace(change, waits_for=f"a look at its nodes: {error}")]
            running = described["computeConfig"].get("nodePools", ())
            drops = not self.auto_mode or set(running) - set(self.auto_pools)
            return Room(loss=OUT_OF_REACH if drops else "").mark([change], f"{FIELD}, undrained")

    def _drain_dropped(
        self, change: Step | None, api: ClusterApi, cluster: Resource, context: Context
    ) -> list[Step]:
        nodes = list_nodes(api, context.reader)
        members = [
            Member({"InstanceId": instance_id(node)}, node)
            for node in nodes
            if node["metadata"].get("labels", {}).get(COMPUTE_TYPE) == "auto"
        ]
        dropped = [each for each in members if each.node and is_dropped_auto_node(each.node, self)]
        released = list(release(api, [each for each in members if each not in dropped], FIELD))
        if change is None:
            return [*released[:-1], *(_noting(step, context, draining=None) for step in released[-1:])]
        room = room_for({each.id for each in dropped}, cluster, context)
        # Auto Mode would launch new nodes for pods that fit nowhere else, so such a drain could never end.
        draining = [] if room.loss else drain_nodes(api, dropped, FIELD, context.reader)[0]
        last = replace(
            change,
            impact=Impact.DISRUPTIVE if dropped else change.impact,
            waits_for="the nodes of Auto Mode to be drained" if draining else "",
        )
        steps = [*(_noting(step, context, draining=True) for step in draining), last]
        return [*released, *room.gate(steps, FIELD)]


def _noting(step: Step, context: Context, *, draining: bool | None) -> Step:
    """The note spares a cluster at rest the look for nodes to give back."""
    return replace(step, notes=context.notes(Notes).model_copy(update={"draining": draining}))
