"""A graph in the making: the file and the facts."""

from collections.abc import Mapping
from dataclasses import dataclass

from clusterwright.engine.documents import dig
from clusterwright.engine.graph import GraphBuilder
from clusterwright.engine.steps import Change, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.facts import Facts
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of
from clusterwright.kinds.eks_cluster_config.spec import POD_IDENTITY_AGENT, Spec


@dataclass(frozen=True, kw_only=True)
class Draft(Naming, GraphBuilder):
    spec: Spec
    facts: Facts

    @property
    def cluster(self) -> Json | None:
        return self.facts.cluster

    @property
    def adopted(self) -> bool:
        return self.facts.adopted

    @property
    def stack(self) -> str:
        """The stack that holds the cluster, if one does."""
        return stack_of(dig(self.cluster, "tags") or {})

    def named(self, key: str) -> dict[str, str]:
        """The tags of an EC2 part, with a name for the console."""
        return {**self.tags, "Name": f"{self.name}/{key}"}

    def tags_inside(self, own: Mapping[str, str] | None) -> dict[str, str]:
        """Of an add-on, profile, association or identity provider. eksctl gives these only their own."""
        return {**({} if self.adopted else self.tags), **(own or {})}

    def require_pod_identity(self, path: str) -> None:
        if not (self.spec.has_pod_identity_agent or self.spec.auto_mode.enabled or self.adopted):
            self.refuse(path, f"Pod Identity needs {POD_IDENTITY_AGENT} among the addons")

    def refuse(self, path: str, why: str) -> None:
        self.refusals.append(refuse(Change(path, None, dig(self.spec.written, path)), why))
