"""What a finished walk says of the whole object: its readiness, live state and connection details."""

from dataclasses import replace

from clusterwright.engine.documents import as_written
from clusterwright.engine.observed import Health
from clusterwright.engine.outcome import Readiness
from clusterwright.engine.walk import Walk

ROOT_READINESS = {Health.STARTING: Readiness.CREATING, Health.LEAVING: Readiness.DELETING}


def report(run: Walk) -> None:
    outcome, graph, root, request, live = run.outcome, run.graph, run.root, run.request, run.root.live
    if root.result.read_error:
        return
    outcome.root, outcome.writable = live, live is not None and root.ownership.writable
    outcome.root_id = root.record.id
    outcome.readiness = outcome.readiness or _readiness(run)
    if live is None:
        outcome.at_provider = {}
        return
    if outcome.released:
        return
    outcome.health_message = live.message
    retired = [part for key, part in run.parts.items() if key not in graph.resources]
    leaving = [part.resource for part in retired if part.live and not part.result.gone]
    scope = replace(run.scope, reader=root.context.reader, leaving=leaving, _planned={})
    if not graph.unbuilt:  # Others build on what is reported, so half of it must not vanish.
        outcome.at_provider = request.kind.report(graph, scope)
    if request.deleting:
        return
    if outcome.readiness is Readiness.AVAILABLE and (outage := graph.outage(scope)):
        outcome.readiness, outcome.health_message = Readiness.UNAVAILABLE, outage
    at_rest = root.result.settled or (root.result.usable and not request.policies.update)
    if request.policies.late_initialize and at_rest and not request.withheld:
        outcome.defaults = request.kind.defaults(graph, scope)
    if request.wants_connection and (connection := request.kind.connection(graph, scope)):
        outcome.connection = connection.details
        if connection.chosen is not None:
            request.memory.chosen = as_written(connection.chosen)


def _readiness(run: Walk) -> Readiness:
    root = run.root
    if root.live is None:
        return Readiness.CREATING
    if root.live.health is not Health.USABLE:
        return ROOT_READINESS.get(root.live.health, Readiness.UNAVAILABLE)
    vital = [run.results[key] for key, resource in run.graph.resources.items() if resource.vital]
    broken = [r for r in vital if r.live and r.live.health in (Health.DEGRADED, Health.FAILED)]
    if run.request.history.was_ready:
        # It serves while parts are added or replaced, but not once a working part has broken.
        return Readiness.UNAVAILABLE if any(not r.creating for r in broken) else Readiness.AVAILABLE
    if broken:
        return Readiness.UNAVAILABLE
    complete = not run.graph.unbuilt and all(result.usable for result in vital)
    return Readiness.AVAILABLE if complete else Readiness.CREATING
