"""Finds the parts that have left the spec, and their place among the others.

Pruning. Each part's record holds its type, its address and the keys that it was built on. The type and the
address rebuild enough of the resource to observe and delete it. The edges order the deletions: a part goes
after everything that was built on it has gone, or has settled without it. So that this can be known, a part
that stays keeps its edge to one that has left until that one is gone.

Records can be lost, so each type also lists what carries the object's marker. Such a part has no recorded
edges. It is taken to be built on every part of an earlier type in `Kind.part_types`, and to carry every part
of a later one. Nothing says that the spec ever named it, so its deletion counts as destructive.

New before old. A record also holds the generation that added or removed its part. A part that has left waits
until those that were added then, or since, match their spec.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from clusterwright.engine.context import Scope
from clusterwright.engine.edges import reachable, reverse
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.graph import Graph
from clusterwright.engine.memory import Placement
from clusterwright.engine.request import Request
from clusterwright.engine.resource import Resource, Search

# Some types take a call for each part, and a search finds only what both the spec and status lack.
POLLS_BETWEEN_SEARCHES = 10

PartTypes = Mapping[str, type[Resource]]


@dataclass
class Retired:
    resources: dict[str, Resource] = field(default_factory=dict)
    edges: dict[str, list[str]] = field(default_factory=dict)  # Of every part, retired or not.
    unrecorded: set[str] = field(default_factory=set)  # Those that only a search found.
    failed_searches: dict[str, Exception] = field(default_factory=dict)  # By type.


def type_name(resource: Resource, types: PartTypes) -> str:
    names = {cls: name for name, cls in types.items()}
    return next((names[cls] for cls in type(resource).__mro__ if cls in names), "")


def placement_of(resource: Resource, graph: Graph, request: Request) -> Placement:
    """What to record for a part that is in the spec."""
    recorded = request.memory.parts
    before = recorded[resource.key].needs if resource.key in recorded else ()
    leaving = [key for key in before if key not in graph.resources and key in recorded]
    name = type_name(resource, request.kind.part_types)
    return Placement(
        type=name, address=resource.address if name else {}, needs=graph.edges[resource.key] + leaving
    )


def find_retired(graph: Graph, request: Request, scope: Scope, *, has_records: bool) -> Retired:
    types, retired = request.kind.part_types, Retired()
    left = {
        key: record
        for key, record in request.memory.parts.items()
        if (record.is_ours or record.type) and key not in graph.resources and not request.withholds(key)
    }
    untyped = [key for key, record in left.items() if record.type not in types]
    found: dict[str, Placement] = {}
    unseen = not all(record.id for record in left.values())
    # An edit does not wait for a search, unless what the last one found may still be there.
    is_edit = has_records and scope.reader.urgent and not request.history.was_pruning
    if request.deleting or untyped or unseen or not is_edit:
        max_age = POLLS_BETWEEN_SEARCHES * request.poll if has_records and not request.deleting else 0
        found = _search(types, scope, untyped, max_age, retired.failed_searches)
    retired.unrecorded = found.keys() - left.keys() - {resource.key for resource in graph.unwanted}
    found |= {
        key: record
        for key, record in left.items()
        if record.type in types and (record.id or key not in found)
    }
    for key, placement in found.items():
        if key not in graph.resources and not request.withholds(key):
            retired.resources[key] = types[placement.type].at(key, placement.address, graph.root)
    retired.resources |= {resource.key: resource for resource in graph.unwanted}
    if retired.resources:
        _drop_moved(retired, graph, types)
    if retired.resources or request.deleting:
        retired.edges = _edges(retired.resources, graph, request)
    return retired


def _search(
    types: PartTypes, scope: Scope, untyped: list[str], max_age: float, failures: dict[str, Exception]
) -> dict[str, Placement]:
    scope = replace(scope, reader=replace(scope.reader, urgent=False))
    found: dict[str, Placement] = {}
    for name, cls in types.items():
        try:
            addresses = cls.find_marked(scope, Search([*untyped, *found], max_age))
        except PART_ERRORS as error:
            failures[name] = error
        else:
            found |= {key: Placement(type=name, address=dict(address)) for key, address in addresses.items()}
    return found


def _drop_moved(retired: Retired, graph: Graph, types: PartTypes) -> None:
    """A resource that only has another key now is still in use."""

    def identity(resource: Resource) -> object:
        return type_name(resource, types), *resource.address.values()

    in_use = {identity(resource) for resource in graph.resources.values()}
    for key, resource in list(retired.resources.items()):
        if any(resource.address.values()) and identity(resource) in in_use:
            del retired.resources[key]


def _edges(retired: Mapping[str, Resource], graph: Graph, request: Request) -> dict[str, list[str]]:
    records, resources = request.memory.parts, {**graph.resources, **retired}
    edges = {key: list(graph.edges.get(key, ())) for key in resources}
    unplaced = {key for key in retired if key not in records or not records[key].type}
    dependants = reverse(edges)
    for key in sorted(edges.keys() & records.keys() - unplaced):
        # Edges from different times can form a cycle, and the present ones then stand.
        wanted = [other for other in records[key].needs if other in (edges if key in retired else retired)]
        above = reachable(dependants, [key]) if wanted else set()
        for other in wanted:
            if other not in above and other not in unplaced:
                edges[key].append(other)
                dependants[other].append(key)

    order = {name: rank for rank, name in enumerate(request.kind.part_types)}
    ranks = {
        key: order[name]
        for key, each in resources.items()
        if (name := type_name(each, request.kind.part_types))
    }
    for key in sorted(unplaced, key=lambda key: (ranks[key], key)):
        above = reachable(reverse(edges), [key])
        edges[key] = [other for other, rank in ranks.items() if rank < ranks[key] and other not in above]
        below = reachable(edges, [key])
        for other, rank in ranks.items():
            if rank > ranks[key] and other not in below and other not in unplaced:
                edges[other].append(key)
    return edges
