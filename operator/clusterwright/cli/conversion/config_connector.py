"""Config Connector's GKEHubFeature."""

from clusterwright.cli.conversion.source import Converted, Source
from clusterwright.cli.manifests.reading import Document
from clusterwright.jsontypes import Json
from clusterwright.names import EXTERNAL_NAME

HUB = "gkehub.cnrm.cloud.google.com"
PROJECTS = "resourcemanager.cnrm.cloud.google.com"
ANNOTATION = "cnrm.cloud.google.com/"


def hub_feature(source: Source) -> Converted:
    document, metadata = source.document, source.metadata()
    given = source.block(document.body, "spec")
    name, project = _resource_id(document), _project(source, document)
    for_provider: Json = {"name": name} | ({"project": project} if project else {})
    for_provider |= {key: value for key, value in given.items() if key not in ("resourceID", "projectRef")}
    # Config Connector copies an object's labels to the cloud, except those with a prefix.
    if labels := {key: value for key, value in metadata["labels"].items() if "/" not in key}:
        for_provider["labels"] = labels
    settings = source.block(given, "spec", "spec")
    _resolve_membership(source, source.block(settings, "spec", "spec", "multiclusteringress"), project)

    spec: Json = {"forProvider": for_provider}
    if _annotation(document, "deletion-policy") == "abandon":
        spec["deletionPolicy"] = "Orphan"
    if document.written(("status", "createTime")):
        metadata["annotations"][EXTERNAL_NAME] = name  # It exists, and Config Connector knew it by name.
    return Converted("HubFeature", metadata, spec, name, root=("spec",))


def _annotation(document: Document, name: str) -> str:
    return document.written(("metadata", "annotations", ANNOTATION + name))


def _resource_id(document: Document) -> str:
    return document.written(("spec", "resourceID")) or document.name


def _project(source: Source, document: Document) -> str | None:
    if external := document.written(("spec", "projectRef", "external")):
        return external.removeprefix("projects/")
    if not (name := document.written(("spec", "projectRef", "name"))):
        return _annotation(document, "project-id") or source.project
    if project := source.inputs.get((PROJECTS, "Project", name)):
        return _resource_id(project)
    if not source.project:
        why = f"only the Project object {name} knows the project's id; add it to the input, or give --project"
        source.refuse(("spec", "projectRef", "name"), why)
    return source.project


def _resolve_membership(source: Source, ingress: Json, project: str | None) -> None:
    """Our reference names an AwsCluster, so theirs becomes the membership's path."""
    path = ("spec", "spec", "multiclusteringress", "configMembershipRef")
    if not (reference := source.block(ingress, *path)):
        return
    del ingress["configMembershipRef"]
    if external := reference.get("external"):
        ingress["configMembership"] = external
    elif membership := source.inputs.get((HUB, "GKEHubMembership", str(reference.get("name")))):
        location = membership.written(("spec", "location")) or "global"
        owner = _annotation(membership, "project-id") or project
        if not owner:
            source.refuse((*path, "name"), "the membership's project is unknown; give --project")
        ingress["configMembership"] = (
            f"projects/{owner}/locations/{location}/memberships/{_resource_id(membership)}"
        )
    else:
        ingress["configMembership"] = "projects/-/locations/-/memberships/-"  # One error is enough.
        source.refuse((*path, "name"), "add that GKEHubMembership to the input, or set external to its path")
