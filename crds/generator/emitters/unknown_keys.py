"""The admission policy that refuses unknown keys by name.

Left to itself, the API server drops them for any client that does not ask for strict validation, and a
misspelt key becomes a removal. So the CRDs keep them. A CRD's own rules cannot see them, but a policy can.

Kubernetes 1.30 has no way to flatten a list, so each expression gives text, with a line for each unknown
key's path. It does so for the new object and the old one, because an update is refused only for the keys
that it adds. Every expression has its own cost limit, so each list of blocks gets its own variable.
"""

from collections.abc import Iterator

from crds.generator.emitters.admission import policy_and_binding, policy_name
from crds.generator.emitters.manifests import Manifest, root_field
from crds.generator.fields import Field
from crds.generator.kinds import VERSION, Kind

NAME = "unknown-keys"
POLICY = policy_name(NAME)
# The API server drops a message of more than 5 KiB.
PATHS_SHOWN = 8
PATH_LENGTH = 300
REMEDY = "correct or remove it; `clusterwright validate` suggests what was meant"

BEYOND_METADATA = (
    "oldObject == null || dyn(object).exists(key, key != 'metadata'"
    " && (!(key in dyn(oldObject)) || dyn(object)[key] != dyn(oldObject)[key]))"
)


def policy(kinds: list[Kind]) -> dict[str, Manifest]:
    variables = {"versions": "[dyn(object), oldObject == null ? dyn({}) : dyn(oldObject)]"}
    by_kind = ""
    for kind in kinds:
        parts = {f"{kind.name}{at}": part for at, part in enumerate(_parts(root_field(kind)))}
        variables |= {name: f"variables.versions.map(o, {part})" for name, part in parts.items()}
        lines = " + ".join(f"variables.{name}[at]" for name in parts)
        by_kind += f"request.kind.kind == '{kind.name}' ? {lines} : "
    variables["paths"] = rf"[0, 1].map(at, ({by_kind}'').split('\n'))"
    variables["added"] = "variables.paths[0].filter(path, !(path in variables.paths[1]))"

    shown = (
        f"{list(range(PATHS_SHOWN))}.filter(at, at < size(variables.added)).map(at, variables.added[at])"
        f".map(path, size(path) > {PATH_LENGTH} ? path.substring(0, {PATH_LENGTH}) : path)"
        ".map(path, 'unknown field \"' + path + '\"').join(', ')"
    )
    more = f"(size(variables.added) > {PATHS_SHOWN} ? ' and more' : '')"
    validation = {
        "expression": "size(variables.added) == 0",
        "messageExpression": f"{shown} + {more} + ': {REMEDY}'",
        "message": f"unknown field: {REMEDY}",
        "reason": "Invalid",
    }
    return policy_and_binding(
        NAME,
        kinds=kinds,
        version=VERSION,
        operations=["CREATE", "UPDATE"],
        # An object beyond the cost limits must stay editable. The operator checks its keys in any case.
        failure_policy="Ignore",
        match_conditions={"changes-more-than-metadata": BEYOND_METADATA},
        variables=variables,
        validation=validation,
    )


def _parts(root: Field) -> Iterator[str]:
    """Expressions on the object `o`: one for what is outside lists and maps, and one for each of those."""
    yield _in_block(root, "o", "", 0, with_collections=False)
    yield from _collections(root, "o", "")


def _collections(block: Field, value: str, path: str) -> Iterator[str]:
    for name, child in _nested(block):
        inner, below = f"{value}.{name}", f"{path}{name}"
        found = [_in(child, inner, below, 0)] if child.element else _collections(child, inner, f"{below}.")
        yield from (_if_set(child, inner, part) for part in found)


def _in(field: Field, value: str, path: str, depth: int, *, with_collections: bool = True) -> str:
    """`path` goes between single quotes, and `depth` counts the loops around the expression."""
    if field.element is None:
        return _in_block(field, value, f"{path}.", depth, with_collections=with_collections)
    each = f"x{depth}"
    if field.type == "map":
        item, label = f"{value}[{each}]", f"' + {each} + '"
    else:  # A loop has no index in Kubernetes 1.30, so an item is known by its keys, if it has any.
        item, label = each, "/".join(f"' + string({each}['{key}']) + '" for key in field.keys)
    return f"{value}.map({each}, {_in(field.element, item, f'{path}[{label}]', depth + 1)}).join('')"


def _in_block(block: Field, value: str, prefix: str, depth: int, *, with_collections: bool) -> str:
    # A look-up in a map costs the same however many keys it has.
    known = ",".join(f"'{name}':0" for name in block.children)
    terms = [rf"{value}.map(k, !(k in {{{known}}}), '{prefix}' + k + '\n').join('')"]
    for name, child in _nested(block):
        if with_collections or not child.element:
            inner = f"{value}.{name}"
            found = _in(child, inner, prefix + name, depth, with_collections=with_collections)
            terms.append(_if_set(child, inner, found))
    return " + ".join(terms)


def _nested(block: Field) -> Iterator[tuple[str, Field]]:
    return ((name, child) for name, child in block.accepted.items() if child.innermost.children)


def _if_set(field: Field, value: str, expression: str) -> str:
    test = f"has({value}) && {value} != null" if field.nullable else f"has({value})"
    return f"({test} ? {expression} : '')"
