"""Node pools of an AWS cluster."""

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.google.errors import ApiError, not_found, require
from clusterwright_sandbox.google.multicloud import rules
from clusterwright_sandbox.google.multicloud.resources import MulticloudResources
from clusterwright_sandbox.google.projects import Name
from clusterwright_sandbox.google.state import Rpc


class NodePools(MulticloudResources):
    message = "AwsNodePool"
    list_key = "awsNodePools"
    id_parameter = "awsNodePoolId"

    def list_page(self, rpc: Rpc) -> Json:
        self._cluster(rpc.name)
        return super().list_page(rpc)

    def admit(self, name: Name, resource: Json, before: Json | None) -> None:
        cluster = self._cluster(name)
        if cluster["state"] in ("PROVISIONING", "STOPPING"):
            raise ApiError("FAILED_PRECONDITION", f"The cluster is {cluster['state']}")
        super().admit(name, resource, before)
        version, newest = resource["version"], cluster["controlPlane"]["version"]
        rules.check_version(self.state, "version", version, before["version"] if before else None)
        is_supported = rules.version_numbers(version) <= rules.version_numbers(newest)
        require(is_supported, "version", f"newer than the control plane's {newest}")
        sizes, config = resource["autoscaling"], resource["config"]
        require(
            sizes["minNodeCount"] <= sizes["maxNodeCount"], "autoscaling", "the minimum exceeds the maximum"
        )
        config.setdefault("imageType", "ubuntu")
        if "spotConfig" not in config:
            config.setdefault("instanceType", "m5.large")
        rules.fill_volume(self.state, config, "rootVolume", 32)

    def _cluster(self, pool: Name) -> Json:
        name = pool._replace(collection="awsClusters", id=pool.collection.split("/")[1])
        if (cluster := name.find()) is None:
            raise not_found(name.text(uses_project_number=self.uses_project_number))
        return cluster
