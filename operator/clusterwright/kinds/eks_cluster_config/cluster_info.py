"""What node groups and other late parts need to know of their cluster."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.engine.context import Scope
from clusterwright.engine.errors import Refused
from clusterwright.engine.resource import Resource
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.parts.tags import name_suffix

LONGEST_NAME = 64
# Here EC2 goes by the partition's own domain in a trust policy.
OWN_EC2_PRINCIPAL = ("aws-cn", "aws-iso", "aws-iso-b")


def is_generated_name(name: str, cluster: str) -> bool:
    """Whether it has the form that `Naming.name_for` gives."""
    return bool(re.fullmatch(rf"{re.escape(cluster[:30])}-.+-[0-9a-f]{{8}}", name))


@dataclass(frozen=True, kw_only=True)
class Naming:
    """The names that follow from a cluster's own."""

    name: str
    region: str
    account: str
    tags: Mapping[str, str]

    @classmethod
    def of(cls, scope: Scope) -> "Naming":
        return Naming(name=scope.name, region=scope.cloud.region, account=scope.cloud.account, tags={})

    @property
    def naming(self) -> Json:
        return {each.name: getattr(self, each.name) for each in fields(Naming)}

    @property
    def partition(self) -> str:
        return partition_of(self.region).name

    def name_for(self, purpose: str) -> str:
        """A stable name for something that we make. IAM is global, so the region counts too."""
        suffix = name_suffix(self.region, self.name, purpose)
        return f"{self.name[:30]}-{purpose}"[: LONGEST_NAME - len(suffix) - 1] + f"-{suffix}"

    @property
    def ec2_principal(self) -> str:
        domain = partition_of(self.region).domain if self.partition in OWN_EC2_PRINCIPAL else "amazonaws.com"
        return f"ec2.{domain}"

    def policy_arn(self, name: str) -> str:
        return f"arn:{self.partition}:iam::aws:policy/{name}"

    def role_arn(self, name: str) -> str:
        return f"arn:{self.partition}:iam::{self.account}:role/{name}"


@dataclass(frozen=True)
class ClusterSubnet:
    resource: Resource
    zone: str
    public: bool
    names: Sequence[str] = ()  # Its id, which is empty until it exists, and its key in vpc.subnets.

    @property
    def id(self) -> str:
        return self.names[0]


@dataclass(frozen=True, kw_only=True)
class ClusterInfo(Naming):
    version: str  # What the control plane runs, or will be created with.
    control_plane: Resource
    vpc: Resource
    subnets: Sequence[ClusterSubnet]
    control_plane_groups: Sequence[Resource]
    cluster_group: Resource
    shared_group: Resource | None
    before_nodes: Sequence[Resource] = ()  # What a node cannot join without.
    cni_has_role: bool = False

    def subnets_for(
        self,
        field: str,
        private: bool,
        zones: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
    ) -> list[ClusterSubnet]:
        """The subnets that a group's `privateNetworking`, `availabilityZones` and `subnets` select."""
        if names:
            return [self._named(f"{field}.subnets", name) for name in dict.fromkeys(names)]
        kind = "private" if private else "public"
        found = [subnet for subnet in self.subnets if subnet.public != private]
        if not found:
            raise Refused(
                f"{field}.privateNetworking: the cluster has no {kind} subnets; "
                f"set it to {str(not private).lower()}, or list some in vpc.subnets.{kind}"
            )
        offered = sorted({subnet.zone for subnet in found})
        if missing := [zone for zone in zones or () if zone not in offered]:
            raise Refused(
                f"{field}.availabilityZones: the cluster has no {kind} subnet in {', '.join(missing)}; "
                f"use {', '.join(offered)}"
            )
        return [subnet for subnet in found if not zones or subnet.zone in zones]

    def _named(self, field: str, name: str) -> ClusterSubnet:
        for subnet in self.subnets:
            if name in subnet.names:
                return subnet
        raise Refused(f"{field}: {name} is not one of the cluster's subnets; list it in vpc.subnets")
