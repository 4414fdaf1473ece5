"""Computes an object's status from a pass's outcome. The same outcome always gives the same text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from clusterwright.api.managed import KubeObject, Managed
from clusterwright.api.references import Resolution
from clusterwright.engine.documents import without_none
from clusterwright.engine.outcome import Outcome, Readiness
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.request import Request
from clusterwright.engine.steps import Change, Step, as_text
from clusterwright.jsontypes import Json
from clusterwright.names import PAUSED, RECONCILE_REQUESTED
from clusterwright.refs import ObjectRef

# Status shares the object's 1.5 MB with the spec.
PLAN_ENTRIES = 100
VALUE_LENGTH = 300
MESSAGE_LINES = 5
LINE_LENGTH = 1000
# For how long Ready=True outlives the last read. A passing outage should not make every object unready.
READY_LIFE = timedelta(minutes=5)
# Waiting for another object is a normal part of a first creation.
AWAITED = (Reason.WAITING, Reason.UNRESOLVED)


class Progress(StrEnum):
    """The reasons of the Reconciling condition."""

    PROGRESSING = "Progressing"
    RETRYING = "Retrying"


@dataclass(frozen=True)
class Condition:
    type: str
    holds: bool | None  # None is Unknown.
    reason: str
    message: str = ""


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def with_conditions(found: KubeObject, conditions: Sequence[Condition]) -> Json:
    """The object's status with these conditions, stamped with its generation."""
    stamped = []
    for condition in conditions:
        before = found.condition(condition.type)
        status = "Unknown" if condition.holds is None else str(condition.holds)
        stamped.append(
            {
                "type": condition.type,
                "status": status,
                "reason": condition.reason,
                "message": condition.message or None,
                "observedGeneration": found.generation,
                "lastTransitionTime": before["lastTransitionTime"]
                if before.get("status") == status
                else now(),
            }
        )
    # Remedies belong to the conditions that these replace.
    kept = {name: value for name, value in found.status.items() if name != "remedies"}
    return kept | {"observedGeneration": found.generation, "conditions": without_none(stamped)}


def progress(problems: Sequence[Problem], waits: Sequence[str] = ()) -> list[Condition]:
    """What Helm and Flux read: at most one of the two, and neither at rest."""
    if stalls := [problem for problem in problems if problem.stalls]:
        return [Condition("Stalled", True, stalls[0].reason, summary([problem.text for problem in stalls]))]
    if lines := [*(problem.text for problem in problems), *waits]:
        reason = Progress.RETRYING if problems else Progress.PROGRESSING
        return [Condition("Reconciling", True, reason, summary(lines))]
    return []


def status_of(
    managed: Managed,
    outcome: Outcome,
    request: Request | None,
    resolution: Resolution | None,
    secrets: Collection[ObjectRef] = (),
) -> Json:
    """Whatever the pass did not get far enough to learn keeps its earlier value."""
    status = with_conditions(managed, conditions_of(managed, outcome)) | memory_of(request)
    for key, part in outcome.parts.items():
        # A condition has room for only a few of them.
        trouble = {
            "problem": summary([problem.text for problem in part.problems]),
            "waitsFor": part.waits_for,
        }
        if said := {name: clipped(text, 2 * VALUE_LENGTH) for name, text in trouble.items() if text}:
            parts = status.get("parts", {})
            status["parts"] = parts | {key: parts.get(key, {}) | said}
    status["remedies"] = remedy_entries(outcome.all_problems)
    status["secrets"] = [
        {"namespace": ref.namespace, "name": ref.name}
        for ref in sorted(secrets, key=lambda ref: (ref.namespace, ref.name))
    ]
    if resolution is not None:
        status["references"] = resolution.references
    if request is not None:
        # An object that was pointed elsewhere still holds what it made in the first place.
        status["location"] = (outcome.root_id is None and managed.home) or request.home
    if outcome.readiness is not None:
        status["plan"] = plan_entries(outcome)
        status["lastHandledReconcileAt"] = managed.annotations.get(RECONCILE_REQUESTED)
    if outcome.at_provider is not None:
        status["atProvider"] = without_none(outcome.at_provider)
        status["externalName"] = outcome.root.id if outcome.root else None
    elif outcome.readiness is Readiness.UNAVAILABLE:
        # It has vanished or is not ours, so the last state that we saw is no longer true.
        status["atProvider"] = without_none(status.get("atProvider", {}) | {"state": None})
    return {name: value for name, value in status.items() if value}


def paused_status(found: KubeObject) -> Json:
    why = (
        f"the annotation {PAUSED}" if found.annotations.get(PAUSED) == "true" else "empty managementPolicies"
    )
    message = f"paused by {why}" + (", so deletion waits" if found.deleting else "")
    paused = Condition("Synced", False, "ReconcilePaused", message)
    return with_conditions(found, [_last_ready(found), paused])


def memory_of(request: Request | None) -> Json:
    return {} if request is None else request.memory.to_status()


def conditions_of(found: KubeObject, outcome: Outcome) -> list[Condition]:
    problems, waits = outcome.all_problems, outcome.waits
    if problems:
        synced = Condition(
            "Synced", False, _reason_of(problems), summary([problem.text for problem in problems])
        )
    elif waits:
        synced = Condition("Synced", False, "ReconcilePending", summary(waits))
    elif outcome.steps:
        differing = summary([step.fields or key for key, step in outcome.steps])
        message = f"the cloud differs from the spec, and the policies allow no change: {differing}"
        synced = Condition("Synced", False, "ReconcilePending", message)
    else:
        synced = Condition("Synced", True, "ReconcileSuccess")
    return [ready(found, outcome), synced, *progress(problems, waits), *_staleness(found, outcome)]


def _reason_of(problems: Sequence[Problem]) -> str:
    if all(problem.reason in AWAITED and not problem.stalls for problem in problems):
        return "ReconcilePending"
    stalls = {problem.reason for problem in problems if problem.stalls}
    return Reason.AWAITING_APPROVAL if stalls == {Reason.AWAITING_APPROVAL} else "ReconcileError"


def ready(found: KubeObject, outcome: Outcome) -> Condition:
    readiness = Readiness.DELETING if found.deleting and outcome.parts else outcome.readiness
    if readiness is not None:
        return Condition(
            "Ready", readiness is Readiness.AVAILABLE, readiness, clipped(outcome.health_message, LINE_LENGTH)
        )
    stale_since = found.condition("Stale").get("lastTransitionTime")
    if found.is_true("Ready") and stale_since and _age(stale_since) >= READY_LIFE:
        return Condition("Ready", None, "NotObserved", f"it was usable when last read, before {stale_since}")
    return _last_ready(found)


def _last_ready(found: KubeObject) -> Condition:
    before = found.condition("Ready")
    holds = None if before.get("status") == "Unknown" else found.is_true("Ready")
    return Condition("Ready", holds, before.get("reason", Readiness.UNAVAILABLE), before.get("message", ""))


def _staleness(found: KubeObject, outcome: Outcome) -> list[Condition]:
    """Its time says since when a resource that was usable has gone unread, and survives a restart."""
    if outcome.readiness is not None or _last_ready(found).holds is False:
        return []
    return [Condition("Stale", True, "NotObserved", "Ready and atProvider date from the last read")]


def _age(moment: str) -> timedelta:
    return datetime.now(UTC) - datetime.fromisoformat(moment)


def remedy_entries(problems: Sequence[Problem]) -> list[Json]:
    entries: list[Json] = []
    for problem in problems:
        if problem.stalls and problem.remedy:
            entry = {"reason": problem.reason.value} | problem.remedy.to_json()
            if entry not in entries:
                entries.append(entry)
    return entries[:MESSAGE_LINES]


def plan_entries(outcome: Outcome) -> list[Json]:
    entries = [
        _entry(key, step, change) for key, step in outcome.steps for change in step.changes or [Change("")]
    ]
    if (more := len(entries) - PLAN_ENTRIES) > 0:
        return [*entries[:PLAN_ENTRIES], {"note": f"and {more} more"}]
    return entries


def _entry(key: str, step: Step, change: Change) -> Json:
    entry = {
        "part": key,
        "action": step.action.value,
        "field": change.field,
        "live": as_text(change.live),
        "wanted": as_text(change.wanted),
        "impact": step.shown_impact,
        "note": _note(step),
    }
    marks = {"irreversible": step.irreversible, "widensAccess": step.widens_access}
    texts: Json = {name: clipped(text, VALUE_LENGTH) for name, text in entry.items() if text}
    return texts | {name: True for name, holds in marks.items() if holds}


def _note(step: Step) -> str:
    if step.held:
        return f"waits for approval, as {step.loss}" if step.loss else "waits for approval"
    return step.refusal or step.loss or (step.waits_for and f"waits for {step.waits_for}")


def summary(lines: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(lines))
    shown = [clipped(line, LINE_LENGTH) for line in distinct[:MESSAGE_LINES]]
    more = len(distinct) - len(shown)
    return "; ".join(shown) + (f"; and {more} more" if more else "")


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
