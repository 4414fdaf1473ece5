"""AWS clusters, each of which registers a membership in its fleet."""

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at
from clusterwright_sandbox.google.errors import ApiError
from clusterwright_sandbox.google.lifecycle import Resources
from clusterwright_sandbox.google.multicloud import rules
from clusterwright_sandbox.google.multicloud.resources import MulticloudResources
from clusterwright_sandbox.google.operations import Failure
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc, State
from clusterwright_sandbox.google.switches import Switch
from clusterwright_sandbox.google.tls import CERTIFICATE
from clusterwright_sandbox.google.wire import timestamp


class Clusters(MulticloudResources):
    message = "AwsCluster"
    list_key = "awsClusters"
    id_parameter = "awsClusterId"

    def __init__(self, state: State, node_pools: Resources, memberships: Resources) -> None:
        super().__init__(state)
        self._node_pools, self._memberships = node_pools, memberships
        self._lingering: dict[Name, Json] = {}

    def get(self, rpc: Rpc) -> Json:
        if (deleted := self._lingering.pop(rpc.name, None)) and not rpc.name.find():
            return self.view(rpc.name, deleted)
        return super().get(rpc)

    def server_config(self, rpc: Rpc) -> Json:
        versions = [
            {"version": v} | ({"enabled": True} if on else {}) for v, on in self.state.versions.items()
        ]
        return {
            "name": rpc.name.text(uses_project_number=self.uses_project_number),
            "validVersions": versions[::-1],
            "supportedAwsRegions": rules.aws_regions(rpc.name.location),
        }

    def access_token(self, rpc: Rpc) -> Json:
        if "endpoint" not in self.existing(rpc.name):
            raise ApiError("FAILED_PRECONDITION", "The cluster has no endpoint")
        token = f"sandbox-cluster-token-{self.world.uuid()}"
        return {"accessToken": token, "expirationTime": timestamp(self.world.now() + 3600)}

    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        super().admit(name, resource, before)
        rules.check_cluster(name.location, resource)
        wanted, current = resource["controlPlane"]["version"], at(before or {}, "controlPlane.version")
        rules.check_version(self.state, "control_plane.version", wanted, current)
        rules.fill_cluster(self.state, resource)

    def check_delete(self, rpc: Rpc, resource: Json) -> Failure | None:
        if _pools_of(rpc.name).siblings:
            as_invalid = self.state.on(Switch.NODE_POOLS_BLOCK_AS_INVALID)
            status = "INVALID_ARGUMENT" if as_invalid else "FAILED_PRECONDITION"
            raise ApiError(status, "The cluster cannot be deleted while it has node pools")
        return super().check_delete(rpc, resource)

    def set_status(self, name: Name, resource: Json, verb: str, ended: bool, failure: Failure | None) -> None:
        super().set_status(name, resource, verb, ended, failure)
        if verb == "create" and ended and not failure:
            self._bring_up(name, resource)

    def _bring_up(self, name: Name, cluster: Json) -> None:
        path, pool = name.text(uses_project_number=True), f"{name.project.id}.svc.id.goog"
        membership = self._membership(name, cluster)
        link = {"resourceLink": f"//gkemulticloud.googleapis.com/{path}"}
        if not membership.find():
            self._memberships.put(membership, {"endpoint": {"multiCloudCluster": link}})
        if self.state.on(Switch.SINGULAR_MEMBERSHIP):
            membership = membership._replace(collection="membership")
        cluster["fleet"] = cluster["fleet"] | {"membership": membership.text(uses_project_number=True)}
        cluster["endpoint"] = f"gke-{cluster['uid'][:8]}-cp.elb.{cluster['awsRegion']}.sandbox.invalid"
        cluster["clusterCaCertificate"] = CERTIFICATE
        issuer = f"https://{name.location}-gkemulticloud.googleapis.com/v1/{path}"
        cluster["workloadIdentityConfig"] = {
            "issuerUri": issuer,
            "workloadPool": pool,
            "identityProvider": issuer,
        }

    def _membership(self, name: Name, cluster: Json) -> Name:
        return self.state.projects.parse(
            f"{cluster['fleet']['project']}/locations/global/memberships/{name.id}"
        )

    def remove(self, name: Name) -> None:
        cluster, pools = self.existing(name), _pools_of(name)
        for pool in list(pools.siblings):
            self._node_pools.remove(pools._replace(id=pool))
        membership = self._membership(name, cluster)
        link = at(membership.find() or {}, "endpoint.multiCloudCluster.resourceLink") or ""
        if link.endswith(name.text(uses_project_number=True)):
            self._memberships.remove(membership)
        if self.state.on(Switch.CLUSTERS_LINGER):
            self._lingering[name] = cluster
        super().remove(name)


def _pools_of(cluster: Name) -> Name:
    return cluster._replace(collection=f"awsClusters/{cluster.id}/awsNodePools", id="")
