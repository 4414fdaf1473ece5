"""How kinds and objects are identified in Kubernetes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ApiKind:
    group: str
    version: str
    kind: str

    @property
    def plural(self) -> str:
        return f"{self.kind.lower()}s"

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}".lstrip("/")


SECRET = ApiKind("", "v1", "Secret")
NAMESPACE = ApiKind("", "v1", "Namespace")
CRD = ApiKind("apiextensions.k8s.io", "v1", "CustomResourceDefinition")
