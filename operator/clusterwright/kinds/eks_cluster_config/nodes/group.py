"""One entry of nodeGroups or managedNodeGroups, with eksctl's defaults filled in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import model
from clusterwright.kinds.eks_cluster_config.nodes.scheduling import Taint, read_taints
from clusterwright.kinds.eks_cluster_config.parts.tags import CLUSTER_NAME, GROUP_NAME
from clusterwright.kinds.eks_cluster_config.spec import Spec

SELF_MANAGED: model.FieldPath = "nodeGroups"
MANAGED: model.FieldPath = "managedNodeGroups"
DEFAULT_FAMILY = "AmazonLinux2023"
DEFAULT_INSTANCE_TYPE = "m5.large"
DEFAULT_SIZE = 2
UNSET_MANAGED = model.ManagedNodeGroup.model_construct(name="")
UNSET_SELF_MANAGED = model.NodeGroup.model_construct(name="")

GroupPath = model.NodeGroupPath | model.ManagedNodeGroupPath
GroupPaths = tuple[GroupPath, ...]


class System(Enum):
    """Image families that boot alike. The value is what their names start with."""

    AL2023 = "AmazonLinux2023"
    AL2 = "AmazonLinux2"
    BOTTLEROCKET = "Bottlerocket"
    UBUNTU = "Ubuntu"
    WINDOWS = "Windows"


@dataclass(frozen=True)
class Group:
    spec: model.NodeGroup | model.ManagedNodeGroup
    cluster: str
    cluster_version: str | None = None  # The one that the file names by number.

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def managed(self) -> bool:
        return isinstance(self.spec, model.ManagedNodeGroup)

    @property
    def key(self) -> str:
        return f"{MANAGED if self.managed else SELF_MANAGED}/{self.name}"

    @property
    def as_managed(self) -> model.ManagedNodeGroup:
        """For the fields that only this type of group has. On the other type, they are all unset."""
        return self.spec if isinstance(self.spec, model.ManagedNodeGroup) else UNSET_MANAGED

    @property
    def as_self_managed(self) -> model.NodeGroup:
        return self.spec if isinstance(self.spec, model.NodeGroup) else UNSET_SELF_MANAGED

    @cached_property
    def written(self) -> Json:
        return as_written(self.spec)

    def get(self, path: GroupPath) -> Any:
        """The value as JSON, or None. It serves tables of fields, and blocks that are passed on whole."""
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
    def ssh(self) -> model.Ssh:
        return self.spec.ssh or model.Ssh()

    @property
    def security_groups(self) -> model.SecurityGroups:
        return self.spec.security_groups or model.SecurityGroups()

    @property
    def selector(self) -> model.InstanceSelector:
        return self.spec.instance_selector or model.InstanceSelector()

    @property
    def launch_template(self) -> model.LaunchTemplate | None:
        return self.as_managed.launch_template

    @property
    def release(self) -> str | None:
        return self.as_managed.release_version or None

    @property
    def allows_ssh(self) -> bool:
        return opens_ssh(self.ssh)

    @property
    def selects_types(self) -> bool:
        return any(value != "" for value in (self.get("instanceSelector") or {}).values())

    @property
    def mixed(self) -> bool:
        return not self.managed and bool(self.as_self_managed.instances_distribution or self.selects_types)

    @property
    def types_field(self) -> GroupPath:
        lists: list[GroupPath] = ["instancesDistribution.instanceTypes", "instanceTypes"]
        return next(filter(self.get, lists), "instanceSelector" if self.selects_types else "instanceType")

    @property
    def named_types(self) -> list[str]:
        """Empty where the selector or the user's launch template decides."""
        if (field := self.types_field) != "instanceType":
            return [] if field == "instanceSelector" else list(dict.fromkeys(self.get(field)))
        return [] if self.launch_template else [self.spec.instance_type or DEFAULT_INSTANCE_TYPE]

    @property
    def instance_name(self) -> str:
        name = self.spec.instance_name or f"{self.cluster}-{self.name}-Node"
        return f"{self.spec.instance_prefix}-{name}" if self.spec.instance_prefix else name


def opens_ssh(ssh: model.Ssh) -> bool:
    return bool(ssh.public_key or ssh.public_key_name) if ssh.allow is None else ssh.allow


def groups_of(parameters: model.Parameters) -> Iterator[Group]:
    version = Spec(parameters).final_version
    for specs in (parameters.node_groups, parameters.managed_node_groups):
        for spec in specs or ():
            yield Group(spec, parameters.metadata.name, version)
