"""What one object's plan cannot see: its stored copy, and other objects that name the same resource."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from clusterwright.api.managed import Managed
from clusterwright.api.renames import by_resource, is_duplicate, same_address
from clusterwright.cli.manifests.rules import refused_edits
from clusterwright.cli.manifests.schemas import schema_of
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.jsontypes import Json
from clusterwright.names import PAUSED
from clusterwright.refs import ObjectRef

Objects = dict[ObjectRef, tuple[Managed, str]]  # Each with its origin.
Plans = dict[ObjectRef, ObjectPlan]
Stored = Callable[[str], dict[str, Json]]  # The cluster's objects of a kind, by name.


def reconciled(managed: Managed, plan: ObjectPlan) -> Managed:
    """The object as the operator's first pass would leave it, as far as the deletion rules look."""
    status = managed.status | {"observedGeneration": managed.generation, "location": plan.location}
    if plan.at_provider:
        status["atProvider"] = plan.at_provider
    return Managed(managed.body | {"status": status})


def check_relations(plans: Plans, wanted: Objects, removed: Objects, stored: Stored) -> None:
    managers: defaultdict[Hashable, list[Managed]] = defaultdict(list)
    for ref, (managed, _) in wanted.items():
        plan = plans[ref]
        if before := stored(ref.kind).get(ref.name):
            _compare(plan, managed, Managed(before))
        if plan.location and managed.policies.manages and not managed.deleting:
            earlier = managers[by_resource(managed)]
            if plan.verdict is Verdict.CREATE and (
                first := _certain_duplicate(managed, plan.location, earlier)
            ):
                plan.block(f"{first} names the same cloud resource")
            earlier.append(reconciled(managed, plan))

    for ref, (managed, _) in removed.items():
        old = plans[ref]
        successor = _certain_duplicate(managed, old.location, managers[by_resource(managed)])
        if successor and managed.policies.manages and _is_rename(new := plans[successor.ref], old):
            new.verdict, new.renamed_from = Verdict.RENAME, ref.name
            new.problems += [f"{ref.name}: {problem}" for problem in old.problems]
            if old.verdict is Verdict.DELETE and managed.policies.protected:
                new.notes.append(f"{ref.name} is protected, so its deletion is refused until the take-over")
            del plans[ref]


def _certain_duplicate(managed: Managed, location: str, candidates: list[Managed]) -> Managed | None:
    """Without a location, the rule assumes the worst. That may hold a deletion, but proves no rename."""
    duplicates = (other for other in candidates if is_duplicate(other, managed, location))
    return next((other for other in duplicates if location or same_address(other, managed)), None)


def _is_rename(new: ObjectPlan, old: ObjectPlan) -> bool:
    return old.verdict is not Verdict.FAILED and not new.renamed_from and new.claims


def _compare(plan: ObjectPlan, managed: Managed, before: Managed) -> None:
    if before.deleting:
        plan.notes.append("it is already being deleted, which applying it does not undo")
    if before.annotations.get(PAUSED) == "true" and not managed.paused:
        plan.notes.append(f"the cluster's copy is paused, and stays so until {PAUSED} is removed")
    if managed.spec != before.spec:
        for message in refused_edits(schema_of(plan.kind), managed.body, before.body):
            plan.verdict = Verdict.BLOCKED
            plan.problems.append(f"the API server will refuse the whole manifest: {message}")
