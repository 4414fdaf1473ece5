"""The checked tree of fields that every emitter reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from crds.generator import cel
from crds.generator.notation import Node, attributes, children

TYPES = {"string", "integer", "number", "boolean", "object", "any"}
CONTAINERS = {"[]": "array", "{}": "map"}
# Passed to OpenAPI as they are.
KEYWORDS = {
    *("default", "enum", "format", "pattern", "minimum", "maximum", "minLength", "maxLength"),
    *("minItems", "maxItems", "minProperties", "maxProperties"),
}
MARKS = {
    *("type", "doc", "class", "each", "required", "immutable", "set", "prefix", "keys", "refused"),
    *("rules", "atMostOne", "exactlyOne", "atomic"),
}


class SchemaError(Exception):
    """A mistake in an overlay or an upstream file, with the place where it is."""


@dataclass
class Field:
    type: str
    doc: str = ""
    class_name: str | None = None
    required: bool = False
    immutable: bool = False
    is_set: bool = False
    prefix: str = ""
    atomic: bool | None = None  # Where the overlay does not say, emptying.py decides this and `nullable`.
    nullable: bool = False
    refused: str | None = None
    keys: list[str] = field(default_factory=list)
    keywords: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    children: dict[str, "Field"] = field(default_factory=dict)
    element: "Field | None" = None

    @property
    def innermost(self) -> "Field":
        """The field itself, or what a list or map finally holds."""
        return self.element.innermost if self.element else self

    @property
    def accepted(self) -> dict[str, "Field"]:
        return {name: child for name, child in self.children.items() if not child.refused}

    def immutable_leaves(self, path: str = "") -> Iterator[tuple[str, "Field"]]:
        for name, child in self.accepted.items():
            if child.children:
                yield from child.immutable_leaves(f"{path}{name}.")
            elif child.immutable:
                yield path + name, child


def parse(node: Node, path: str) -> Field:
    if unknown := attributes(node).keys() - KEYWORDS - MARKS:
        raise SchemaError(f"{path}: unknown attribute {min(unknown)!r} (field names start with a dot)")
    written: str = node.get("type", "object" if children(node) else "string")
    parsed = Field(
        type=CONTAINERS.get(written[-2:], written),
        doc=node.get("doc", ""),
        class_name=node.get("class"),
        required=node.get("required", False),
        immutable=node.get("immutable", False),
        is_set=node.get("set", False),
        prefix=node.get("prefix", ""),
        atomic=node.get("atomic"),
        refused=node.get("refused"),
        keys=node.get("keys", []),
        keywords={key: node[key] for key in sorted(KEYWORDS) if node.get(key) is not None},
        rules=_rules(node),
    )
    if written[-2:] in CONTAINERS:
        element = {"type": written[:-2], "class": parsed.class_name} | node.get("each", {}) | children(node)
        parsed.element = parse(element, path + written[-2:])
        for name, _ in parsed.element.immutable_leaves():
            raise SchemaError(f"{path}{written[-2:]}.{name}: only a whole list or map can be immutable")
    elif written not in TYPES:
        raise SchemaError(f"{path}: {written!r} is neither a type nor a definition")
    elif written == "object" and not parsed.refused:
        parsed.children = _children(node, path)
    return parsed


def _children(node: Node, path: str) -> dict[str, Field]:
    parsed = {}
    for key, child in sorted(children(node).items()):
        if not child.get("doc") and not child.get("refused"):
            raise SchemaError(f"{path}{key}: the overlay gives it no description")
        inherited = {"immutable": True} if node.get("immutable") else {}
        parsed[key[1:]] = parse(inherited | child, path + key)
    return parsed


def _rules(node: Node) -> dict[str, str]:
    rules = {message: rule for message, rule in node.get("rules", {}).items() if rule is not None}
    for names in node.get("atMostOne", []):
        rules[f"set at most one of {', '.join(names)}"] = f"{cel.count_set(names)} <= 1"
    for names in node.get("exactlyOne", []):
        rules[f"set exactly one of {', '.join(names)}"] = f"{cel.count_set(names)} == 1"
    return rules
