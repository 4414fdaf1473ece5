"""An object as the API server would hold it after a manifest is applied."""

from clusterwright.api.managed import KubeObject
from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.names import (
    APPROVALS_USED,
    APPROVE,
    CONFIRM_DELETION,
    EXTERNAL_NAME,
    HELD_FOR,
    HOME,
    LAST_APPLIED,
    REPORTED_NAME,
)

FIELD_MANAGER = "clusterwright"
KEPT_ANNOTATIONS = (HOME, REPORTED_NAME, EXTERNAL_NAME, HELD_FOR, CONFIRM_DELETION, APPROVE, APPROVALS_USED)
KEPT_METADATA = ("uid", "finalizers", "ownerReferences", "deletionTimestamp")


def applied(manifest: Json, stored: Json | None) -> Json:
    if stored is None:
        return manifest
    before, after = KubeObject(stored), KubeObject(manifest)
    annotations = {name: before.annotations[name] for name in KEPT_ANNOTATIONS if name in before.annotations}
    if before.external_name and _was_applied(before, EXTERNAL_NAME):
        del annotations[EXTERNAL_NAME]
    if _was_applied(before, APPROVE):
        annotations.pop(APPROVE, None)
    metadata = {name: before.metadata[name] for name in KEPT_METADATA if name in before.metadata}
    metadata |= after.metadata | {"annotations": annotations | after.annotations}
    spec = after.spec
    for entry in before.metadata.get("managedFields", ()):
        if entry["manager"] == FIELD_MANAGER and (fields := dig(entry, "fieldsV1.f:spec")):
            spec = _with_fields(spec, before.spec, fields)
    metadata["generation"] = before.generation if spec == before.spec else before.generation + 1
    return manifest | {"metadata": metadata, "spec": spec, "status": before.status}


def _was_applied(stored: KubeObject, annotation: str) -> bool:
    """An apply removes what the last one set, and leaves what `kubectl annotate` did."""
    if f'"{annotation}":' in stored.annotations.get(LAST_APPLIED, ""):
        return True
    applies = (entry for entry in stored.metadata.get("managedFields", ()) if entry["operation"] == "Apply")
    return any(
        f"f:{annotation}" in (dig(entry, "fieldsV1.f:metadata.f:annotations") or ()) for entry in applies
    )


def _with_fields(wanted: Json, stored: Json, fields: Json) -> Json:
    """What LateInitialize wrote outlives an apply, so its absence from the manifest is no removal."""
    merged = dict(wanted)
    for key, below in fields.items():
        if (name := key.removeprefix("f:")) not in stored:
            continue
        if isinstance(stored[name], dict):
            merged[name] = _with_fields(wanted.get(name, {}), stored[name], below)
        else:
            merged.setdefault(name, stored[name])
    return merged
