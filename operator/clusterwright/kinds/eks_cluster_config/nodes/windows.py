"""The switch inside the cluster without which pods on Windows nodes get no address."""

from collections.abc import Iterator
from dataclasses import dataclass

from clusterwright.clouds.aws.cluster_api import ApiResource, ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.observed import USER, Health, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.names import SHARED

KEY = f"{SHARED}/windows-support"
NAME, SWITCH = "amazon-vpc-cni", "enable-windows-ipam"
OURS = "clusterwright.io/enabled-windows"


@dataclass(frozen=True, eq=False, kw_only=True)
class WindowsSupport(Resource):
    cluster: Resource

    key_pattern = KEY

    def observe(self, context: Context) -> Observed | None:
        if context.deleting or context.live(self.cluster).health is Health.STARTING:
            return None
        found = self._read(context)
        if dig(found, f"data.{SWITCH}") != "true":
            return None
        return Observed(
            id=NAME, managed_by="" if OURS in (dig(found, "metadata.annotations") or {}) else USER
        )

    def create(self, context: Context) -> Call:
        body = {"metadata": {"name": NAME, "annotations": {OURS: "true"}}, "data": {SWITCH: "true"}}
        maps = self._maps(context)
        return maps.patch(NAME, body) if self._read(context) else maps.create(body)

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(
            self._maps(context).patch(
                NAME, {"metadata": {"annotations": {OURS: None}}, "data": {SWITCH: "false"}}
            )
        )

    def _maps(self, context: Context) -> ApiResource:
        return ClusterApi.of(context.live(self.cluster).raw).objects("configmaps", "kube-system")

    def _read(self, context: Context) -> Json | None:
        return context.reader.find(self._maps(context).get(NAME))
