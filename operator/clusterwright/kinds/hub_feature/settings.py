"""A feature's `spec` and `fleetDefaultMemberConfig`: their form on the wire, and how they compare."""

import copy
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

from clusterwright.clouds.google.resource import is_unspecified
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kinds.hub_feature.model import FieldPath

Path = tuple[str, ...]  # Not dotted text, since keys such as pci-dss-v3.2.1 hold dots.

SPEC: FieldPath = "spec"
MEMBER_DEFAULTS: FieldPath = "fleetDefaultMemberConfig"
POLICY_CONTROLLER: FieldPath = "fleetDefaultMemberConfig.policycontroller"

WIRE_NAMES = {"podToleration": "podTolerations"}
SPEC_NAMES = {wire: name for name, wire in WIRE_NAMES.items()}
# The API has no `oci.version`, and references have been resolved by now.
NEVER_SENT = {
    ("oci", "version"),
    ("multiclusteringress", "configMembershipRef"),
    ("multiclusteringress", "configMembershipSelector"),
}
MAPS = ("bundles", "deploymentConfigs")
# These only hold settings, some of which may be other people's, so they are never removed whole.
CONTAINERS = (SPEC, MEMBER_DEFAULTS, "policyContent", *MAPS)
# Here false or 0 differs from no value. For other fields the API cannot tell the two apart.
MEANINGFUL_ZEROS = ("enabled", "auditIntervalSeconds", "constraintViolationLimit", "replicaCount")


def to_wire(for_provider: Json) -> Json:
    return {root: _wire(for_provider[root], root) for root in (SPEC, MEMBER_DEFAULTS) if root in for_provider}


def _wire(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {
            WIRE_NAMES.get(key, key): _wire(item, key)
            for key, item in value.items()
            if (name, key) not in NEVER_SENT and not _leaves_the_choice(item, key)
        }
    if isinstance(value, list):
        return [_wire(item, name) for item in value if not is_unspecified(item)]
    if name == "syncWaitSecs" or type(value) is int:
        return str(int(value))  # Every number here has 64 bits, which JSON carries as text.
    return value


def _leaves_the_choice(value: Any, name: str) -> bool:
    return value == "" or is_unspecified(value) or (name == "syncWaitSecs" and int(value) == 0)


def from_wire(value: Any) -> Any:
    """With the spec's names. Numbers stay as text."""
    if not isinstance(value, dict):
        return value
    return {SPEC_NAMES.get(key, key): from_wire(item) for key, item in value.items()}


def blocks_of(feature: Json) -> Json:
    return {root: feature[root] for root in (SPEC, MEMBER_DEFAULTS) if root in feature}


def nodes(block: Json, above: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every setting and every block that is one, parents first."""
    for key, value in block.items():
        path = (*above, key)
        if key not in CONTAINERS:
            yield path, value
        if isinstance(value, dict):
            yield from nodes(value, path)


def field(path: Path) -> str:
    """The path as the spec spells it."""
    steps = (
        f"[{step}]" if parent in MAPS else f".{SPEC_NAMES.get(step, step)}" for parent, step in pairwise(path)
    )
    return path[0] + "".join(steps)


def is_silent(path: Path, value: Any) -> bool:
    """Whether it means something to send this value although a reply might leave it out."""
    return _is_blank(value) and (isinstance(value, dict) or path[-1] in MEANINGFUL_ZEROS)


def _is_blank(value: Any) -> bool:
    return all(map(_is_blank, value.values())) if isinstance(value, dict) else value in (False, "0", [])


def same(live: Any, wanted: Any, name: str) -> bool:
    """Replies leave out false and empty values, and may reorder lists."""
    return bool((_canonical(live, name) or None) == (_canonical(wanted, name) or None))


def _canonical(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {key: _canonical(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return sorted({as_text(_canonical(item, name)) for item in value})
    if name == "soaking" and value:
        return f"{Decimal(value.removesuffix('s')):.9f}"
    return value


def merged(live: Json, wanted: Json, removed: list[Path]) -> Json:
    """A masked block is replaced whole, so it must carry all that the spec does not speak of."""
    result = copy.deepcopy(live)
    for *parents, name in reversed(removed):
        block = result
        for step in parents:
            block = block[step]
        del block[name]
    _merge(result, wanted)
    return result


def _merge(block: Json, wanted: Json) -> None:
    for key, value in wanted.items():
        if isinstance(value, dict):
            _merge(block.setdefault(key, {}), value)
        else:
            block[key] = value


def mask(changed: list[Path], live: Json) -> list[str]:
    """The narrowest paths that Google's own tools use. Deeper ones are not known to be accepted."""
    paths = set()
    for root, block, *below in changed:
        if root == MEMBER_DEFAULTS or dig(live, f"{SPEC}.{block}") is None:
            paths.add(root)
        elif block == "fleetobservability":
            paths.add(".".join([root, block, *below[:1]]))
        else:
            paths.add(f"{root}.{block}")
    return sorted(path for path in paths if not any(path.startswith(f"{other}.") for other in paths))
