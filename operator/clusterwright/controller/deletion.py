"""Applies the rules of api/deletion.py to a running controller.

Admission refuses most unwanted deletions, but it can be absent, and it knows only what the object says. So
while something blocks one, the pass runs as a plan. If that finds nothing to destroy, the object goes anyway.
"""

import copy
import time
from collections.abc import Iterable
from dataclasses import replace

from clusterwright.api.deletion import Blocker, referrer_blockers
from clusterwright.api.managed import Managed
from clusterwright.controller import renames
from clusterwright.controller.runtime import Runtime
from clusterwright.engine.errors import Interrupted
from clusterwright.engine.observed import Health
from clusterwright.engine.outcome import Outcome, Readiness
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.problems import Problem
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import Request
from clusterwright.kube.client import path_of
from clusterwright.refs import CRD, ApiKind, ObjectRef

# Argo CD prunes before it creates, so a renamed object's successor arrives a moment after its deletion.
GRACE_SECONDS = 5.0


def crd_is_terminating(runtime: Runtime, managed: Managed) -> bool:
    api = managed.entry.api
    crd = runtime.kube.find(path_of(ObjectRef(CRD, f"{api.plural}.{api.group}")), metadata_only=True)
    return crd is None or "deletionTimestamp" in crd["metadata"]


def check_before_delete(runtime: Runtime, managed: Managed, home: str) -> None:
    """Ends the pass if the object goes only because its CRD does, or if a duplicate has just arrived."""
    if crd_is_terminating(runtime, managed):
        raise Interrupted
    if renames.find_duplicate(runtime, managed, managed.home or home):
        raise Interrupted


def has_begun(managed: Managed) -> bool:
    return managed.condition("Ready").get("reason") == Readiness.DELETING


def find_referrers(runtime: Runtime, managed: Managed) -> list[Blocker]:
    """The object is woken when one of them changes."""

    def objects_of(api: ApiKind) -> Iterable[Managed]:
        runtime.store.ensure_listed(api)
        if runtime.options.selector and not has_begun(managed):
            return map(Managed, runtime.kube.items(api))  # The store has only this shard's.
        return (Managed(cached.body) for cached in runtime.store.all(api))

    blockers = referrer_blockers(managed, objects_of)
    for blocker in blockers:
        for other in blocker.others:
            runtime.store.depend(managed.ref, other.ref)
    return blockers


def blocked_outcome(managed: Managed, plan: Outcome, problems: list[Problem]) -> Outcome:
    """The outcome of a deletion that is blocked. `plan` is what it would do."""
    if _destroys_nothing(plan):
        return plan  # It is released, or waits for the cloud.
    outcome = replace(plan, parts={}, problems=[*problems, *plan.problems])
    if plan.readiness is Readiness.DELETING and not has_begun(managed):
        serves = plan.root is not None and plan.root.health is Health.USABLE
        outcome.readiness = Readiness.AVAILABLE if serves else Readiness.UNAVAILABLE
    return outcome


def owns_nothing(managed: Managed, request: Request, outcome: Outcome) -> bool:
    """Whether deleting a protected object would destroy nothing. Admission cannot ask the cloud."""
    if not (managed.policies.protected and request.policies.delete):
        return False
    unread = outcome.readiness is None
    has_parts = any(part.live and not part.live.managed_by for part in outcome.parts.values())
    stalled = any(problem.stalls for problem in outcome.all_problems)
    if unread or has_parts or outcome.root or not stalled:
        return False
    rehearsal = replace(
        request,
        host=None,
        history=replace(request.history, deleted_at=time.time()),
        memory=copy.deepcopy(request.memory),
        pacing=Pacing(),
    )
    return _destroys_nothing(reconcile(rehearsal))


def _destroys_nothing(plan: Outcome) -> bool:
    return plan.released or not (plan.steps or plan.all_problems)
