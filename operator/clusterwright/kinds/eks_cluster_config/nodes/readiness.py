"""Whether a cluster that should have nodes can run a pod."""

from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.observed import Observed
from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.nodes.compute import ListedGroup, compute_of
from clusterwright.kinds.eks_cluster_config.nodes.managed import NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes.node_status import node_status_of
from clusterwright.kinds.eks_cluster_config.nodes.self_managed import ScalingGroup
from clusterwright.kinds.eks_cluster_config.nodes.workloads import list_nodes, takes_pods


def why_no_pod_can_run(cluster: Resource, scope: Scope) -> str:
    """A cluster with no compute in its file, or whose groups are scaled to zero, is as it was meant to be."""
    compute, described = compute_of(cluster), scope.live(cluster).raw
    if compute.profiles or dig(described, "computeConfig.enabled"):
        return ""
    leaving = [part for part in scope.leaving if isinstance(part, NodeGroup | ScalingGroup)]
    try:
        groups = [(listed, scope.find(listed)) for listed in compute.groups()]
        if any(live and _takes_pods(live) for _, live in groups):
            return ""
        expected = [listed.key for listed, live in groups if _size(listed, live)]
        expected += [part.key for part in leaving if _desired(scope.live(part))]
        # Nodes that the file does not list count too.
        if not expected or any(map(takes_pods, list_nodes(ClusterApi.of(described), scope.reader))):
            return ""
    except (CloudError, Waiting):
        # Without a look inside, it is known only where every group has gone.
        expected = [listed.key for listed in compute.groups() if listed.group.asked_for]
        if not expected or leaving or not all(_is_absent(listed, scope) for listed in compute.groups()):
            return ""
    return f"no pod can be scheduled, as no node of {', '.join(expected)} is Ready and open to pods"


def _takes_pods(live: Observed) -> bool:
    status = node_status_of(live)
    return status is not None and any(takes_pods(member.node) for member in status.members)


def _desired(live: Observed) -> int:
    return live.raw.get("DesiredCapacity") or dig(live.raw, "scalingConfig.desiredSize") or 0


def _size(listed: ListedGroup, live: Observed | None) -> int:
    return _desired(live) if live and live.state != "DELETING" else listed.group.asked_for


def _is_absent(listed: ListedGroup, scope: Scope) -> bool:
    try:
        return scope.find(listed) is None
    except Waiting:
        return False
