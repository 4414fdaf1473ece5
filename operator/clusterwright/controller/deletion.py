"""The guards between deleting an object and deleting its cloud resource.

Admission refuses most unwanted deletions, but it can be absent, and it knows only what the object says.
So while a guard objects, the pass runs as a plan. If that finds nothing to destroy, the object goes anyway.
"""

import copy
import time
from dataclasses import replace

from clusterwright.api.managed import Managed
from clusterwright.api.references import referring_entries, refers_to
from clusterwright.controller import renames
from clusterwright.controller.runtime import Runtime
from clusterwright.engine.errors import Interrupted
from clusterwright.engine.observed import Health
from clusterwright.engine.outcome import Outcome, Readiness
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import Request
from clusterwright.kube.client import path_of
from clusterwright.refs import CRD, ObjectRef

# Argo CD prunes before it creates, so a renamed object's successor arrives a moment after its deletion.
GRACE_SECONDS = 5.0

READ_ONLY = (
    "deletion waits because the operator runs with --observe-only; without that flag, it goes on, and may "
    "destroy the cloud resource"
)
PROTECTED = (
    "deletion waits because spec.deletionProtection is true, which is the default; to destroy the cloud "
    "resource and its data, set it to false; to keep the resource, set spec.deletionPolicy to Orphan"
)


def outcome_without_cloud(managed: Managed, *, observe_only: bool) -> Outcome | None:
    """None when the cloud resource may have to be deleted. Nothing else needs credentials."""
    if observe_only:
        return Outcome(problems=[Problem(READ_ONLY, reason=Reason.DELETION_BLOCKED)])
    return None if managed.policies.delete else Outcome(released=True)


def crd_is_terminating(runtime: Runtime, managed: Managed) -> bool:
    api = managed.entry.api
    crd = runtime.kube.find(path_of(ObjectRef(CRD, f"{api.plural}.{api.group}")), metadata_only=True)
    return crd is None or "deletionTimestamp" in crd["metadata"]


def check_before_delete(runtime: Runtime, managed: Managed, home: str) -> None:
    """Ends the pass if the object goes only because its CRD does, or if a namesake has just arrived."""
    if crd_is_terminating(runtime, managed) or renames.find_namesake(runtime, managed, managed.home or home):
        raise Interrupted


def has_begun(managed: Managed) -> bool:
    return managed.condition("Ready").get("reason") == Readiness.DELETING


def protection_holds(managed: Managed) -> list[Problem]:
    return [Problem(PROTECTED, reason=Reason.DELETION_BLOCKED)] if managed.policies.protected else []


def reference_holds(runtime: Runtime, managed: Managed) -> list[Problem]:
    """One for the referring objects that stay, which needs a person, and one for those that are going."""
    referrers = _referrers(runtime, managed)
    holds = []
    if staying := [str(each) for each in referrers if not each.deleting]:
        text = (
            f"deletion waits while other objects refer to this one: {_listed(staying)}; the cloud resource "
            "is destroyed once none does; to keep it, set spec.deletionPolicy to Orphan"
        )
        holds.append(Problem(text, reason=Reason.IN_USE))
    if going := [str(each) for each in referrers if each.deleting]:
        text = f"deletion waits until the objects that refer to this one have gone: {_listed(going)}"
        holds.append(Problem(text, stalls=False, reason=Reason.WAITING))
    return holds


def _listed(names: list[str], most: int = 10) -> str:
    shown = ", ".join(sorted(names)[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def _referrers(runtime: Runtime, managed: Managed) -> list[Managed]:
    store, own = runtime.store, managed.ref
    found = []
    for entry in referring_entries(managed.entry):
        store.ensure_listed(entry.api)
        if runtime.options.selector and not has_begun(managed):
            bodies = list(runtime.kube.items(entry.api))  # The store has only this shard's.
        else:
            bodies = [stored.body for stored in store.all(entry.api)]
        for other in map(Managed, bodies):
            if refers_to(other, managed):
                key = ObjectRef(entry.api, other.name)
                store.depend(own, key)
                found.append(other)
    return found


def held(managed: Managed, plan: Outcome, holds: list[Problem]) -> Outcome:
    """The outcome of a deletion that the guards object to. `plan` is what it would do."""
    if _destroys_nothing(plan):
        return plan  # It is released, or waits for the cloud.
    outcome = replace(plan, parts={}, problems=[*holds, *plan.problems])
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
