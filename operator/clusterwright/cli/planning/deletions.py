"""Puts a plan's deletions to the controller's rules, with the objects as they are after the change."""

from collections.abc import Iterator
from functools import cache

from clusterwright.api.deletion import Blocker, Cause, referrer_blockers, resource_blockers
from clusterwright.api.managed import Managed
from clusterwright.api.renames import is_duplicate, is_likely_successor
from clusterwright.cli.planning.relations import Objects, Plans, Stored, reconciled
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.names import CONFIRM_DELETION
from clusterwright.refs import ApiKind, ObjectRef

PROTECTED = (
    "spec.deletionProtection is true; in an earlier change, set it to false to destroy the cloud resource, "
    "or set spec.deletionPolicy to Orphan to keep it"
)
UNCONFIRMED = (
    f"its deletion was held for a rename, and destroys the resource only once {CONFIRM_DELETION} is set"
)


def check_deletions(plans: Plans, planned: Objects, stored: Stored) -> None:
    @cache
    def objects_of(api: ApiKind) -> list[Managed]:
        """Those that the change deletes are among them."""
        untouched = [Managed(body) for body in stored(api.kind).values()]
        changed = [
            reconciled(managed, plans[ref]) if ref in plans else managed
            for ref, (managed, _) in planned.items()
            if ref.api == api
        ]
        return changed + [each for each in untouched if each.ref not in planned]

    def with_blocked_staying(api: ApiKind) -> Iterator[Managed]:
        return (_staying(each) if is_blocked(each.ref) else each for each in objects_of(api))

    def is_blocked(ref: ObjectRef) -> bool:
        return ref in plans and plans[ref].verdict is Verdict.BLOCKED

    deleted = [(planned[ref][0], plan) for ref, plan in plans.items() if plan.verdict is Verdict.DELETE]
    for managed, plan in deleted:
        location = managed.home or plan.location
        duplicates = [
            other for other in objects_of(managed.ref.api) if is_duplicate(other, managed, location)
        ]
        successor = next((other for other in duplicates if is_likely_successor(other, managed)), None)
        if duplicates and successor is None:
            _show(Blocker(Cause.POSSIBLE_DUPLICATE, duplicates), plan)  # And then whatever follows it.
        for blocker in resource_blockers(managed, successor):
            _show(blocker, plan)
    # Only now is it known which of the referring objects will really go. The plans are in the order of their
    # dependencies, so going backwards lets a blocked deletion hold its targets, and theirs in turn.
    for managed, plan in reversed(deleted):
        for blocker in referrer_blockers(reconciled(managed, plan), with_blocked_staying):
            _show(blocker, plan)


def _staying(managed: Managed) -> Managed:
    metadata = {name: value for name, value in managed.metadata.items() if name != "deletionTimestamp"}
    return Managed(managed.body | {"metadata": metadata})


def _show(blocker: Blocker, plan: ObjectPlan) -> None:
    match blocker.cause:
        case Cause.PROTECTED:
            plan.block(PROTECTED)
        case Cause.UNCONFIRMED:
            plan.block(UNCONFIRMED)
        case Cause.DUPLICATE:
            plan.block(f"its deletion would wait, because {blocker.others[0]} names the same resource")
        case Cause.POSSIBLE_DUPLICATE:
            plan.notes.append(f"it waits until {blocker.others[0]} shows whether it names the same resource")
        case Cause.REFERRERS:
            for other in blocker.others:
                plan.block(f"its deletion would wait, because {other} refers to it")
        case Cause.DELETING_REFERRERS:
            plan.notes += [f"it goes after {other}, which refers to it" for other in blocker.others]
