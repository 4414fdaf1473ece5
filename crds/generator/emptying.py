"""How each block of a spec survives a server-side apply that edits it to `{}`.

The API server merges a block key by key, and leaves null where the last key was taken away. Most blocks
are therefore nullable, and the operator reads that null as `{}`. But the server gives a null no defaults,
and its rules take it for absent. Where that matters, or where `{}` alone chooses something, the block is
atomic instead: an apply replaces it whole, and no null is ever stored.
"""

import re
from collections.abc import Iterable

from cel_expr_python import cel as cel_runtime

from crds.generator import cel
from crds.generator.fields import Field

_PRESENCE = re.compile(r"\bhas\(self\.([\w.]+)\)")


def mark(spec: Field) -> None:
    """Sets `atomic` and `nullable` on all that is below the spec."""
    _mark_below(spec, ())


def _mark_below(field: Field, tested: Iterable[str]) -> None:
    """`tested` has the paths below the field whose presence the rules above it test."""
    if field.atomic or (field.type == "array" and not field.keys):
        return  # It is never merged.
    if field.element:
        # The entry of a map often says all that it has to by being there.
        if field.type == "map" and field.element.type == "object" and field.element.atomic is None:
            field.element.atomic = True
        _mark_below(field.element, ())
    paths = {*tested, *(path for rule in field.rules.values() for path in _PRESENCE.findall(rule))}
    for name, child in field.accepted.items():
        if _can_be_empty(child):
            if child.atomic is None:
                child.atomic = _needs_to_be_atomic(child, tested=name in paths)
            child.nullable = not child.atomic
        _mark_below(child, [path.removeprefix(f"{name}.") for path in paths if path.startswith(f"{name}.")])


def _can_be_empty(field: Field) -> bool:
    """A null would escape the checks that refuse `{}`, so a block that they refuse takes none."""
    if field.type not in ("object", "map", "any") or field.keywords.get("minProperties"):
        return False
    children = field.accepted.items()
    empty = {name: child.keywords["default"] for name, child in children if "default" in child.keywords}
    if any(child.required and name not in empty for name, child in children):
        return False
    return all(_holds(rule, empty) for rule in field.rules.values())


def _holds(rule: str, value: object) -> bool:
    environment = cel_runtime.NewEnv(variables={"self": cel_runtime.Type.DYN})
    program = environment.compile(cel.expand(rule), disable_check=True)
    return program.eval(data={"self": value}).value() is True


def _needs_to_be_atomic(field: Field, *, tested: bool) -> bool:
    if field.type == "any":
        return False  # The API server allows no merge strategy without a type.
    has_defaults = any("default" in each.keywords for each in (field, *field.accepted.values()))
    free_form = field.type == "object" and not field.children
    immutable = field.immutable and not field.children
    matches_all = field.class_name == "Selector"
    return tested or has_defaults or free_form or immutable or matches_all
