"""Plans one object with the controller's own request and engine."""

import time
import traceback
from collections.abc import Mapping
from dataclasses import replace

from clusterwright.api.deletion import Course, course_of
from clusterwright.api.managed import Managed
from clusterwright.api.options import Options
from clusterwright.api.references import Resolution, TargetLookup, resolve_available
from clusterwright.api.requests import request_for
from clusterwright.cli.access import Access
from clusterwright.cli.planning.results import ObjectPlan, PlannedStep, Verdict
from clusterwright.cli.terminal import CommandError
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.ownership import Claim, Marker, Ownership
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.reader import Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import Request
from clusterwright.engine.steps import Action
from clusterwright.names import FINALIZER

UNCHECKED = "unchecked"


class _AnyInstallation(Claim):
    """Takes this object's marker for ours, whichever installation wrote it."""

    def judge(self, tags: Mapping[str, str] | None) -> Ownership:
        verdict, found = super().judge(tags), Marker.read(tags or {})
        same_object = found is not None and found.owner == self.marker.owner
        return Ownership.OURS if verdict is Ownership.FOREIGN and same_object else verdict


class Planner:
    def __init__(self, access: Access, targets: TargetLookup, installation: str | None, *, few: bool) -> None:
        self._access, self._targets, self._few = access, targets, few
        self._checks_ownership, self._installation = installation is not None, installation or UNCHECKED
        self._began = time.monotonic()  # One time for all, so that one list serves every object.

    def plan(self, managed: Managed, origin: str) -> ObjectPlan:
        plan = ObjectPlan(managed.ref, origin, location=managed.status.get("location", ""))
        if managed.deleting and self._ends_without_cloud(managed, plan):
            return plan
        if managed.paused:
            plan.verdict = Verdict.PAUSED
            return plan
        try:
            resolution = resolve_available(managed, self._targets)
            request, outcome = self._run(managed, resolution)
        except PART_ERRORS as error:
            plan.verdict, plan.problems = Verdict.FAILED, [Problem.of(error).text]
            return plan
        except CommandError:
            raise
        except Exception as error:  # One object's crash must not hide the others' plans.
            traceback.print_exc()
            plan.verdict, plan.problems = Verdict.FAILED, [f"planning crashed with {type(error).__name__}"]
            return plan
        plan.location, plan.at_provider = request.home, outcome.at_provider
        plan.parts = {key: record.to_status() for key, record in request.memory.parts.items() if record.id}
        refused = any(problem.reason is Reason.NOT_OWNED for problem in outcome.problems)
        root = outcome.root
        plan.claims = refused or (root is not None and request.claim.judge(root.tags) is Ownership.CLAIMABLE)
        _describe(plan, outcome, deleting=managed.deleting)
        if resolution.failures and not refused:
            plan.verdict = Verdict.FAILED
            plan.problems[:0] = [Problem.of(failure).text for failure in resolution.failures]
        return plan

    def _ends_without_cloud(self, managed: Managed, plan: ObjectPlan) -> bool:
        if self._access.cluster is None:
            # With no stored copy to say otherwise, the operator is taken to have been at work on it.
            managed = Managed(managed.body | {"metadata": managed.metadata | {"finalizers": [FINALIZER]}})
        match course_of(managed):
            case Course.UNGUARDED:
                plan.verdict = Verdict.RELEASE
                plan.notes.append("it holds nothing in the cloud")
            case Course.PAUSED:
                plan.verdict = Verdict.BLOCKED
                plan.problems.append("it is paused, so its deletion would wait until it is resumed")
            case Course.ORPHAN:
                plan.verdict = Verdict.RELEASE
                plan.notes.append("the object goes, and its policies keep the cloud resource")
            case _:
                return False
        return True

    def _run(self, managed: Managed, resolution: Resolution) -> tuple[Request, Outcome]:
        cache = self._access.cache(managed.provider_config, managed.entry.cloud, managed.place)
        reader = Reader(cache, self._began, urgent=self._few)

        def run(installation: str) -> tuple[Request, Outcome]:
            request = request_for(managed, resolution, reader, Options(installation=installation))
            request = replace(
                request, withheld=resolution.withheld, status_unknown=self._access.cluster is None
            )
            if not self._checks_ownership:
                request = replace(request, claim=_AnyInstallation(**vars(request.claim)))
            return request, reconcile(request)

        request, outcome = run(self._installation)
        found = Marker.read(outcome.root.tags or {}) if outcome.root else None
        if found and found != request.claim.marker and request.claim.judge(found.tags) is Ownership.OURS:
            # Parts are found by their marker, so plan again as the installation that the root names.
            self._installation = found.installation
            request, outcome = run(found.installation)
        calls = [step.call for key, step in outcome.steps if step.call and outcome.parts[key].allowed]
        for read, reply in request.kind.foresee(outcome.root, calls):
            cache.foresee(read, reply)
        return request, outcome


def _describe(plan: ObjectPlan, outcome: Outcome, *, deleting: bool) -> None:
    plan.steps = [PlannedStep(key, step, outcome.parts[key].allowed) for key, step in outcome.steps]
    problems = [problem for problem in outcome.all_problems if not problem.repeats_step]
    plan.summaries = {key: part.summary for key, part in outcome.parts.items() if part.summary}
    plan.approval = outcome.approval
    plan.remedies += [problem.remedy for problem in outcome.all_problems if problem.remedy]
    plan.notes += outcome.notes
    for problem in problems:
        harmless = problem.reason is Reason.UNHEALTHY or (problem.reason is Reason.WAITING and outcome.parts)
        if harmless:
            plan.notes.append(problem.text)
        else:
            plan.problems.append(problem.text)
    stepless = [(key, part) for key, part in outcome.parts.items() if part.waits_for and not part.steps]
    plan.notes += [f"{key}: waiting for {part.waits_for}" for key, part in stepless if not deleting]

    sent = [each.step for each in plan.steps if each.allowed]
    if any(problem.fault or (problem.reason is Reason.WAITING and not outcome.parts) for problem in problems):
        plan.verdict = Verdict.FAILED
    elif plan.refused and all(step.refusal for step in sent):
        plan.verdict = Verdict.BLOCKED
    elif deleting:
        plan.verdict = Verdict.DELETE if sent else Verdict.RELEASE
        if not sent:
            plan.notes.append("its resource is gone or is not this object's, so nothing is deleted")
    elif sent:
        created = outcome.root is None and any(step.action is Action.CREATE for step in sent)
        plan.verdict = Verdict.CREATE if created else Verdict.UPDATE
    elif plan.steps:
        plan.verdict = Verdict.DIFFERS
