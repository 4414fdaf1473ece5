"""An eksctl file, with each block that it leaves out read as an empty one."""

from collections.abc import Sequence
from typing import Any

from clusterwright.engine.documents import as_written, dig
from clusterwright.kinds.eks_cluster_config import model

POD_IDENTITY_AGENT = "eks-pod-identity-agent"


class Spec:
    def __init__(self, file: model.Parameters) -> None:
        self.file, self.written = file, as_written(file)
        self.vpc = file.vpc or model.Vpc()
        self.iam = file.iam or model.ClusterIam()
        self.access = file.access_config or model.AccessConfig()
        self.auto_mode = file.auto_mode_config or model.AutoModeConfig()
        self.addons_config = file.addons_config or model.AddonsConfig()
        self.private_cluster = file.private_cluster or model.PrivateCluster()
        self.remote = file.remote_network_config or model.RemoteNetworkConfig()
        self.logging = (file.cloud_watch and file.cloud_watch.cluster_logging) or model.ClusterLogging()
        self.nat_mode = self.vpc.nat.gateway if self.vpc.nat else None
        self.addons = file.addons or []
        self.fargate_profiles = file.fargate_profiles or []
        self.groups: Sequence[model.NodeGroup | model.ManagedNodeGroup] = [
            *(file.node_groups or ()),
            *(file.managed_node_groups or ()),
        ]
        self.has_compute = bool(self.groups or self.fargate_profiles)
        self.has_pod_identity_agent = any(addon.name == POD_IDENTITY_AGENT for addon in self.addons)
        # The version that the file asks for by number.
        self.final_version = None if file.metadata.version in ("auto", "latest") else file.metadata.version

    def get(self, path: model.FieldPath) -> Any:
        return dig(self.written, path)
