"""The end of a group that has left the file."""

from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Impact, Step
from clusterwright.kinds.eks_cluster_config.nodes.drain import drain_nodes
from clusterwright.kinds.eks_cluster_config.nodes.node_status import NodeStatus
from clusterwright.kinds.eks_cluster_config.nodes.room import room_for


def retirement(
    status: NodeStatus, field: str, deletion: Call, cluster: Resource, context: Context
) -> list[Step]:
    """The deletion is listed while it waits, or a plan would show only the drain."""
    draining, _ = drain_nodes(status.api, status.members, field, context.reader)
    last = Step(deletion, impact=Impact.DISRUPTIVE, waits_for="its nodes to be drained" if draining else "")
    return room_for({member.id for member in status.members}, cluster, context).gate([*draining, last])
