"""Deletes everything of an object, along the edges reversed."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clusterwright.engine.blockers import deletion_problems
from clusterwright.engine.context import Context
from clusterwright.engine.edges import reverse
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.graph import TeardownHook
from clusterwright.engine.memory import Record
from clusterwright.engine.observed import Observed
from clusterwright.engine.outcome import Readiness
from clusterwright.engine.part import Part
from clusterwright.engine.resource import Resource
from clusterwright.engine.root import may_delete
from clusterwright.engine.steps import Step
from clusterwright.engine.walk import Walk


@dataclass(frozen=True, eq=False, kw_only=True)
class _HookPart(Resource):
    """Gives a hook the ordering, retries and messages of a part."""

    hook: TeardownHook
    record: Record

    def observe(self, context: Context) -> Observed:
        return Observed(id="")

    def delete(self, live: Observed, context: Context) -> Iterable[Step]:
        steps, patience = list(self.hook.steps(context)), self.hook.patience
        if not steps or patience is None:
            return steps
        self.record.start_hook()
        return steps if time.time() <= self.record.started_at + patience * context.poll else ()

    def obstacles(self, live: Observed, context: Context) -> Iterable[str]:
        return self.hook.obstacles(context)


class _Gone(Resource):
    """Stands in for a part that goes with the root, and keeps its place in the order."""

    def observe(self, context: Context) -> None:
        return None


def tear_down(run: Walk) -> None:
    request, outcome, root = run.request, run.outcome, run.root
    outcome.readiness = Readiness.DELETING
    if not may_delete(root):
        outcome.released = True  # It is someone else's, and so are its parts.
        return
    if request.history.home and not (root.live or root.record.id):
        # A crash may have lost the record of a create call that reads do not show yet.
        root.record.assume_create(root.record.created_at or int(request.history.deleted_at or 0))
    resources, edges = _everything(run)
    run.observe(resources, edges)
    if _is_held(run, [run.parts[key] for key in resources]):
        if request.history.was_ready:
            outcome.readiness = None  # Nothing has gone yet, so it is as healthy as its parts.
        return
    if not _unprotect(run):
        return
    run.remove(resources, reverse(edges), allowed=True)
    outcome.released = all(result.gone for result in outcome.parts.values())
    if request.host is None and (first := root.steps_to_unprotect()):
        root.result.steps[:0] = first


def _everything(run: Walk) -> tuple[dict[str, Resource], dict[str, list[str]]]:
    retired, request = run.retired(), run.request
    for error in (*run.graph.unbuilt.values(), *retired.failed_searches.values()):
        raise error  # What we cannot see would be left behind, or lose what it is built on.
    resources, edges = run.graph.resources | retired.resources, retired.edges
    if not (run.root.live and run.root.live.managed_by):
        resources = {key: _Gone(key=key) if each.goes_with_root else each for key, each in resources.items()}
    for hook in sorted(run.graph.hooks, key=lambda hook: hook.before is None):
        edges[hook.key] = list(resources) if hook.before is None else [each.key for each in hook.before]
        for earlier in hook.after:
            edges[earlier.key].append(hook.key)
        record = request.memory.parts.setdefault(hook.key, Record())
        resources[hook.key] = _HookPart(key=hook.key, hook=hook, record=record)
    return resources, edges


def _is_held(run: Walk, parts: Sequence[Part]) -> bool:
    root = run.root.live
    if root and root.managed_by and not any(map(_has_work, parts)):
        return False  # A deletion that destroys nothing needs no check.
    problems = deletion_problems(parts, run.began)
    run.outcome.problems += problems
    return bool(problems)


def _has_work(part: Part) -> bool:
    try:
        return bool(part.steps_to_remove())
    except PART_ERRORS:
        return True


def _unprotect(run: Walk) -> bool:
    """Comes first, since an account may forbid it. Says whether the teardown can go on."""
    root = run.root
    if run.request.host is None or not root.steps_to_unprotect():
        return True
    run.drive(root, root.steps_to_unprotect, allowed=True)
    if root.result.gone:
        return True
    root.remember(in_spec=False)
    run.outcome.parts = {root.key: root.result}
    return False
