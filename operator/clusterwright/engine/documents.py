"""JSON documents by dotted path."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from clusterwright.jsontypes import Json

if TYPE_CHECKING:
    from pydantic import BaseModel  # Slow to import, and `--help` and `validate` do without it.


def dig(document: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for name in path.split("."):
        if not isinstance(document, Mapping):
            return None
        document = document.get(name)
    return document


def leaves(document: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that is not a mapping, with its dotted path."""
    for name, value in document.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def nest(values: Mapping[str, Any]) -> Json:
    """The reverse of `leaves`. None values are left out."""
    document: Json = {}
    for path, value in values.items():
        if value is not None:
            *parents, name = path.split(".")
            parent = document
            for step in parents:
                parent = parent.setdefault(step, {})
            parent[name] = value
    return document


def without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: without_none(item) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [without_none(item) for item in value]
    return value


def unset_in(document: Json, values: Json) -> Json:
    """The part of `values` that `document` leaves unset."""
    unset = {}
    for name, value in values.items():
        if name not in document:
            unset[name] = value
        elif isinstance(value, dict) and (within := unset_in(document[name], value)):
            unset[name] = within
    return unset


def as_written(model: BaseModel) -> Json:
    """A model as the JSON that the user wrote."""
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)
