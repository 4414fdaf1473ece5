"""Groups as status shows them."""

from collections.abc import Iterable

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig, without_none
from clusterwright.engine.errors import Waiting
from clusterwright.engine.observed import Health
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.managed import NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.node_status import node_status_of
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup


def group_status(parts: Iterable[Resource], scope: Scope) -> list[Json]:
    """Those that have left the file are listed for as long as they are being taken away."""
    leaving = () if scope.deleting else scope.leaving
    groups = [part for part in (*parts, *leaving) if isinstance(part, ScalingGroup | NodeGroup)]
    return [_status(part, scope) for part in groups]


def _status(part: ScalingGroup | NodeGroup, scope: Scope) -> Json:
    name = part.group.name if part.group else part.key.partition("/")[2]
    try:
        if (live := scope.find(part)) is None:
            return {"name": name, "state": "PENDING"}
    except Waiting:
        return {"name": name, "state": "UNKNOWN"}
    found, node_status = live.raw, node_status_of(live)
    row = {
        "name": name,
        "state": live.state if part.group or live.health is Health.LEAVING else "RETIRING",
        "desired": found.get("DesiredCapacity", dig(found, "scalingConfig.desiredSize")),
        "ready": node_status and node_status.ready,
        "version": (node_status and node_status.oldest_version) or found.get("version"),
    }
    return dict(without_none(row))
