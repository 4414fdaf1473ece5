"""What would refuse or hold the deletions in a plan."""

from collections.abc import Callable, Iterator
from functools import partial

from clusterwright.api.held_deletion import awaits_confirmation
from clusterwright.api.managed import Managed
from clusterwright.api.references import referring_entries, refers_to
from clusterwright.cli.planning.relations import Key, Objects, Stored
from clusterwright.cli.planning.results import ObjectPlan, Verdict
from clusterwright.names import CONFIRM_DELETION

PROTECTED = (
    "spec.deletionProtection is true; in an earlier change, set it to false to destroy the cloud resource, "
    "or set spec.deletionPolicy to Orphan to keep it"
)
HELD = f"its deletion was held for a rename, and destroys the resource only once {CONFIRM_DELETION} is set"

# The objects of a kind as they are after the change, with their plans. Those that it deletes are among them.
ObjectsOf = Callable[[str], Iterator[tuple[Managed, ObjectPlan | None]]]


def check_deletions(plans: dict[Key, ObjectPlan], planned: Objects, stored: Stored) -> None:
    deleted = [(planned[key][0], plan) for key, plan in plans.items() if plan.verdict is Verdict.DELETE]
    objects_of = partial(_objects_of, plans, planned, stored)
    for managed, plan in deleted:
        if managed.policies.protected:
            plan.block(PROTECTED)
        if awaits_confirmation(managed):
            plan.block(HELD)
        _check_namesakes(managed, plan, objects_of)
    # Only now is it known which of the referring objects will really go.
    for managed, plan in deleted:
        _check_referrers(managed, plan, objects_of)


def _objects_of(
    plans: dict[Key, ObjectPlan], planned: Objects, stored: Stored, kind: str
) -> Iterator[tuple[Managed, ObjectPlan | None]]:
    for key, (managed, _) in planned.items():
        if key[0] == kind:
            yield managed, plans.get(key)
    for name, body in stored(kind).items():
        if (kind, name) not in planned:
            yield Managed(body), None


def _check_namesakes(managed: Managed, plan: ObjectPlan, objects_of: ObjectsOf) -> None:
    for other, its_plan in objects_of(plan.kind):
        if other.deleting:
            continue
        home = its_plan.home if its_plan else other.status.get("location")
        same_words = (other.provider_config, other.place) == (managed.provider_config, managed.place)
        if same_words or home == plan.home:
            plan.block(f"its deletion would wait, because {other} names the same resource")


def _check_referrers(managed: Managed, plan: ObjectPlan, objects_of: ObjectsOf) -> None:
    for entry in referring_entries(managed.entry):
        for other, its_plan in objects_of(entry.name):
            if not refers_to(other, managed):
                continue
            if other.deleting and not (its_plan and its_plan.verdict is Verdict.BLOCKED):
                plan.notes.append(f"it goes after {other}, which refers to it")
            else:
                plan.block(f"its deletion would wait, because {other} refers to it")
