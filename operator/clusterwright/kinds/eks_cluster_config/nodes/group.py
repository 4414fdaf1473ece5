"""One entry of nodeGroups or managedNodeGroups, with eksctl's defaults filled in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.model import ManagedNodeGroup, NodeGroup, Parameters, Ssh
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import Taint, read_taints
from clusterwright.kinds.eks_cluster_config.parts.tags import CLUSTER_NAME, GROUP_NAME

SELF_MANAGED, MANAGED = "nodeGroups", "managedNodeGroups"
DEFAULT_FAMILY = "AmazonLinux2023"
DEFAULT_INSTANCE_TYPE = "m5.large"
DEFAULT_SIZE = 2


class System(Enum):
    """Image families that boot alike. The value is what their names start with."""

    AL2023 = "AmazonLinux2023"
    AL2 = "AmazonLinux2"
    BOTTLEROCKET = "Bottlerocket"
    UBUNTU = "Ubuntu"
    WINDOWS = "Windows"


@dataclass(frozen=True)
class Group:
    spec: NodeGroup | ManagedNodeGroup
    cluster: str

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def managed(self) -> bool:
        return isinstance(self.spec, ManagedNodeGroup)

    @property
    def key(self) -> str:
        return f"{MANAGED if self.managed else SELF_MANAGED}/{self.name}"

    @cached_property
    def written(self) -> Json:
        return as_written(self.spec)

    def get(self, path: str) -> Any:
        """The value as written, or None, also for a field that only the other type of group has."""
        return dig(self.written, path)

    def field(self, path: str = "") -> str:
        return f"{MANAGED if self.managed else SELF_MANAGED}[{self.name}].{path}".rstrip(".")

    def refusal(self, path: str, why: str) -> Refused:
        return Refused(f"{self.field(path)}: {why}")

    @property
    def family(self) -> str:
        return self.spec.ami_family or DEFAULT_FAMILY

    @cached_property
    def system(self) -> System:
        return next(system for system in System if self.family.startswith(system.value))

    @property
    def custom_image(self) -> str | None:
        return self.spec.ami if (self.spec.ami or "").startswith("ami-") else None

    @property
    def joins_itself(self) -> bool:
        """False where EKS picks the image and adds the command that joins the cluster."""
        return not self.managed or bool(self.custom_image) or self.system is System.UBUNTU

    @property
    def labels(self) -> dict[str, str]:
        labels = {GROUP_NAME: self.name, **(self.spec.labels or {})}
        # A cluster's name may be longer than a label's value, or end in a character that one may not.
        fitting = len(self.cluster) <= 63 and self.cluster[-1].isalnum()
        return dict(sorted(({CLUSTER_NAME: self.cluster} | labels if fitting else labels).items()))

    def tags(self, of_cluster: Mapping[str, str]) -> dict[str, str]:
        return {**of_cluster, **(self.spec.tags or {})}

    @property
    def asked_for(self) -> int:
        """How many nodes the spec wants at the start."""
        sizes = (self.spec.desired_capacity, self.spec.min_size, DEFAULT_SIZE)
        return next(size for size in sizes if size is not None)

    @cached_property
    def taints(self) -> list[Taint]:
        return read_taints(self.get("taints"), self.field("taints"))

    @property
    def ssh(self) -> Ssh:
        return self.spec.ssh or Ssh()

    @property
    def allows_ssh(self) -> bool:
        return opens_ssh(self.ssh)

    @property
    def selects_types(self) -> bool:
        return any(value != "" for value in (self.get("instanceSelector") or {}).values())

    @property
    def mixed(self) -> bool:
        return not self.managed and (self.get("instancesDistribution") is not None or self.selects_types)

    @property
    def types_field(self) -> str:
        written = (
            path for path in ("instancesDistribution.instanceTypes", "instanceTypes") if self.get(path)
        )
        return next(written, "instanceSelector" if self.selects_types else "instanceType")

    @property
    def named_types(self) -> list[str]:
        """Empty where the selector or the user's launch template decides."""
        if (field := self.types_field) != "instanceType":
            return [] if field == "instanceSelector" else list(dict.fromkeys(self.get(field)))
        return [] if self.get("launchTemplate") else [self.spec.instance_type or DEFAULT_INSTANCE_TYPE]

    @property
    def instance_name(self) -> str:
        name = self.spec.instance_name or f"{self.cluster}-{self.name}-Node"
        return f"{self.spec.instance_prefix}-{name}" if self.spec.instance_prefix else name


def opens_ssh(ssh: Ssh) -> bool:
    return bool(ssh.public_key or ssh.public_key_name) if ssh.allow is None else ssh.allow


def groups_of(parameters: Parameters) -> Iterator[Group]:
    for specs in (parameters.node_groups, parameters.managed_node_groups):
        for spec in specs or ():
            yield Group(spec, parameters.metadata.name)
