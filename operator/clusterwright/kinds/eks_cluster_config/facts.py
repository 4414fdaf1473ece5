"""What discovery learns from AWS. With the spec, it is all that the graph is built from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from clusterwright.engine.facts import Fact
from clusterwright.engine.steps import Change
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import Chosen
from clusterwright.kinds.eks_cluster_config.parts.catalogue import Offer


@dataclass(frozen=True, kw_only=True)
class OwnVpc:
    """The VPC that we build."""

    live: Json | None
    zones: Sequence[str]
    subnet_ids: Mapping[str, str]  # By their part's key.
    nat_keys: Collection[str]


@dataclass(frozen=True, kw_only=True)
class OtherVpc:
    """One that the file names, or that an adopted cluster runs in."""

    id: str | None
    live: Json | None = None
    subnets: Sequence[Json] = ()
    route_tables: Sequence[Json] = ()
    endpoints: Sequence[Json] = ()  # Other people's.
    nat_mode: str = ""
    dns_off: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class FoundGroup:
    """A managed group under one of the names of an entry."""

    raw: Json
    is_ours: bool
    launch_changes: Sequence[Change] | None  # None if the entry is refused.

    @property
    def name(self) -> str:
        return str(self.raw["nodegroupName"])

    @property
    def serves(self) -> bool:
        """Or soon will."""
        return self.raw["status"] not in ("CREATE_FAILED", "DELETING", "DELETE_FAILED")


@dataclass(frozen=True, kw_only=True)
class GroupFacts:
    inherited: str = ""  # Its name in AWS, if it was there before the cluster was adopted.
    profile_roles: Sequence[Json] = ()  # Those of iam.instanceProfileARN.
    found: Sequence[FoundGroup] = ()  # Oldest first.
    recorded_names: Sequence[str] = ()  # The names in EKS under which status has seen it.


@dataclass(frozen=True, kw_only=True)
class Facts:
    """A field holds an empty value where the spec gives no reason to read it."""

    account: str
    deleting: bool
    cluster: Json | None
    had_cluster: bool
    had_log_group: bool
    adopted: bool  # Someone else built the cluster.
    version: str  # What the control plane runs, or will be created with.
    vpc: OwnVpc | OtherVpc
    usable_zones: Sequence[str]
    security_groups: Fact[list[Json]]  # Those in the VPC.
    endpoint_services: Fact[dict[str, Json]]  # By their short names.
    installed_addons: Fact[list[str]]
    addon_offers: Mapping[str, Fact[Offer]]
    eksctl_roles: Fact[list[Json]]
    pod_identity_roles: Fact[dict[str, str]]  # Their ARNs, by the association's key.
    fargate_role: Fact[str | None]
    groups: Mapping[str, Fact[GroupFacts]]  # By their part's key.
    chosen: Chosen
