"""Takes the cloud to the spec: each part after its dependencies, then the upgrade, then what has left."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from clusterwright.engine.driver import Driver
from clusterwright.engine.edges import reverse, walk
from clusterwright.engine.errors import Refused
from clusterwright.engine.memory import Record
from clusterwright.engine.observed import Health
from clusterwright.engine.outcome import PartResult
from clusterwright.engine.ownership import Ownership
from clusterwright.engine.part import Part
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.pruning import placement_of, type_name
from clusterwright.engine.resource import Resource
from clusterwright.engine.root import check_root, ownership_problem
from clusterwright.engine.steps import Action, Step
from clusterwright.engine.upgrade import upgrade_steps
from clusterwright.engine.walk import Walk


def check_before_creation(run: Walk) -> None:
    """Nothing is built from a spec with a fault that can be seen beforehand."""
    for step in run.graph.refusals:
        raise Refused(f"{step.fields}: {step.refusal}")
    for error in run.graph.unbuilt.values():
        raise error
    for resource in run.graph.resources.values():
        resource.preflight(run.scope)


def converge(run: Walk) -> None:
    graph, root, policies = run.graph, run.root, run.request.policies
    marked = _mark(run)
    if policies.create or policies.update:
        _record_additions(run)

    def visit(key: str) -> None:
        waited = [other for other in graph.edges[key] if not run.results[other].supports_others]
        if key == root.key and root.live:
            waited = []  # A root that exists does not hang on the health of its foundations.
        elif not marked:
            waited = [root.key]
        _converge_part(run, run.part(graph.resources[key]), waited[0] if waited else "")

    walk(graph.edges, visit)
    run.outcome.parts = {key: run.results[key] for key in graph.edges}
    for step in graph.refusals:
        problems = [Problem(f"{step.fields}: {step.refusal}", repeats_step=True)] if policies.update else []
        run.outcome.parts.setdefault(step.fields, PartResult(steps=[step], problems=problems))
    for field, error in graph.unbuilt.items():
        run.outcome.parts[field] = PartResult(read_error=error, problems=[Problem.of(error, field)])
    if not graph.unbuilt:
        _upgrade(run, allowed=policies.update and marked)
        _prune(run, allowed=policies.update and marked)
    if run.request.host is None and root.live:
        run.outcome.notes += run.request.kind.plan_notes(graph, run.scope)


def _record_additions(run: Walk) -> None:
    """A part can be pruned unasked only if a record says that the spec named it, so that comes first."""
    memory, added = run.request.memory, set()
    for key, resource in run.graph.resources.items():
        if key != run.root.key and not (key in memory.parts and memory.parts[key].type):
            placement = placement_of(resource, run.graph, run.request)
            if placement.type:
                memory.parts.setdefault(key, Record()).add(placement, run.request.generation)
                added.add(key)
    memory.unsaved = frozenset(added)


def _mark(run: Walk) -> bool:
    """Marks an adopted root before any part is written, so that its last owner stands down first."""
    root, request = run.root, run.request
    if root.ownership is not Ownership.CLAIMABLE or not (request.policies.update and request.host):
        return True
    Driver(root, root.steps_to_mark, run.began, allowed=True).run()
    root.result.steps, root.result.problems, root.result.waits_for = [], [], ""
    return root.live is not None and request.claim.judge(root.live.tags) is Ownership.OURS


def _converge_part(run: Walk, part: Part, blocker: str) -> None:
    policies, result = run.request.policies, part.result
    if problem := ownership_problem(part):
        _leave_alone(part, problem)
        return
    # Finishing what we created counts as creating it.
    allowed = policies.update or (policies.create and (part.live is None or part.record.creating))

    def steps() -> list[Step]:
        if part.is_root:
            check_root(part)  # Each read can show that it has gone, or is someone else's.
        return part.steps_to_converge()

    run.drive(part, steps, allowed=allowed, blocker=blocker)
    if problem := ownership_problem(part):
        _leave_alone(part, problem)  # Someone else created it just ahead of our call.
    elif run.request.host is None and result.steps and result.steps[0].action is Action.CREATE:
        expected = run.planned[part.key] = part.resource.expected(part.context)
        result.steps += part.steps_to_update(expected) if expected.raw else []
        _summarize(run, part)
    elif run.request.host is None:
        result.steps += part.steps_after_running_work()
    if (live := part.live) and live.health in (Health.DEGRADED, Health.FAILED):
        text = ": ".join(filter(None, (part.key, f"the cloud reports {live.state}", live.message)))
        result.problems.append(Problem(text, stalls=not result.waits_for, reason=Reason.UNHEALTHY))
    part.remember(in_spec=True)


def _summarize(run: Walk, part: Part) -> None:
    request, creation = run.request, part.result.steps[0]
    if creation.refusal:
        return
    params = creation.call.params if creation.call else {}
    with suppress(Refused):  # The creation says so itself once its wait is over.
        part.result.summary = request.kind.summarize(request.parameters, run.graph, part.resource, params)


def _leave_alone(part: Part, problem: Problem) -> None:
    part.result.steps = []
    part.result.problems.append(replace(problem, text=f"{part.key}: {problem.text}"))


def _upgrade(run: Walk, *, allowed: bool) -> None:
    """A second visit to the root, once its followers have had theirs."""
    upgrade, root = run.graph.upgrade, run.root
    if upgrade is None or root.live is None or not root.result.compared:
        return
    if (running := upgrade.running(root.live)) == upgrade.wanted:
        return
    followers = [run.parts[each.key] for each in upgrade.followers]
    behind = next((part.key for part in (root, *followers) if part.result.catching_up), "")
    own_steps = root.result.steps
    root.result.steps = []
    run.drive(root, partial(upgrade_steps, upgrade, root, followers, running, behind), allowed=allowed)
    root.result.steps = [*own_steps, *root.result.steps]


def _prune(run: Walk, *, allowed: bool) -> None:
    graph, request, retired = run.graph, run.request, run.retired()
    for name, error in retired.failed_searches.items():
        subject = f"the search for each {name} that left the spec"
        run.outcome.parts[subject] = PartResult(read_error=error, problems=[Problem.of(error, subject)])
    if not retired.failed_searches:
        for key in request.memory.parts.keys() - graph.resources.keys() - retired.resources.keys():
            if not request.withholds(key):
                del request.memory.parts[key]
    if not retired.resources:
        return
    run.observe(retired.resources, retired.edges)
    dependants = reverse(retired.edges)
    for key, resource in retired.resources.items():
        run.parts[key].unrecorded = key in retired.unrecorded and not request.status_unknown
        if (live := run.parts[key].live) and live.managed_by:
            run.outcome.notes.append(f"{key} has left the spec, but {live.managed_by} holds it, so it stays")
        dependants[key] += _successors(run, resource)
        if pool := resource.serves:
            dependants[key] += [other for other, each in retired.resources.items() if each.pool == pool]
    run.remove(retired.resources, dependants, allowed=allowed)


def _successors(run: Walk, old: Resource) -> list[str]:
    """Its pool, what was added when it left or since, and unfinished additions of its type."""
    request, name = run.request, type_name(old, run.request.kind.part_types)
    record, successors = request.memory.parts[old.key], []
    if record.type:
        record.leave(request.generation)
    for key, new in run.graph.resources.items():
        added = request.memory.parts.get(key) or Record()
        same_type = added.type == name
        is_awaited = added.added_in and (
            same_type or added.added_in >= (record.left_in or request.generation)
        )
        if (is_awaited and not (same_type and old.exclusive)) or (old.pool and new.pool == old.pool):
            successors.append(key)
    return successors
