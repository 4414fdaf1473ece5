"""One pass over one managed object: everything around the engine."""

import logging
import time
import weakref
from dataclasses import dataclass, field, replace

from clusterwright.api.deletion import READ_ONLY, Course, course_of, resource_blockers
from clusterwright.api.managed import Managed
from clusterwright.api.references import Resolution, resolve_available
from clusterwright.api.renames import hold_to_record
from clusterwright.api.requests import request_for
from clusterwright.api.status import (
    AWAITED,
    conditions_of,
    memory_of,
    paused_status,
    status_of,
    with_conditions,
)
from clusterwright.controller import deletion, metrics, renames
from clusterwright.controller.config_reconciler import reread_secrets, use_config
from clusterwright.controller.host import ObjectHost
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.secrets import Publisher
from clusterwright.controller.store import ANY, Priority
from clusterwright.controller.targets import StoredTargets
from clusterwright.engine.documents import unset_in
from clusterwright.engine.errors import PART_ERRORS, Fault, Interrupted
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.reader import Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import Request
from clusterwright.engine.steps import as_text
from clusterwright.jsontypes import Json
from clusterwright.kube.client import KubeError
from clusterwright.names import HELD_FOR
from clusterwright.refs import ObjectRef

# A settled object rides out this many failed reads in a row before its status says so.
TOLERATED_FAILURES = 2
UNPUBLISHED_RETRY = 5.0
# Problems that are part of an ordinary apply, and worth no Warning.

log = logging.getLogger(__name__)


@dataclass(slots=True)
class ObjectState:
    """What this process keeps of an object between passes."""

    uid: str
    pacing: Pacing = field(default_factory=Pacing)
    inputs: object = None
    unsaved: Json | None = None  # A status that could not be written. It holds ids and running operations.
    deleted_at: float | None = None  # When this process first saw the deletion, in monotonic time.


class ObjectReconciler:
    """Makes one pass, and is then thrown away."""

    def __init__(self, runtime: Runtime, stored: Managed, state: ObjectState, priority: Priority) -> None:
        managed = (
            Managed(stored.body | {"status": stored.status | state.unsaved}) if state.unsaved else stored
        )
        self.runtime, self.managed, self.state, self.priority = runtime, managed, state, priority
        self.host = ObjectHost(runtime, managed, stored)
        self.secrets = Publisher(runtime.kube, runtime.store, runtime.options, managed)
        self.request: Request | None = None
        self.resolution: Resolution | None = None

        # An account and region polls in one wave, so that one list serves it; waves differ in phase.
        interval, now = managed.poll_interval(runtime.options.poll), time.monotonic()
        phase = hash((managed.provider_config, managed.place.region, managed.place.project)) % 1000 / 1000
        self.wave = now - (now - phase * interval) % interval
        self.next_wave = self.wave + interval + 0.001

    def run(self) -> float | None:
        """Returns the monotonic time of the next pass."""
        if self.managed.deleting:
            return self._delete()
        if self.managed.paused:
            self.host.write_status(paused_status(self.managed))
            return None
        if self.managed.key_refusal:
            self._refuse_unknown_keys()
            return None
        return self._conclude(self._reconcile())

    def _delete(self) -> float | None:
        observe_only = self.runtime.options.observe_only
        course = course_of(self.managed, observe_only=observe_only)
        if course is Course.UNGUARDED:
            return None
        if course is Course.PAUSED:
            self._watch_for_renames()
            self.host.write_status(paused_status(self.managed))
            return None
        if not observe_only and self._crd_is_terminating():
            self._release(resource_stays=True)
            return None
        if course is Course.UNKNOWN_KEYS:
            self._watch_for_renames()
            self._refuse_unknown_keys()
            return None
        if course is Course.READ_ONLY:
            return self._conclude(Outcome(problems=[Problem(READ_ONLY, reason=Reason.DELETION_BLOCKED)]))
        if course is Course.ORPHAN:
            return self._conclude(Outcome(released=True))
        return self._destroy()

    def _destroy(self) -> float | None:
        managed, duplicate = self._find_duplicate()
        blockers = resource_blockers(managed, duplicate)
        if not blockers and (grace_ends := self._end_of_grace()) > time.monotonic():
            return grace_ends
        blockers += deletion.find_referrers(self.runtime, self.managed)
        if not blockers:
            return self._conclude(self._reconcile())
        problems = [blocker.problem(managed, self.runtime.options.installation) for blocker in blockers]
        plan = self._reconcile(plan_only=True)
        return self._conclude(deletion.blocked_outcome(self.managed, plan, problems))

    def _refuse_unknown_keys(self) -> None:
        """Writes nothing but status. Any field may be the misspelt one, a Secret's or a policy's too."""
        outcome = Outcome(problems=[Problem(self.managed.key_refusal)])
        status = with_conditions(self.managed, conditions_of(self.managed, outcome))
        status.pop("ownsNothing", None)
        self.host.write_status(status)
        self._announce(outcome)

    def _watch_for_renames(self) -> None:
        """A rename can be made and reverted while a deletion stands still."""
        if not self.runtime.options.observe_only:
            self.runtime.store.depend(self.host.key, ObjectRef(self.managed.entry.api, ANY))
            self._find_duplicate()

    def _find_duplicate(self) -> tuple[Managed, Managed | None]:
        """Records a hold for it. Returns the object with that record, and the duplicate."""
        runtime, managed = self.runtime, self.managed
        duplicate = renames.find_duplicate(runtime, managed, managed.home or managed.status.get("location"))
        if held_for := hold_to_record(managed, duplicate):
            # With no version check, which could lose the record to the very edit that reverts the rename.
            metadata = {"uid": managed.metadata["uid"], "annotations": {HELD_FOR: held_for}}
            self.host.latest = Managed(runtime.patch(self.host.key, {"metadata": metadata}))
            # The reply may hold a newer spec, which is for the next pass to judge.
            managed = Managed(managed.body | {"metadata": self.host.latest.metadata})
        return managed, duplicate

    def _end_of_grace(self) -> float:
        if deletion.has_begun(self.managed):
            return 0
        self.state.deleted_at = self.state.deleted_at or time.monotonic()
        return self.state.deleted_at + min(deletion.GRACE_SECONDS, self.runtime.options.consistency_window)

    def _conclude(self, outcome: Outcome) -> float | None:
        if outcome.released:
            self._release(resource_stays=outcome.root is not None or not self.managed.policies.delete)
            return None
        if not self._is_passing_failure(outcome):
            self._record(outcome)
        if outcome.locked_out and outcome.retry_at:
            return outcome.retry_at
        return min(outcome.retry_at or self.next_wave, self.next_wave)

    def _crd_is_terminating(self) -> bool:
        """Spares the read while a deletion is merely awaited. Each cloud write checks again."""
        awaited = self.priority is Priority.ROUTINE and self.state.pacing.awaited
        if awaited and not self.managed.is_true("Stalled"):
            return False
        return deletion.crd_is_terminating(self.runtime, self.managed)

    def _reconcile(self, *, plan_only: bool = False) -> Outcome:
        self.resolution = resolve_available(self.managed, StoredTargets(self.runtime.store, self.host.key))
        try:
            self.request = self._request(self.resolution, plan_only=plan_only)
        except PART_ERRORS as error:
            outcome = Outcome(problems=[Problem.of(error)])
        else:
            outcome = self._run_engine(self.request)
        outcome.problems = [*map(Problem.of, self.resolution.failures), *outcome.problems]
        if any(problem.fault is Fault.DENIED for problem in outcome.all_problems):
            reread_secrets(self.runtime, self.managed)
        return outcome

    def _request(self, resolution: Resolution, *, plan_only: bool) -> Request:
        managed, state = self.managed, self.state
        cache = use_config(self.runtime, managed)
        succeeded = self.priority is Priority.EDIT and renames.has_successor(self.runtime, managed)
        since = time.monotonic() if managed.reconcile_requested or plan_only or succeeded else self.wave
        reader = Reader(cache, since, urgent=self.priority is not Priority.ROUTINE)
        request = request_for(managed, resolution, reader, self.runtime.options)
        # New credentials come with a new cache.
        inputs = managed.intent, weakref.ref(cache), hash(as_text(resolution.references))
        if state.inputs != inputs:
            state.inputs = inputs
            state.pacing.start_over()
        self.host.home = request.home
        return replace(
            request,
            host=None if plan_only else self.host,
            pacing=state.pacing,
            wants_connection=bool(self.secrets.destinations),
            name_owner=self.host.name_owner,
            published=self.secrets.read,
            withheld=resolution.withheld,
            fresh_since=self.host.fresh_since,
        )

    def _run_engine(self, request: Request) -> Outcome:
        try:
            return reconcile(request)
        except (KubeError, Interrupted):
            raise
        except Exception as error:
            log.exception("The pass crashed", extra={"object": str(self.managed)})
            text = f"the operator failed on this object with {type(error).__name__}; its log has the details"
            return Outcome(problems=[Problem(text, reason=Reason.INTERNAL_ERROR)])

    def _is_passing_failure(self, outcome: Outcome) -> bool:
        failures, problems = self.state.pacing.failed_passes, outcome.all_problems
        passing = all(problem.fault and not problem.stalls for problem in problems)
        settled = self.request is not None and self.request.history.was_synced and not self.host.wrote
        return settled and passing and 0 < failures <= TOLERATED_FAILURES and not outcome.steps

    def _release(self, *, resource_stays: bool) -> None:
        """A resource that stays keeps its Secrets, for those who use it."""
        if not resource_stays:
            self.runtime.check_leadership()
            self.secrets.withdraw()
        self.host.release()
        log.info("Released", extra={"object": str(self.managed)})

    def _record(self, outcome: Outcome) -> None:
        managed, host = self.managed, self.host
        # If any write below fails, the next pass still knows what this one did in the cloud.
        self.state.unsaved = memory_of(self.request) if host.wrote else self.state.unsaved
        if not managed.deleting:
            if not self.runtime.options.observe_only:
                host.update_metadata(outcome, self.request)
            self.runtime.check_leadership()
            if unpublished := self.secrets.publish(outcome.connection):
                outcome.problems += unpublished
                outcome.retry_at = outcome.retry_at or time.monotonic() + UNPUBLISHED_RETRY
        status = status_of(managed, outcome, self.request, self.resolution, self.secrets.written)
        status.pop("ownsNothing", None)
        if self._owns_nothing(outcome):
            status["ownsNothing"] = True
        host.write_status(status)
        self.state.unsaved = None
        if host.wrote or status != managed.status:
            self._wake_others(outcome)
        self._announce(outcome)
        if self.resolution and (missing := unset_in(self.resolution.for_provider, outcome.defaults)):
            host.late_initialize(missing)

    def _owns_nothing(self, outcome: Outcome) -> bool:
        if self.request is None or self.managed.deleting or not self.host.latest.has_finalizer:
            return False
        return deletion.owns_nothing(self.managed, self.request, outcome)

    def _wake_others(self, outcome: Outcome) -> None:
        """Those whose deletion may wait for what this pass changed."""
        managed = self.managed
        if outcome.writable and not managed.deleting:
            renames.wake_predecessor(self.runtime, managed)
        references = self.host.latest.status.get("references")
        if managed.entry.links and (not managed.observed or references != managed.status.get("references")):
            self.runtime.store.wake_dependants(self.host.key)

    def _announce(self, outcome: Outcome) -> None:
        before, after = self.managed, self.host.latest
        synced = after.condition("Synced")
        problems = [problem for problem in outcome.all_problems if problem.reason not in AWAITED]
        if problems and synced.get("message") != before.condition("Synced").get("message"):
            self.host.event(problems[0].reason, synced["message"], warning=True)
        metrics.count_if_newly_ready(before, after)
