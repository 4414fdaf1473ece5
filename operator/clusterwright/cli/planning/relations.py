"""What one object's plan cannot see: its stored copy, and other objects that name the same resource."""

from collections.abc import Callable

from clusterwright.api.managed import Managed
from clusterwright.cli.manifests.rules import refused_edits
from clusterwright.cli.manifests.schemas import schema_of
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.jsontypes import Json
from clusterwright.names import PAUSED

Key = tuple[str, str]  # A kind and a name.
Objects = dict[Key, tuple[Managed, str]]  # Each with its origin.
Stored = Callable[[str], dict[str, Json]]  # The cluster's objects of a kind, by name.


def relate(plans: dict[Key, ObjectPlan], wanted: Objects, removed: Objects, stored: Stored) -> None:
    managers: dict[tuple[str, object], ObjectPlan] = {}  # By home, and by what the spec says of the home.
    for (kind, name), (managed, _) in wanted.items():
        plan = plans[kind, name]
        if before := stored(kind).get(name):
            _compare(plan, managed, Managed(before))
        if plan.home and managed.policies.manages and not managed.deleting:
            managers.setdefault((kind, _address(managed)), plan)
            first = managers.setdefault((kind, plan.home), plan)
            if first is not plan and plan.verdict is Verdict.CREATE:
                plan.block(f"{first.kind}/{first.name} names the same cloud resource")

    for (kind, name), (managed, _) in removed.items():
        old = plans[kind, name]
        new = managers.get((kind, old.home or _address(managed)))
        if new and managed.policies.manages and _takes_over(new, old):
            new.verdict, new.renamed_from = Verdict.RENAME, name
            new.problems += [f"{name}: {problem}" for problem in old.problems]
            if old.verdict is Verdict.DELETE and managed.policies.protected:
                new.notes.append(f"{name} is protected, so its deletion is refused until the take-over")
            del plans[kind, name]


def _address(managed: Managed) -> object:
    return managed.provider_config, managed.place


def _takes_over(new: ObjectPlan, old: ObjectPlan) -> bool:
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
