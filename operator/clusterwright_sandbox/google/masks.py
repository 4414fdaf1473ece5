"""Update masks: a masked field takes the request's value, and is cleared if the request has none."""

from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at
from clusterwright_sandbox.google.errors import require
from clusterwright_sandbox.google.wire import Schemas, camel, clone


def parse_mask(schemas: Schemas, message: str, mask: str | None) -> list[str]:
    """The mask's paths in camelCase, each of which names a field of the message."""
    require(mask, "update_mask", "at least one path is required")
    paths = []
    for given in (mask or "").split(","):
        schema: Json = {"$ref": message}
        for step in camel(given).split("."):
            schema = schemas.resolve(schema).get("properties", {}).get(step)
            require(schema, "update_mask", f'"{given}" is not a field of {message}')
        paths.append(camel(given))
    return paths


def apply_mask(current: Json, request: Json, paths: list[str]) -> Json:
    result = clone(current)
    for path in paths:
        *parents, leaf = path.split(".")
        value, block = at(request, path), result
        for step in parents:
            block = block.get(step, {}) if value is None else block.setdefault(step, {})
        if value is None:
            block.pop(leaf, None)
        else:
            block[leaf] = value
    return result
