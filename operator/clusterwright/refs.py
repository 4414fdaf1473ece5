"""How kinds and objects are identified in Kubernetes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from clusterwright.jsontypes import Json


@dataclass(frozen=True)
class ApiKind:
    group: str
    version: str
    kind: str
    namespaced: bool = False
    irregular_plural: str = field(default="", compare=False)

    @property
    def plural(self) -> str:
        return self.irregular_plural or f"{self.kind.lower()}s"

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}".lstrip("/")


class ObjectRef(NamedTuple):
    """One object: its group and kind, its name, and its namespace if the kind has them."""

    api: ApiKind
    name: str
    namespace: str = ""

    @classmethod
    def of(cls, api: ApiKind, body: Json) -> "ObjectRef":
        """As the API server does, this ignores a namespace on an object of a cluster-scoped kind."""
        metadata = body["metadata"]
        return cls(api, metadata["name"], metadata["namespace"] if api.namespaced else "")

    @property
    def group(self) -> str:
        return self.api.group

    @property
    def kind(self) -> str:
        return self.api.kind

    @property
    def qualified_name(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def in_words(self) -> str:
        """For a sentence: `MskCluster orders`, or `Secret shop/brokers`."""
        return f"{self.kind} {self.qualified_name}"

    def __str__(self) -> str:
        return f"{self.kind}/{self.qualified_name}"


SECRET = ApiKind("", "v1", "Secret", namespaced=True)
NAMESPACE = ApiKind("", "v1", "Namespace")
CRD = ApiKind("apiextensions.k8s.io", "v1", "CustomResourceDefinition")
