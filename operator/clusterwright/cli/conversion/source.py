"""One object on its way to being ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from clusterwright.cli.manifests.reading import Document, ManifestError
from clusterwright.jsontypes import Json
from clusterwright.spelling import FieldPath

# What tools record about their own work, which would be false of the new object.
BOOKKEEPING = (
    *("kubectl.kubernetes.io/", "crossplane.io/external-create-", "crossplane.io/composition-resource-name"),
    *("crossplane.io/composite", "crossplane.io/claim-", "upjet.crossplane.io/", "cnrm.cloud.google.com/"),
    *("meta.helm.sh/", "argocd.argoproj.io/tracking-id", "kustomize.toolkit.fluxcd.io/name"),
    "helm.toolkit.fluxcd.io/name",
)

Inputs = Mapping[tuple[str, str, str], Document]  # By group, kind and name.


@dataclass
class Source:
    document: Document
    inputs: Inputs
    project: str | None = None
    adopt: bool = False
    errors: list[ManifestError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def refuse(self, path: FieldPath, why: str) -> None:
        self.errors.append(self.document.error_at(path, why))

    def block(self, parent: Json, *path: str | int) -> Json:
        """The mapping at the path's last step, or an empty one. Validation reports any other value."""
        found = parent.get(str(path[-1]))
        if found is not None and not isinstance(found, dict):
            self.refuse(path, "expected a mapping")
        return found if isinstance(found, dict) else {}

    def metadata(self) -> Json:
        """The name, labels and annotations that carry over."""
        metadata = self.block(self.document.body, "metadata")
        kept: dict[str, Any] = {"name": self.document.name}
        for section in ("labels", "annotations"):
            entries = self.block(metadata, "metadata", section).items()
            kept[section] = {key: value for key, value in entries if not key.startswith(BOOKKEEPING)}
        return kept


@dataclass
class Converted:
    kind: str
    metadata: Json
    spec: Json
    cloud_name: str
    root: FieldPath = ("spec", "forProvider")  # Where the source keeps what became forProvider.

    def source_path(self, path: FieldPath) -> FieldPath:
        return (*self.root, *path[2:]) if path[:2] == ("spec", "forProvider") else path
