"""Checks a value against a CRD's schema, and fills in its defaults, as the API server does."""

import copy
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from clusterwright.api.schemas import hint_for
from clusterwright.cli.manifests.rules import broken_rules, matches
from clusterwright.cli.terminal import pluralize
from clusterwright.jsontypes import Json
from clusterwright.spelling import FieldPath, closest, suggestion

TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
}
NOUNS = {
    dict: "a mapping",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    type(None): "empty",
}
SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "character"),
    list: ("Items", "item"),
    dict: ("Properties", "key"),
}
DATE_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)", re.ASCII)


@dataclass
class Checker:
    written: Callable[[FieldPath], str]  # A scalar's text in its file.
    errors: list[tuple[FieldPath, str]] = field(default_factory=list)
    # How many values had the wrong type or were too large. CEL rules are not run on what holds one: they
    # assume the right types, and some take quadratic time.
    _unfit_for_rules: int = 0

    def check(self, value: Any, schema: Json, path: FieldPath = ()) -> Any:
        """The value as the operator would read it. A key with nothing after it counts as absent."""
        before, unfit_before = len(self.errors), self._unfit_for_rules
        types = TYPES.get(schema.get("type", ""))
        if types and type(value) not in types:
            self.errors.append((path, self._type_error(value, types, path)))
            self._unfit_for_rules += 1
            return value
        if isinstance(value, dict):
            value = self._mapping(value, schema, path)
        elif isinstance(value, list):
            value = self._list(value, schema, path)
        elif isinstance(value, str):
            self.errors += [(path, why) for why in _text_errors(value, schema)]
        elif type(value) in (int, float):
            self.errors += [(path, why) for why in _number_errors(value, schema)]
        self.errors += [(path, why) for why in _common_errors(value, schema)]
        if too_large := _size_excess(value, schema):
            self.errors.append((path, too_large))
            self._unfit_for_rules += 1
        if "x-kubernetes-validations" in schema and self._unfit_for_rules == unfit_before:
            broken = broken_rules(schema, value, sound=len(self.errors) == before)
            self.errors += [((*path, *below), why) for below, why in broken]
        return value

    def _type_error(self, value: Any, types: tuple[type, ...], path: FieldPath) -> str:
        wanted, text = NOUNS[types[-1]], self.written(path)
        if str in types and isinstance(value, int | float):
            read_as = str(value).lower() if isinstance(value, bool) else "a number"
            return f'expected text, but YAML reads this as {read_as}; write "{text or value}" in quotes'
        found = _shown(value) if isinstance(value, str | int | float) else NOUNS[type(value)]
        return f"expected {wanted}, but it is {found}"

    def _mapping(self, value: Json, schema: Json, path: FieldPath) -> Json:
        properties, others = schema.get("properties", {}), schema.get("additionalProperties")
        free = not (properties or others)
        checked, misspelt = {}, set()
        for name, item in value.items():
            if "propertyNames" in schema:
                self.check(name, schema["propertyNames"], (*path, name))
            if (child := properties.get(name, others)) is not None:
                if item is not None:
                    checked[name] = self.check(item, child, (*path, name))
            elif free:
                checked[name] = item
            else:
                misspelt.add(closest(name, properties))
                self.errors.append(((*path, name), f"unknown field{hint_for(name, properties)}"))
        for name, child in properties.items():
            if "default" in child and name not in checked:
                checked[name] = self.check(copy.deepcopy(child["default"]), child, (*path, name))
        for name in schema.get("required", ()):
            if name not in checked and name not in misspelt:
                self.errors.append(((*path, name), "is required"))
        return checked

    def _list(self, value: list[Any], schema: Json, path: FieldPath) -> list[Any]:
        items = [self.check(item, schema.get("items", {}), (*path, at)) for at, item in enumerate(value)]
        if keys := schema.get("x-kubernetes-list-map-keys"):
            first: dict[str, int] = {}
            for at, item in enumerate(items):
                identity = [item.get(key) for key in keys] if isinstance(item, dict) else item
                if (earlier := first.setdefault(json.dumps(identity, sort_keys=True), at)) != at:
                    self.errors.append(((*path, at), f"has the same {' and '.join(keys)} as item {earlier}"))
        return items


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:79]}…"


def _common_errors(value: Any, schema: Json) -> Iterator[str]:
    if (choices := schema.get("enum")) and value not in choices:
        listed = ", ".join(map(str, choices))
        wanted = f"one of {listed}" if len(choices) > 1 else listed
        hint = suggestion(str(value), map(str, choices)) if len(choices) > 1 else ""
        yield f"must be {wanted}, not {_shown(value)}{hint}"
    if type(value) in SIZES:
        keyword, unit = SIZES[type(value)]
        if len(value) < (least := schema.get(f"min{keyword}", 0)):
            yield f"needs at least {pluralize(least, unit)}"


def _size_excess(value: Any, schema: Json) -> str | None:
    if type(value) not in SIZES:
        return None
    keyword, unit = SIZES[type(value)]
    if len(value) <= (most := schema.get(f"max{keyword}", len(value))):
        return None
    return f"may have at most {pluralize(most, unit)}, and has {len(value):,}"


def _text_errors(value: str, schema: Json) -> Iterator[str]:
    if "pattern" in schema and not matches(schema["pattern"], value):
        meaning = schema.get("description", "").partition(". ")[0].rstrip(".")
        yield f"{_shown(value)} does not match {schema['pattern']}" + (f" ({meaning})" if meaning else "")
    if schema.get("format") == "date-time" and not _is_date_time(value):
        yield f"{_shown(value)} is not a time such as 2030-01-31T12:00:00Z"


def _is_date_time(text: str) -> bool:
    try:
        return bool(DATE_TIME.fullmatch(text.upper()) and datetime.fromisoformat(text.upper()))
    except ValueError:
        return False


def _number_errors(value: float, schema: Json) -> Iterator[str]:
    limit = 2**31 if schema.get("format") == "int32" else 2**63
    if value < (least := schema.get("minimum", -limit)):
        yield f"must be at least {least}"
    if value > (most := schema.get("maximum", limit - 1)):
        yield f"must be at most {most}"
