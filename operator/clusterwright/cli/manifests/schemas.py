"""What a manifest of one of our kinds is checked against: its CRD's schema, and the rules for metadata."""

from functools import cache

from clusterwright.api.schemas import manifest_schema
from clusterwright.jsontypes import Json
from clusterwright.names import own_kind


def _matching(pattern: str, length: int, message: str) -> Json:
    rule = {"rule": f"size(self) <= {length} && self.matches(r'^{pattern}$')", "message": message}
    return {"type": "string", "x-kubernetes-validations": [rule]}


_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = rf"{_LABEL}(\.{_LABEL})*"
_WORD = r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_WORD_RULE = "up to 63 letters, digits, -, _ and ., with a letter or digit at each end"
_KEY_RULE = f"a key is an optional domain and /, then {_WORD_RULE}"
_KEY = _matching(f"({_SUBDOMAIN}/)?{_WORD}", 317, _KEY_RULE)
_OWNER = {
    "type": "object",
    "required": ["apiVersion", "kind", "name", "uid"],
    "properties": {name: {"type": "string", "minLength": 1} for name in ("apiVersion", "kind", "name", "uid")}
    | {name: {"type": "boolean"} for name in ("controller", "blockOwnerDeletion")},
}

# What the API server asks of every object's metadata. No CRD spells it out.
METADATA: Json = {
    "type": "object",
    "required": ["name"],
    "properties": {
        "name": _matching(
            _SUBDOMAIN,
            253,
            "must be up to 253 lower-case letters, digits, - and ., with a letter or digit at each end",
        ),
        "labels": {
            "type": "object",
            "propertyNames": _KEY,
            "additionalProperties": _matching(f"({_WORD})?", 63, f"must be {_WORD_RULE}"),
        },
        "annotations": {
            "type": "object",
            "propertyNames": _matching(f"(?i)({_SUBDOMAIN}/)?{_WORD}", 317, _KEY_RULE),
            "additionalProperties": {"type": "string", "maxLength": 256 * 1024},
        },
        "finalizers": {"type": "array", "items": _KEY},
        "ownerReferences": {"type": "array", "items": _OWNER},
        "namespace": {"type": "string"},
        "generateName": {"type": "string"},
    },
}
# The API server writes these, so `kubectl get` prints them and they say nothing about what is wanted.
SERVER_METADATA = (
    *("uid", "resourceVersion", "generation", "creationTimestamp", "selfLink", "managedFields"),
    *("deletionTimestamp", "deletionGracePeriodSeconds"),
)


@cache
def schema_of(kind: str) -> Json:
    schema = manifest_schema(kind)
    properties = schema["properties"] | {
        "apiVersion": {"type": "string", "enum": [own_kind(kind).api_version]},
        "metadata": METADATA,
    }
    del properties["status"]
    return schema | {"properties": properties, "required": ["apiVersion", "metadata", *schema["required"]]}
