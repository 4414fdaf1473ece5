"""The kinds, found by their folders, with each link joined to the outputs that it names."""

import importlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, OutputOf, Target
from clusterwright.names import own_kind
from clusterwright.refs import ApiKind


def build_catalog(entries: Iterable[Entry]) -> dict[str, Entry]:
    by_name: dict[str, Entry] = {}
    for entry in entries:
        if (first := by_name.setdefault(entry.name, entry)) is not entry:
            raise ValueError(f"the folders {first.package} and {entry.package} both define {entry.name}")
    return {
        name: replace(entry, links=[_joined(entry, link, by_name) for link in entry.links])
        for name, entry in by_name.items()
    }


def dependency_levels(catalog: Mapping[str, Entry]) -> list[list[Entry]]:
    """The kinds in groups, each of which refers only to those before it.

    A cycle of links is refused, also from a kind to itself. Objects that referred to each other could not be
    created, since each would wait for the other's value, nor deleted, since each would wait for the other.
    """
    by_api = {entry.api: name for name, entry in catalog.items()}
    sorter = TopologicalSorter[str]()
    for name, entry in catalog.items():
        apis = (target.api for link in entry.links for target in link.targets)
        sorter.add(name, *(by_api[api] for api in apis if api in by_api))
    try:
        sorter.prepare()
    except CycleError as error:
        raise ValueError(f"the links of kinds form a cycle: {' to '.join(reversed(error.args[1]))}") from None
    levels = []
    while names := sorter.get_ready():
        levels.append([catalog[name] for name in names])
        sorter.done(*names)
    return levels


def api_of(kind: str) -> ApiKind:
    """Any kind of our group, with its right plural."""
    return CATALOG[kind].api if kind in CATALOG else own_kind(kind)


def _joined(entry: Entry, link: Link, entries: Mapping[str, Entry]) -> Link:
    targets = []
    for target in link.to:
        if isinstance(target, OutputOf):
            other = entries.get(target.kind)
            if other is None or (output := other.outputs.get(target.output)) is None:
                raise ValueError(f"{entry.name}'s {link.ref} needs {target}, which no entry.py defines")
            target = Target(other.api, output.value, output.follows)
        targets.append(target)
    return replace(link, targets=targets)


def _find_entries() -> Iterator[Entry]:
    for path in sorted(Path(__file__).parent.glob("*/entry.py")):
        package = path.parent.name
        yield replace(importlib.import_module(f"clusterwright.kinds.{package}.entry").ENTRY, package=package)


CATALOG = build_catalog(_find_entries())
LEVELS = dependency_levels(CATALOG)
# All that any reference can name.
LINK_TARGETS = [target for entry in CATALOG.values() for link in entry.links for target in link.targets]
