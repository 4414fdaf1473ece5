"""The CustomResourceDefinitions."""

from typing import Any

from crds.generator import cel
from crds.generator.fields import Field
from crds.generator.kinds import GROUP, VERSION, Kind

Manifest = dict[str, Any]

# Removing a CRD removes every object of its kind, so neither Helm nor Argo CD may do that.
KEEP = {"helm.sh/resource-policy": "keep", "argocd.argoproj.io/sync-options": "Prune=false,Delete=false"}
KEEP_UNKNOWN: Manifest = {"x-kubernetes-preserve-unknown-fields": True}


def root_field(kind: Kind) -> Field:
    """The whole object, as far as a manifest's keys are ours to check."""
    opaque = {name: Field("any") for name in ("apiVersion", "kind", "metadata", "status")}
    return Field("object", children=opaque | {"spec": kind.spec})


def definition(kind: Kind) -> Manifest:
    schema: Manifest = {
        "description": kind.doc,
        "type": "object",
        "required": ["spec"],
        **KEEP_UNKNOWN,
        "properties": {
            "apiVersion": {"type": "string"},
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
            "spec": _schema(kind.spec, keep_unknown=True),
            "status": _schema(kind.status, keep_unknown=False),
        },
    }
    if kind.parameters:
        schema["x-kubernetes-validations"] = _immutability(kind.parameters)
    columns = [{"name": name, "type": "string", "jsonPath": path} for name, path in kind.columns.items()]
    age = {"name": "AGE", "type": "date", "jsonPath": ".metadata.creationTimestamp"}
    names = {
        "kind": kind.name,
        "listKind": f"{kind.name}List",
        "singular": kind.name.lower(),
        "plural": kind.plural,
        "categories": ["clusterwright"],
    }
    version = {
        "name": VERSION,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "additionalPrinterColumns": [*columns, age],
        "schema": {"openAPIV3Schema": schema},
    }
    spec = {"group": GROUP, "scope": "Cluster", "names": names, "versions": [version]}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{kind.plural}.{GROUP}", spec)


def manifest(api_version: str, kind: str, name: str, spec: Manifest) -> Manifest:
    metadata = {"name": name, "labels": {"app.kubernetes.io/part-of": "clusterwright"}, "annotations": KEEP}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def _immutability(parameters: Field) -> list[Manifest]:
    return [
        {
            "rule": cel.expand(cel.unchanged(path, is_set=leaf.is_set, prefix=leaf.prefix)),
            "message": f"{path} cannot change once the resource exists: restore the earlier value,"
            f" or the live one in status.atProvider.{path}",
            "fieldPath": f".spec.forProvider.{path}",
        }
        for path, leaf in parameters.immutable_leaves()
    ]


def _schema(field: Field, *, keep_unknown: bool) -> Manifest:
    """`keep_unknown` stops the API server from dropping a misspelt key, so that it can be refused."""
    shape = _shape(field, keep_unknown=keep_unknown)
    if field.refused:
        rules = [{"rule": "false", "message": f"not supported: {field.refused}"}]
        return {"description": f"Not supported: {field.refused}."} | shape | _validations(rules)
    described = {"description": field.doc} if field.doc else {}
    rules = [{"rule": cel.expand(rule), "message": message} for message, rule in field.rules.items()]
    if field.atomic:
        shape["x-kubernetes-map-type"] = "atomic"
    if field.nullable:
        shape["nullable"] = True
    return described | shape | field.keywords | _validations(rules)


def _validations(rules: list[dict[str, str]]) -> Manifest:
    return {"x-kubernetes-validations": rules} if rules else {}


def _shape(field: Field, *, keep_unknown: bool) -> Manifest:
    if field.element:
        each = _schema(field.element, keep_unknown=keep_unknown)
        if field.type == "map":
            return {"type": "object", "additionalProperties": each}
        keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": field.keys}
        return {"type": "array", "items": each} | (keyed if field.keys else {})
    if field.children:
        block: Manifest = {"type": "object"} | (KEEP_UNKNOWN if keep_unknown else {})
        if required := [name for name, child in field.accepted.items() if child.required]:
            block["required"] = required
        properties = {name: _schema(each, keep_unknown=keep_unknown) for name, each in field.children.items()}
        return block | {"properties": properties}
    if field.type == "any":
        return dict(KEEP_UNKNOWN)
    return {"type": field.type} | (KEEP_UNKNOWN if field.type == "object" else {})
