"""A running cluster, as an export reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from clusterwright.engine.documents import dig
from clusterwright.engine.ownership import PART_TAG, Marker, without_marker
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.iam.policies import boundary_of
from clusterwright.kinds.eks_cluster_config.iam.role import find_role, role_name
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in


@dataclass(frozen=True)
class Source:
    reader: Reader
    cluster: Json
    omissions: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.cluster["name"])

    @property
    def marker(self) -> Marker | None:
        return Marker.read(self.cluster.get("tags", {}))

    @property
    def naming(self) -> Naming:
        cloud = self.reader.cache.cloud
        return Naming(name=self.name, region=cloud.region, account=cloud.account, tags={})

    def omit(self, path: str, what: str) -> None:
        """A group that someone else built is not compared with its file, so no plan would show these."""
        self.omissions.append(f"{path}: {what}; add that by hand, or new nodes will lack it")

    def part(self, tags: Mapping[str, str]) -> str:
        """The key of what was built for this cluster. A file must describe that, rather than name it."""
        return tags.get(PART_TAG, "") if self.marker and Marker.read(tags) == self.marker else ""

    def own_role(self, arn: str | None) -> Json | None:
        role = find_role(self.reader, role_name(arn)) if arn else None
        return role if role and self.part(tags_in(role)) else None

    def role_fields(self, arn: str | None, arn_field: str, boundary_field: str) -> Json:
        role = self.own_role(arn)
        return {boundary_field: boundary_of(role)} if role else {arn_field: arn}

    def added_tags(self, tags: Mapping[str, str]) -> Json | None:
        """Those that a part has beside the cluster's."""
        inherited = self.cluster.get("tags", {}).items()
        return {
            key: value for key, value in users_tags(tags).items() if (key, value) not in inherited
        } or None


@dataclass(frozen=True)
class LiveGroup:
    """A node group of either type, with the version of the launch template that it runs."""

    type: str
    name: str
    stack: str
    subnets: Sequence[str]
    version: Json | None

    @property
    def managed(self) -> bool:
        return self.type == MANAGED

    @property
    def key(self) -> str:
        return f"{self.type}/{self.name}"

    @property
    def data(self) -> Json:
        return dig(self.version, "LaunchTemplateData") or {}

    def field(self, path: str = "") -> str:
        return f"{self.type}[{self.name}].{path}".rstrip(".")


def users_tags(tags: Mapping[str, str]) -> dict[str, str]:
    return {
        key: value for key, value in without_marker(tags).items() if "eksctl" not in key and key != "Name"
    }
