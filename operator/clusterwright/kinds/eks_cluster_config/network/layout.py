"""What the rest of the graph knows of the network, however it came to be."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from clusterwright.engine.resource import Resource
from clusterwright.kinds.eks_cluster_config.cluster_info import ClusterSubnet


@dataclass(frozen=True, kw_only=True)
class Network:
    vpc: Resource
    vpc_id: str | None  # None until it exists.
    cidr: str
    zones: Sequence[str]
    subnets: Sequence[ClusterSubnet]
    control_plane_subnets: Sequence[Resource]
    private_tables: Sequence[Resource] = ()
    gateway: Resource | None = None
    egress: Sequence[Resource] = ()  # What nodes need to reach AWS.
    ours: bool = False
    private: bool = False  # It has no route to the internet.
    served: Collection[str] = ()  # The services for which it has someone else's endpoint.

    @property
    def foundations(self) -> list[Resource]:
        """What cannot be deleted while a load balancer is in the VPC."""
        return [self.vpc, *(subnet.resource for subnet in self.subnets), *filter(None, [self.gateway])]
