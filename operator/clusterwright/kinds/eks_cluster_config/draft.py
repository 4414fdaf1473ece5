"""A graph in the making: the file, the cluster as it runs, and the edits that cannot be made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from clusterwright.clouds.aws.partitions import partition_of
from clusterwright.engine.cloud import Json
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.errors import Refused
from clusterwright.engine.steps import Change, immutable
from clusterwright.kinds.eks_cluster_config.cluster.settings import AUTO_MODE
from clusterwright.kinds.eks_cluster_config.model import Parameters
from clusterwright.kinds.eks_cluster_config.parts.eks import find_cluster
from clusterwright.kinds.eks_cluster_config.parts.services import afresh
from clusterwright.kinds.eks_cluster_config.parts.steps import Refusal, would_widen
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG, stack_of
from clusterwright.kinds.eks_cluster_config.safeguards import SAFEGUARDS, restore_safeguards
from clusterwright.kinds.eks_cluster_config.site import Naming

POD_IDENTITY_AGENT = "eks-pod-identity-agent"


@dataclass(frozen=True, kw_only=True)
class Draft(Naming):
    parameters: Parameters
    spec: Json  # The same, as the user wrote it.
    scope: Scope
    cluster: Json | None
    adopted: bool
    refusals: list[Refusal] = field(default_factory=list)

    @classmethod
    def of(cls, parameters: Parameters, scope: Scope) -> Self:
        # An old "not found" would have us build a second network beside a cluster.
        cluster = find_cluster(scope.reader, scope.name) or find_cluster(afresh(scope).reader, scope.name)
        if cluster and BUILT_TAG in cluster.get("tags", {}):
            scope.chosen["built"] = cluster["createdAt"]  # So that the tag is put back if it is removed.
        spec = as_written(parameters)
        if cluster is None:
            scope.chosen.pop(SAFEGUARDS, None)
        removals = restore_safeguards(spec, scope.chosen)
        draft = cls(
            name=scope.name,
            region=scope.cloud.region,
            account=scope.cloud.account,
            partition=partition_of(scope.cloud.region).name,
            tags=parameters.metadata.tags or {},
            parameters=Parameters.model_validate(spec) if removals else parameters,
            spec=spec,
            scope=scope,
            cluster=cluster,
            adopted=cluster is not None and scope.chosen.get("built") != cluster["createdAt"],
        )
        for change in removals:
            draft.refuse_change(change, would_widen(change))
        return draft

    def get(self, path: str, default: Any = None) -> Any:
        value = dig(self.spec, path)
        return default if value is None else value

    @property
    def naming(self) -> Json:
        return {each.name: getattr(self, each.name) for each in fields(Naming)}

    @property
    def groups(self) -> Sequence[Json]:
        return [*self.get("nodeGroups", ()), *self.get("managedNodeGroups", ())]

    @property
    def has_compute(self) -> bool:
        return bool(self.groups or self.get("fargateProfiles"))

    @property
    def has_pod_identity_agent(self) -> bool:
        return any(addon["name"] == POD_IDENTITY_AGENT for addon in self.get("addons", ()))

    @property
    def final_version(self) -> str | None:
        """The version that the file asks for by number."""
        version = self.parameters.metadata.version
        return None if version in ("auto", "latest") else version

    @property
    def keeper(self) -> str:
        """The stack that holds the cluster, if one does."""
        return stack_of(dig(self.cluster, "tags") or {})

    def named(self, key: str) -> dict[str, str]:
        """The tags of an EC2 part, with a name for the console."""
        return {**self.tags, "Name": f"{self.name}/{key}"}

    def tags_inside(self, own: Mapping[str, str] | None) -> dict[str, str]:
        """Of an add-on, profile, association or identity provider. eksctl gives these only their own."""
        return {**({} if self.adopted else self.tags), **(own or {})}

    def require_pod_identity(self, path: str) -> None:
        if not (self.has_pod_identity_agent or self.get(AUTO_MODE) or self.adopted):
            self.refuse(path, f"Pod Identity needs {POD_IDENTITY_AGENT} among the addons")

    def refuse(self, path: str, why: str) -> None:
        self.refuse_change(Change(path, None, self.get(path)), why)

    def refuse_change(self, change: Change, why: str = "") -> None:
        """Nothing is built from a file with a fault. A running cluster takes the file's other edits."""
        why = why or immutable(change).refusal
        if self.scope.deleting:
            return
        if self.cluster is None:
            raise Refused(f"{change.field}: {why}")
        self.refusals.append(Refusal(key=change.field, change=change, why=why))

    def hold(self, path: str, live: Any) -> None:
        """Refuses a value that differs from one that cannot change."""
        if self.get(path, live) != live:
            self.refuse_change(Change(path, live, self.get(path)))
