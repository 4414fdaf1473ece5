"""The parts of one pass, and the visit that each one gets."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from clusterwright.engine.context import Scope
from clusterwright.engine.driver import Driver
from clusterwright.engine.edges import Edges, in_order, walk
from clusterwright.engine.graph import Graph
from clusterwright.engine.memory import Placement
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.outcome import Outcome, PartResult
from clusterwright.engine.ownership import Claim
from clusterwright.engine.part import Part
from clusterwright.engine.pruning import Retired, find_retired, placement_of
from clusterwright.engine.request import Request
from clusterwright.engine.resource import Resource
from clusterwright.engine.root import recheck_root
from clusterwright.engine.steps import Step


class Walk:
    graph: Graph
    root: Part

    def __init__(self, request: Request, claim: Claim, outcome: Outcome) -> None:
        """Parts are found by the marker of `claim`. Who may write is judged by the request's own."""
        self.request, self.outcome = request, outcome
        self.began = request.fresh_since or time.monotonic()
        self.has_records = bool(request.memory.parts)
        self.parts: dict[str, Part] = {}
        self.results: dict[str, PartResult] = {}
        self.planned: dict[str, Observed] = {}
        self.scope = Scope(
            name=request.name,
            reader=request.reader,
            claim=claim,
            deleting=request.deleting,
            protected=request.policies.protected if request.policies.manages else None,
            poll=request.poll,
            published=request.published,
            _memory=request.memory,
            _results=self.results,
            _planned=self.planned,
        )

    def start(self, graph: Graph) -> None:
        self.graph = graph
        self.root = self.part(graph.root)

    def part(self, resource: Resource) -> Part:
        """The part, once it has been observed."""
        if (key := resource.key) not in self.parts:
            placement: Placement | None = None
            if key in self.graph.resources and not self.request.deleting:
                placement = placement_of(resource, self.graph, self.request)
            part = Part(resource, self.request, self.scope, placement, is_root=resource is self.graph.root)
            self.parts[key], self.results[key] = part, part.result
        self.parts[key].look(self.began)
        return self.parts[key]

    def retired(self) -> Retired:
        return find_retired(self.graph, self.request, self.scope, has_records=self.has_records)

    def observe(self, resources: Mapping[str, Resource], edges: Edges) -> None:
        def observe(key: str) -> None:
            self.part(resources[key])

        walk(_among(edges, resources), observe)

    def drive(self, part: Part, steps: Callable[[], list[Step]], *, allowed: bool, blocker: str = "") -> None:
        Driver(part, steps, self.began, allowed, blocker, partial(recheck_root, self.root, self.began)).run()

    def remove(self, keys: Mapping[str, Resource], dependants: Edges, *, allowed: bool) -> None:
        """Deletes parts that have been observed, each after those that are built on it."""

        def remove(key: str) -> None:
            part = self.parts[key]
            waited = [f"{other} to be deleted" for other in order[key] if not self.results[other].gone]
            staying = [other for other in dependants[key] if other not in keys]
            waited += [other for other in staying if not self.results[other].settled]
            blocker = waited[0] if waited else ""
            self.drive(
                part, partial(part.steps_to_remove, blocked=bool(blocker)), allowed=allowed, blocker=blocker
            )
            part.remember(in_spec=False)
            result = part.result
            if part.live and part.live.health is Health.STARTING and not result.steps:
                result.waits_for = ""  # It goes with its parent, started or not.
            if blocker and self.request.deleting and result.gone:
                result.waits_for, result.blocked = blocker, True  # Pass the wait down the chain.
            if result.compared and result.gone and not (part.is_root or part.record.started_at):
                del self.request.memory.parts[key]

        order = _among(dependants, keys)
        walk(order, remove)
        self.outcome.parts |= {key: self.results[key] for key in in_order(order)}


def _among(edges: Edges, keys: Mapping[str, Resource]) -> Edges:
    return {key: [other for other in edges[key] if other in keys] for key in keys}
