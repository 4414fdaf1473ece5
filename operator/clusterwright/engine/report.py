"""What a finished walk says of the whole object: its readiness, live state and connection details."""

from dataclasses import replace

from clusterwright.engine.context import Scope
from clusterwright.engine.graph import Graph
from clusterwright.engine.outcome import Outcome, Readiness
from clusterwright.engine.part import Part
from clusterwright.engine.resource import Health

ROOT_READINESS = {Health.STARTING: Readiness.CREATING, Health.LEAVING: Readiness.DELETING}


def report(outcome: Outcome, graph: Graph, root: Part, scope: Scope) -> None:
    request, live = root.request, root.live
    if root.result.read_error:
        return
    outcome.root, outcome.writable = live, live is not None and root.ownership.writable
    outcome.root_id = root.record.id
    outcome.readiness = outcome.readiness or _readiness(graph, root, scope)
    if live is None:
        outcome.at_provider = {}
        return
    if outcome.released:
        return
    outcome.health_message = live.message
    scope = replace(scope, reader=root.context.reader, imagined={})
    outcome.at_provider = request.kind.report(graph, scope)
    if request.deleting:
        return
    at_rest = root.result.settled or (root.result.usable and not request.policies.update)
    if request.policies.late_initialize and at_rest and not request.withheld:
        outcome.defaults = request.kind.defaults(graph, scope)
    if request.wants_connection:
        outcome.connection = request.kind.connection(graph, scope)


def _readiness(graph: Graph, root: Part, scope: Scope) -> Readiness:
    if root.live is None:
        return Readiness.CREATING
    if root.live.health is not Health.USABLE:
        return ROOT_READINESS.get(root.live.health, Readiness.UNAVAILABLE)
    vital = [scope.results[key] for key, resource in graph.resources.items() if resource.vital]
    broken = [r for r in vital if r.live and r.live.health in (Health.DEGRADED, Health.FAILED)]
    if root.request.history.was_ready:
        # It serves while parts are added or replaced, but not once a working part has broken.
        return Readiness.UNAVAILABLE if any(not r.newborn for r in broken) else Readiness.AVAILABLE
    if broken:
        return Readiness.UNAVAILABLE
    return Readiness.AVAILABLE if all(result.usable for result in vital) else Readiness.CREATING
