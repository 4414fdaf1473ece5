"""One pass over one object. With a host it acts; without one it is a plan."""

from dataclasses import replace

from clusterwright.engine.approval import settle_approvals
from clusterwright.engine.converge import check_before_creation, converge
from clusterwright.engine.documents import as_written
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.guards import Guard
from clusterwright.engine.memory import Record
from clusterwright.engine.outcome import Outcome, Readiness
from clusterwright.engine.ownership import Claim
from clusterwright.engine.problems import Problem
from clusterwright.engine.report import report
from clusterwright.engine.request import Request
from clusterwright.engine.root import Halt, check_place, check_root, watched_owner
from clusterwright.engine.schedule import schedule
from clusterwright.engine.teardown import tear_down
from clusterwright.engine.walk import Walk
from clusterwright.jsontypes import Json


def reconcile(request: Request) -> Outcome:
    outcome, memory, pacing = Outcome(), request.memory, request.pacing
    pacing.forget_quiet_attempts(
        request.poll, [r.operation.step for r in memory.parts.values() if r.operation]
    )
    pacing.shared_wait = None
    chosen, guarded = memory.chosen, memory.guarded
    try:
        run = _start(request, request.claim, outcome)
        if owner := watched_owner(run.root):
            memory.chosen, memory.guarded = chosen, guarded
            run = _start(request, replace(request.claim, marker=owner), outcome)
        if request.deleting:
            tear_down(run)
        else:
            converge(run)
            settle_approvals(request, outcome)
            _forget_guarded(run)
        report(run)
        pacing.forget_other_parts(run.parts, before=request.reader.since)
    except Halt as halt:
        outcome.problems.append(halt.problem)
        outcome.readiness = Readiness.UNAVAILABLE
        memory.chosen, memory.guarded = chosen, guarded  # They were taken from a resource that is not ours.
    except PART_ERRORS as error:
        outcome.problems.append(Problem.of(error))
    for key in [key for key, record in memory.parts.items() if record == Record()]:
        del memory.parts[key]
    schedule(request, outcome)
    return outcome


def _forget_guarded(run: Walk) -> None:
    """Drops the values of entries that have left the spec, once their parts have gone."""
    memory, safeguards = run.request.memory, run.request.kind.safeguards
    if safeguards:
        keys = {*run.graph.resources, *memory.parts}
        memory.guarded = {
            field: value for field, value in memory.guarded.items() if safeguards.protects(field, keys)
        }


def _start(request: Request, claim: Claim, outcome: Outcome) -> Walk:
    """Builds the graph, and settles whether its root may be written."""
    kind, memory, run = request.kind, request.memory, Walk(request, claim, outcome)
    spec, guarded = request.parameters, memory.guarded
    remembered: Json = {}
    guards: list[Guard] = []
    if kind.safeguards and not request.deleting:
        if not any(record.state for record in memory.parts.values()):
            guarded = kind.safeguards.read_back(spec, run.scope) | guarded
        remembered = guarded
        spec, guards, guarded = kind.safeguards.restore(spec, guarded)
    graph = kind.build(spec, kind.discover(spec, run.scope))
    run.start(
        replace(graph, refusals=[*(guard.refusal for guard in guards), *graph.refusals]) if guards else graph
    )

    root = run.root
    check_place(root)
    if root.live is None and guards and memory.guarded:
        memory.guarded = {}  # Nothing is left for them to protect.
        return _start(request, claim, outcome)
    if not request.deleting:
        if root.live is None:
            check_before_creation(run)
        check_root(root)
    if safeguards := kind.safeguards:
        left = [field for field in remembered if not safeguards.protects(field, graph.resources)]
        guarded = {field: remembered[field] for field in left} | guarded
    memory.guarded = guarded if root.live else {}
    if graph.chosen is not None:
        memory.chosen = as_written(graph.chosen)
    if request.history.home and root.live and not root.record.is_ours:
        # A crash may have lost the record of its creation, and a stale read could still miss it.
        root.record.doubt_absence()
    return run
