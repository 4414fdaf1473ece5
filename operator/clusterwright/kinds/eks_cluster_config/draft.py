"""A graph in the making: the file, the facts, and what cannot be built from them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Waiting
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Step, immutable, refuse
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster_info import Naming
from clusterwright.kinds.eks_cluster_config.facts import Facts
from clusterwright.kinds.eks_cluster_config.parts.tags import stack_of
from clusterwright.kinds.eks_cluster_config.spec import POD_IDENTITY_AGENT, Spec


@dataclass(frozen=True, kw_only=True)
class Draft(Naming):
    spec: Spec
    facts: Facts
    refusals: list[Step] = field(default_factory=list)
    unbuilt: dict[str, Exception] = field(default_factory=dict)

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

    def section(self, path: str, build: Callable[[], Iterable[Resource]]) -> list[Resource]:
        """The parts of one field, or none if a fact that they need could not be read."""
        try:
            return list(build())
        except (CloudError, Waiting) as error:
            self.unbuilt[path] = error
            return []

    def require_pod_identity(self, path: str) -> None:
        if not (self.spec.has_pod_identity_agent or self.spec.auto_mode.enabled or self.adopted):
            self.refuse(path, f"Pod Identity needs {POD_IDENTITY_AGENT} among the addons")

    def refuse(self, path: str, why: str) -> None:
        self.refusals.append(refuse(Change(path, None, dig(self.spec.written, path)), why))

    def hold(self, path: str, live: Any, wanted: Any) -> None:
        """Refuses a value that differs from one that cannot change."""
        if wanted not in (None, live):
            self.refusals.append(immutable(Change(path, live, wanted)))
