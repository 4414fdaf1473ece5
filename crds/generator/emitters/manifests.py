"""The CustomResourceDefinitions."""

from typing import Any

from crds.generator import cel
from crds.generator.fields import Field
from crds.generator.kinds import GROUP, VERSION, Kind

Manifest = dict[str, Any]

# Removing a CRD removes every object of its kind, so neither Helm nor Argo CD may do that.
KEEP = {"helm.sh/resource-policy": "keep", "argocd.argoproj.io/sync-options": "Prune=false,Delete=false"}


def definition(kind: Kind) -> Manifest:
    schema: Manifest = {
        "description": kind.doc,
        "type": "object",
        "required": ["spec"],
        "properties": {
            "apiVersion": {"type": "string"},
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
            "spec": _schema(kind.spec),
            "status": _schema(kind.status),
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


def _schema(field: Field) -> Manifest:
    if field.refused:
        # An undeclared key would be pruned in silence by clients that skip strict validation.
        refusal = f"not supported: {field.refused}"
        rules = [{"rule": "false", "message": refusal}]
        return {"description": f"Not supported: {field.refused}."} | _shape(field) | _validations(rules)
    described = {"description": field.doc} if field.doc else {}
    rules = [{"rule": cel.expand(rule), "message": message} for message, rule in field.rules.items()]
    return described | _shape(field) | field.keywords | _validations(rules)


def _validations(rules: list[dict[str, str]]) -> Manifest:
    return {"x-kubernetes-validations": rules} if rules else {}


def _shape(field: Field) -> Manifest:
    if field.element and field.type == "map":
        return {"type": "object", "additionalProperties": _schema(field.element)}
    if field.element:
        keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": field.keys}
        return {"type": "array", "items": _schema(field.element)} | (keyed if field.keys else {})
    if field.children:
        required = [name for name, child in field.accepted.items() if child.required]
        properties = {name: _schema(child) for name, child in field.children.items()}
        return {"type": "object"} | ({"required": required} if required else {}) | {"properties": properties}
    free_form: Manifest = {"x-kubernetes-preserve-unknown-fields": True}
    if field.type == "any":
        return free_form
    return {"type": field.type} | (free_form if field.type == "object" else {})
