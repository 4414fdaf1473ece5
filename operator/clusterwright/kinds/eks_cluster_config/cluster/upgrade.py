"""How a control plane moves to a later Kubernetes version."""

from collections.abc import Sequence

from clusterwright.clouds.aws.calls import eks
from clusterwright.clouds.aws.cluster_api import ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Refused, Waiting
from clusterwright.engine.graph import Upgrade
from clusterwright.engine.observed import Observed
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.catalogue import not_offered, offered_versions
from clusterwright.kinds.eks_cluster_config.settings import minor

MOST_SKEW = 3  # Minor versions by which a kubelet may trail the control plane.


class ClusterUpgrade(Upgrade):
    def running(self, live: Observed) -> str:
        return str(live.raw["version"])

    def path(self, live: Observed, context: Context) -> Sequence[str]:
        running = self.running(live)
        if minor(self.wanted) < minor(running):
            raise Refused(f"a cluster is never rolled back; set it to {running} or later")
        if live.managed_by:
            raise Refused(f"{live.managed_by} holds the cluster, so upgrade it there")
        if self.wanted not in (offered := offered_versions(context.reader)):
            raise Refused(not_offered(self.wanted, offered))
        return [f"1.{number + 1}" for number in range(minor(running), minor(self.wanted))]

    def call(self, version: str, live: Observed, context: Context) -> Call:
        if too_old := _left_behind(context, live.raw, version):
            raise Refused(f"the node {too_old} would be over {MOST_SKEW} versions behind; replace it first")
        return eks.update_cluster_version(name=context.name, version=version)


def _left_behind(scope: Scope, cluster: Json, version: str) -> str | None:
    """Nodes that the file does not list count too, where the cluster lets us see them."""
    try:
        nodes = scope.reader.items(ClusterApi.of(cluster).objects("nodes").list(), "items")
    except (CloudError, Waiting):
        return None
    kubelets = {node["metadata"]["name"]: dig(node, "status.nodeInfo.kubeletVersion") for node in nodes}
    old = (
        name for name, kubelet in kubelets.items() if kubelet and minor(version) - minor(kubelet) > MOST_SKEW
    )
    return min(old, default=None)
