"""The packaged CRDs, and what they say of a stored object: its unknown keys, and what its nulls mean."""

import copy
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from clusterwright.jsontypes import Json
from clusterwright.kinds.catalog import CATALOG, api_of
from clusterwright.spelling import FieldPath, dotted, suggestion

KINDS = (*CATALOG, "ProviderConfig")
DEFINITIONS = Path(__file__).parents[1] / "definitions"
KEYS_SHOWN = 5
PATH_LENGTH = 150


@cache
def manifest_schema(kind: str) -> Json:
    """The kind's schema, with no detail for status, which is not the user's. Do not change it."""
    crd = json.loads((DEFINITIONS / f"{api_of(kind).plural}.json").read_bytes())
    schema: Json = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    schema["properties"]["status"] = {}
    return schema


@dataclass
class Survey:
    """What one walk over an object finds."""

    unknown: list[tuple[FieldPath, Json]] = field(default_factory=list)  # With the keys that are known there.
    nulls: list[FieldPath] = field(default_factory=list)

    @classmethod
    def of(cls, body: Json) -> "Survey":
        survey = cls()
        if body.get("kind") in KINDS:
            survey._visit(body, manifest_schema(body["kind"]), ())
        return survey

    def _visit(self, value: Any, schema: Json, path: FieldPath) -> None:
        if isinstance(value, list):
            if "properties" in (each := schema.get("items", {})):
                for at, item in enumerate(value):
                    self._visit(item, each, (*path, at))
        elif not isinstance(value, dict):
            return
        elif known := schema.get("properties"):
            for name, item in value.items():
                if name not in known:
                    self.unknown.append(((*path, name), known))
                elif item is None and known[name].get("nullable"):
                    self.nulls.append((*path, name))
                elif isinstance(item, (dict, list)):
                    self._visit(item, known[name], (*path, name))
        elif "properties" in (each := schema.get("additionalProperties", {})):
            for name, item in value.items():
                self._visit(item, each, (*path, name))

    def refusal(self) -> str:
        """Names the unknown keys. Empty if there are none."""
        lines = [
            f"{dotted(path)[:PATH_LENGTH]}: unknown field{hint_for(str(path[-1]), known)}"
            for path, known in self.unknown[:KEYS_SHOWN]
        ]
        more = len(self.unknown) - len(lines)
        return "; ".join(lines) + (f"; and {more} more" if more else "")


def hint_for(name: str, known: Json) -> str:
    """What an unknown key may have meant. One that is a level too high is usually a slip of indentation."""
    parents = [parent for parent, child in known.items() if name in child.get("properties", ())]
    return suggestion(name, known) or (f"; does it belong under {parents[0]}?" if parents else "")


def without_nulls(body: Json, nulls: Sequence[FieldPath]) -> Json:
    """A copy of the object in which each of these nulls is `{}` or absent.

    A server-side apply that edits a filled block to `{}` stores null, and its manager then owns that null.
    Any other null is a YAML key with nothing after it, which Kubernetes takes for a key that is not there.
    Reading that as `{}` could switch something on.
    """
    result = copy.deepcopy(body)
    managers = body.get("metadata", {}).get("managedFields", ())
    applied = [entry.get("fieldsV1", {}) for entry in managers if entry["operation"] == "Apply"]
    for *steps, name in nulls:
        block: Any = result
        owned = applied
        for step in steps:
            block = block[step]
            owned = [below for fields in owned for key, below in fields.items() if _names(key, step, block)]
        if any(f"f:{name}" in fields for fields in owned):
            block[name] = {}
        else:
            del block[name]
    return result


def _names(key: str, step: str | int, value: Json) -> bool:
    """Whether a key of managedFields stands for this field, or for this item of a list."""
    if isinstance(step, str):
        return key == f"f:{step}"
    return key.startswith("k:") and json.loads(key[2:]).items() <= value.items()
