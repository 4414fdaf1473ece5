"""Makes the plan that a reviewer would see, and finds each write in it."""

import copy
import re
from types import SimpleNamespace

from clusterwright.api.managed import Managed
from clusterwright.cli.planning.apply import applied
from clusterwright.cli.planning.planner import Planner
from clusterwright.cli.planning.targets import Targets
from clusterwright.engine.reader import ReadCache
from tests.reliability.harm.verdicts import IMPACTS, IN_PLACE

# A plan may show all of these as one step, of the group or its template, that replaces or removes nodes.
ROLL = {
    "patch_nodes",
    "evict_pods",
    "enter_standby",
    "exit_standby",
    "set_instance_protection",
    "terminate_instance_in_auto_scaling_group",
    "update_auto_scaling_group",
}


def make_plan(rig, objects, manifests):
    """Each object's steps, by kind, as if these manifests were applied. It shares no read with a pass."""

    def stored(api):
        return {ref.name: copy.deepcopy(body) for ref, body in rig.api.objects.items() if ref.api == api}

    cluster, cache = SimpleNamespace(objects=stored), ReadCache(next(iter(objects.values())).cache.cloud)
    targets = Targets(cluster, (), ())
    access = SimpleNamespace(cluster=cluster, cache=lambda *_: cache)
    planner, steps = Planner(access, targets, rig.options.installation, few=True), {}
    for kind, obj in objects.items():
        managed = Managed(applied(manifests[kind], copy.deepcopy(obj.body)))
        plan = planner.plan(managed, kind)
        assert not any("planning crashed" in problem for problem in plan.problems), plan.problems
        targets.add_planned(managed, plan)
        steps[kind] = [(each.part, each.step) for each in plan.steps]
    return steps


def is_provisional(plan):
    return any(step.provisional for steps in plan.values() for _, step in steps)


def _fields(step):
    return {change.field for change in step.changes} - {""}


def _same_fields(planned, sent):
    pairs = [(f"{one}.", f"{other}.") for one in _fields(planned) for other in _fields(sent)]
    return not pairs or any(one.startswith(other) or other.startswith(one) for one, other in pairs)


def _covers(planned, sent):
    if planned.refusal or planned.provisional:
        return False
    if sent.call.operation in ROLL and planned.impact != IN_PLACE:
        return True
    if planned.action == "create" and sent.action == "update":
        return True  # A creation folds the calls that finish it.
    if planned.replaces and sent.action != "update":
        return True  # A replacement is a deletion and a creation.
    if planned.call is None:  # Its call is not known yet.
        return planned.action == sent.action and _same_fields(planned, sent)
    return planned.call.operation == sent.call.operation and _same_fields(planned, sent)


def _is_same_successor(key, planned, part):
    """A managed group's successor takes whichever of its entry's names is free when it is made."""
    entries = {re.sub(r"-[0-9a-f]{8}$", "", each) for each in (key, part)}
    return planned.action == "create" and key.startswith("managedNodeGroups/") and len(entries) == 1


def planned_impact(steps, part, sent):
    parts = (part, f"{part}/template") if sent.call.operation in ROLL else (part,)
    impacts = [
        planned.impact.value
        for key, planned in steps
        if ((key in parts or _is_same_successor(key, planned, part)) and _covers(planned, sent))
        or (planned.call == sent.call and not planned.refusal)
    ]
    return max(impacts, key=IMPACTS.index, default=None)


def describe(steps):
    return "; ".join(
        f"{key} {step.action} {step.call.operation if step.call else '-'} {step.fields} ({step.shown_impact})"
        for key, step in steps
    )
