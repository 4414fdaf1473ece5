"""One pass over one object. With a host it acts; without one it is a plan."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from clusterwright.engine import guards
from clusterwright.engine.blockers import deletion_problems
from clusterwright.engine.cloud import Json
from clusterwright.engine.context import Scope
from clusterwright.engine.driver import Driver
from clusterwright.engine.graph import Graph, edges, reverse, walk
from clusterwright.engine.inventory import Record
from clusterwright.engine.outcome import Outcome, Problem, Readiness
from clusterwright.engine.ownership import Ownership
from clusterwright.engine.part import Part, Trouble
from clusterwright.engine.report import report
from clusterwright.engine.request import Request
from clusterwright.engine.resource import Health, Resource
from clusterwright.engine.schedule import schedule
from clusterwright.engine.steps import Action, Step


def reconcile(request: Request) -> Outcome:
    return _Pass(request).run()


class _Pass:
    root: Part

    def __init__(self, request: Request) -> None:
        self.request = request
        self.began = request.fresh_since or time.monotonic()
        self.outcome = Outcome()
        self.parts: dict[str, Part] = {}
        self.scope = Scope(
            name=request.name,
            reader=request.reader,
            claim=request.claim,
            chosen=request.chosen,
            inventory=request.inventory,
            deleting=request.deleting,
            protected=request.policies.protected if request.policies.manages else None,
            poll=request.poll,
            results={},
            imagined={},
            published=request.published,
        )
        running = [record.operation.step for record in request.inventory.values() if record.operation]
        request.pacing.forget_quiet_attempts(request.poll, running)

    def run(self) -> Outcome:
        outcome, request = self.outcome, self.request
        request.pacing.vigil = None
        pinned = dict(request.chosen)
        try:
            graph, root = self._compose()
            if owner := guards.watched_owner(root):
                # Parts are found by their marker. Who may write is still judged by the request's claim.
                self.scope = replace(self.scope, claim=replace(request.claim, marker=owner), results={})
                self.parts.clear()
                self._restore(pinned)
                graph, root = self._compose()
            if request.deleting:
                self._tear_down(graph, root)
            else:
                self._converge(graph, root)
            report(outcome, graph, root, self.scope)
        except guards.Halt as halt:
            outcome.problems.append(halt.problem)
            outcome.readiness = Readiness.UNAVAILABLE
            self._restore(pinned)
        except Trouble as error:
            outcome.problems.append(Problem.of(error))
        for key in [key for key, record in request.inventory.items() if record == Record()]:
            del request.inventory[key]
        request.pacing.forget_other_parts(self.parts, before=request.reader.since)
        schedule(request, outcome)
        return outcome

    def _compose(self) -> tuple[Graph, Part]:
        graph = self.request.kind.compose(self.request.parameters, self.scope)
        self.root = self._part(graph.root, is_root=True)
        guards.check_place(self.root)
        if not self.request.deleting:
            guards.check_root(self.root)
        record = self.root.record
        if self.request.history.home and self.root.live and not (record.id or record.created_at):
            # A crash may have lost the record of its creation, and a stale read could still miss it.
            record.created_at = int(time.time()) + 1
        return graph, self.root

    def _restore(self, pinned: Json) -> None:
        self.request.chosen.clear()
        self.request.chosen.update(pinned)

    def _part(self, resource: Resource, *, is_root: bool = False) -> Part:
        if resource.key not in self.parts:
            self.parts[resource.key] = Part(resource, self.request, self.scope, is_root=is_root)
        part = self.parts[resource.key]
        part.look(self.began)
        return part

    def _drive(self, part: Part, steps: Callable[[], list[Step]], allowed: bool, blocker: str) -> bool:
        recheck_root = partial(guards.recheck_root, self.root, self.began)
        return Driver(part, steps, self.began, allowed, blocker, recheck_root).run()

    def _converge(self, graph: Graph, root: Part) -> None:
        policies, order = self.request.policies, edges(graph.resources)
        unmarked = not self._mark(root)

        def visit(key: str) -> None:
            waited = [other for other in order[key] if not self.scope.results[other].supports_others]
            if key == root.key and root.live:
                waited = []  # A root that exists does not hang on the health of its foundations.
            elif unmarked:
                waited = [root.key]
            self._converge_part(self._part(graph.resources[key]), waited[0] if waited else "")

        walk(order, visit)
        self.outcome.parts = {key: self.scope.results[key] for key in order}
        retired = self._retired(graph)
        for key in self.request.inventory.keys() - order.keys() - retired.keys():
            if not self.request.withholds(key):
                del self.request.inventory[key]
        if retired:
            self._observe(retired)
            self._remove(retired, allowed=policies.update and not unmarked)

    def _retired(self, graph: Graph) -> dict[str, Resource]:
        made = [key for key, record in self.request.inventory.items() if record.id or record.created_at]
        return graph.retired([key for key in made if not self.request.withholds(key)])

    def _mark(self, root: Part) -> bool:
        """Marks an adopted root before any part is written, so that its last owner stands down first."""
        if root.ownership is not Ownership.CLAIMABLE or not (
            self.request.policies.update and self.request.host
        ):
            return True
        Driver(root, root.steps_to_mark, self.began, allowed=True).run()
        root.result.steps, root.result.problems, root.result.waits_for = [], [], ""
        return root.live is not None and self.request.claim.judge(root.live.tags) is Ownership.OURS

    def _converge_part(self, part: Part, blocker: str) -> None:
        policies, result = self.request.policies, part.result
        if guards.objection(part):
            _leave_alone(part)
            return
        # Finishing what we created counts as creating it.
        allowed = policies.update or (policies.create and (part.live is None or part.record.newborn))

        def steps() -> list[Step]:
            if part.is_root:
                guards.check_root(part)  # Each read can show that it has gone, or is someone else's.
            return part.steps_to_converge()

        compared = self._drive(part, steps, allowed, blocker)
        if guards.objection(part):
            _leave_alone(part)  # Someone else created it just ahead of our call.
        elif self.request.host is None and result.steps and result.steps[0].action is Action.CREATE:
            result.steps += part.steps_after_creation()
        if (live := part.live) and live.health in (Health.DEGRADED, Health.FAILED):
            text = f"{part.key}: the cloud reports {live.state}" + (f": {live.message}" * bool(live.message))
            result.problems.append(Problem(text, stalls=not result.waits_for, reason="Unhealthy"))
        part.remember(compared=compared)

    def _tear_down(self, graph: Graph, root: Part) -> None:
        request, outcome = self.request, self.outcome
        outcome.readiness = Readiness.DELETING
        if not guards.may_delete(root):
            outcome.released = True  # It is someone else's, and so are its parts.
            return
        if request.history.home and not (root.live or root.record.id):
            # A crash may have lost the record of a create call that reads do not show yet.
            root.record.created_at = root.record.created_at or int(request.history.deleted_at or 0)
            root.record.newborn = True
        resources = {**graph.resources, **self._retired(graph)}
        self._observe(resources)
        if self._is_held([self.parts[key] for key in resources]):
            if request.history.was_ready:
                outcome.readiness = None  # Nothing has gone yet, so it is as healthy as its parts.
            return
        if not self._unprotect(root):
            return
        self._remove(resources, allowed=True)
        outcome.released = all(result.gone for result in outcome.parts.values())
        if request.host is None and (first := root.steps_to_unprotect()):
            root.result.steps[:0] = first

    def _is_held(self, parts: Sequence[Part]) -> bool:
        root = self.root.live
        if root and root.keeper and not any(map(_has_work, parts)):
            return False  # A deletion that destroys nothing needs no check.
        problems = deletion_problems(parts, self.began)
        self.outcome.problems += problems
        return bool(problems)

    def _unprotect(self, root: Part) -> bool:
        """Comes first, since an account may forbid it. Says whether the teardown can go on."""
        if self.request.host is None or not root.steps_to_unprotect():
            return True
        self._drive(root, root.steps_to_unprotect, True, "")
        if root.result.gone:
            return True
        root.remember(compared=False)
        self.outcome.parts = {root.key: root.result}
        return False

    def _observe(self, resources: Mapping[str, Resource]) -> None:
        def observe(key: str) -> None:
            self._part(resources[key])

        walk(edges(resources), observe)

    def _remove(self, resources: Mapping[str, Resource], *, allowed: bool) -> None:
        """Deletes parts that have been observed, against their edges."""
        order, results = edges(resources), self.scope.results
        dependants = reverse(order)

        def remove(key: str) -> None:
            part = self.parts[key]
            waited = [f"{other} to be deleted" for other in dependants[key] if not results[other].gone]
            if not self.request.deleting:
                waited += [new.key for new in part.resource.replaced_by if not self.scope.settled(new)]
            blocker = waited[0] if waited else ""
            compared = self._drive(part, part.steps_to_remove, allowed, blocker)
            part.remember(compared=False)
            if part.live and part.live.health is Health.STARTING and not part.result.steps:
                part.result.waits_for = ""  # It goes with its parent, started or not.
            if blocker and self.request.deleting and part.result.gone:
                part.result.waits_for, part.result.blocked = blocker, True  # Pass the wait down the chain.
            if compared and part.result.gone and not part.is_root:
                del self.request.inventory[key]

        walk(dependants, remove)
        self.outcome.parts |= {key: results[key] for key in reversed(order)}


def _has_work(part: Part) -> bool:
    try:
        return bool(part.steps_to_remove())
    except Trouble:
        return True


def _leave_alone(part: Part) -> None:
    part.result.steps = []
    part.result.problems.append(Problem(f"{part.key}: {guards.objection(part)}", reason="NotOwned"))
