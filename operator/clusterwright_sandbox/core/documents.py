"""Paths and merge patches (RFC 7386) over JSON. Nothing here changes its arguments."""

from typing import Any

from clusterwright_sandbox.core.calls import Json


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def at(value: Any, path: str) -> Any:
    """The value at a dotted path, or None."""
    for key in path.split("."):
        if value is None:
            break
        value = value.get(key)
    return value


def nest(path: str, value: Any) -> Json:
    key, _, rest = path.partition(".")
    return {key: nest(rest, value) if rest else value}


def merge(base: Any, *patches: Json) -> Json:
    """A copy with merge patches applied."""
    merged = dict(base) if isinstance(base, dict) else {}
    for patch in patches:
        for key, value in patch.items():
            if value is None:
                merged.pop(key, None)
            else:
                merged[key] = merge(merged.get(key), value) if isinstance(value, dict) else value
    return merged


def difference(old: Json, new: Json) -> Json:
    """The merge patch from one to the other."""
    patch: Json = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if value != old.get(key):
            nested = isinstance(value, dict) and isinstance(old.get(key), dict)
            patch[key] = difference(old[key], value) if nested else value
    return patch
