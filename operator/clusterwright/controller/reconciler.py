"""One pass over one managed object: everything around the engine."""

import logging
import time
import weakref
from dataclasses import dataclass, field, replace

from clusterwright.controller import metrics
from clusterwright.controller.deletion import crd_is_terminating, outcome_without_cloud
from clusterwright.controller.host import ObjectHost
from clusterwright.controller.kube import KubeError
from clusterwright.controller.managed import Managed
from clusterwright.controller.provider_configs import reread_secrets, use_config
from clusterwright.controller.references import Resolution, resolve_available
from clusterwright.controller.requests import request_for
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.secrets import Publisher
from clusterwright.controller.status import inventory_of, paused_status, status_of
from clusterwright.controller.store import Priority
from clusterwright.controller.targets import StoredTargets
from clusterwright.engine.cloud import Json
from clusterwright.engine.documents import unset_in
from clusterwright.engine.errors import Fault, Interrupted
from clusterwright.engine.outcome import Outcome, Problem
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.part import Trouble
from clusterwright.engine.reader import Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import Request
from clusterwright.engine.steps import as_text

# A settled object rides out this many failed reads in a row before its status says so.
TOLERATED_FAILURES = 2
UNPUBLISHED_RETRY = 5.0
# Problems that are part of an ordinary apply, and worth no Warning.
EXPECTED = ("Waiting", "Unresolved")

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Memory:
    uid: str
    pacing: Pacing = field(default_factory=Pacing)
    inputs: object = None
    unsaved: Json | None = None  # A status that could not be written. It holds ids and running operations.


class Pass:
    def __init__(self, runtime: Runtime, stored: Managed, memory: Memory, priority: Priority) -> None:
        managed = (
            Managed(stored.body | {"status": stored.status | memory.unsaved}) if memory.unsaved else stored
        )
        self.runtime, self.managed, self.memory, self.priority = runtime, managed, memory, priority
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
        managed, observe_only = self.managed, self.runtime.options.observe_only
        if managed.deleting and not managed.finalized:
            return None
        if managed.paused:
            self.host.write_status(paused_status(managed))
            return None
        if managed.deleting and not observe_only and self._crd_is_terminating():
            self.host.release()  # The resource stays, so its users keep their Secrets.
            return None
        outcome = outcome_without_cloud(managed, observe_only=observe_only) if managed.deleting else None
        outcome = outcome or self._reconcile()
        if outcome.released:
            self._release()
            return None
        if not self._is_blip(outcome):
            self._record(outcome)
        if outcome.locked_out and outcome.retry_at:
            return outcome.retry_at
        return min(outcome.retry_at or self.next_wave, self.next_wave)

    def _crd_is_terminating(self) -> bool:
        """Spares the read while a deletion is merely awaited. Each cloud write checks again."""
        awaited = self.priority is Priority.ROUTINE and self.memory.pacing.awaited
        if awaited and not self.managed.holds("Stalled"):
            return False
        return crd_is_terminating(self.runtime, self.managed)

    def _reconcile(self) -> Outcome:
        self.resolution = resolve_available(self.managed, StoredTargets(self.runtime.store, self.host.key))
        try:
            self.request = self._request(self.resolution)
        except Trouble as error:
            outcome = Outcome(problems=[Problem.of(error)])
        else:
            outcome = self._run_engine(self.request)
        outcome.problems = [*map(Problem.of, self.resolution.failures), *outcome.problems]
        if any(problem.fault is Fault.DENIED for problem in outcome.all_problems):
            reread_secrets(self.runtime, self.managed)
        return outcome

    def _request(self, resolution: Resolution) -> Request:
        managed, memory = self.managed, self.memory
        cache = use_config(self.runtime, managed)
        since = time.monotonic() if managed.reconcile_requested else self.wave
        reader = Reader(cache, since, urgent=self.priority is not Priority.ROUTINE)
        request = request_for(managed, resolution, reader, self.runtime.options)
        # New credentials come with a new cache.
        inputs = managed.intent, weakref.ref(cache), hash(as_text(resolution.references))
        if memory.inputs != inputs:
            memory.inputs = inputs
            memory.pacing.start_over()
        self.host.home = request.home
        return replace(
            request,
            host=self.host,
            pacing=memory.pacing,
            wants_connection=bool(self.secrets.destinations),
            name_owner=self.host.name_owner,
            published=self.secrets.read,
            withheld=resolution.withheld,
        )

    def _run_engine(self, request: Request) -> Outcome:
        try:
            return reconcile(request)
        except (KubeError, Interrupted):
            raise
        except Exception as error:
            log.exception("The pass crashed", extra={"object": str(self.managed)})
            text = f"the operator failed on this object with {type(error).__name__}; its log has the details"
            return Outcome(problems=[Problem(text, reason="InternalError")])

    def _is_blip(self, outcome: Outcome) -> bool:
        failures, problems = self.memory.pacing.failed_passes, outcome.all_problems
        passing = all(problem.fault and not problem.stalls for problem in problems)
        settled = self.request is not None and self.request.history.was_synced and not self.host.wrote
        return settled and passing and 0 < failures <= TOLERATED_FAILURES and not outcome.steps

    def _release(self) -> None:
        self.runtime.check_leadership()
        self.secrets.withdraw()
        self.host.release()
        log.info("Released", extra={"object": str(self.managed)})

    def _record(self, outcome: Outcome) -> None:
        managed, host = self.managed, self.host
        # If any write below fails, the next pass still knows what this one did in the cloud.
        self.memory.unsaved = inventory_of(self.request) if host.wrote else self.memory.unsaved
        if not managed.deleting:
            if not self.runtime.options.observe_only:
                host.note(outcome, self.request)
            self.runtime.check_leadership()
            if unpublished := self.secrets.publish(outcome.connection):
                outcome.problems += unpublished
                outcome.retry_at = outcome.retry_at or time.monotonic() + UNPUBLISHED_RETRY
        host.write_status(status_of(managed, outcome, self.request, self.resolution, self.secrets.written))
        self.memory.unsaved = None
        self._announce(outcome)
        if self.resolution and (missing := unset_in(self.resolution.for_provider, outcome.defaults)):
            host.late_initialize(missing)

    def _announce(self, outcome: Outcome) -> None:
        before, after = self.managed, self.host.latest
        synced = after.condition("Synced")
        problems = [problem for problem in outcome.all_problems if problem.reason not in EXPECTED]
        if problems and synced.get("message") != before.condition("Synced").get("message"):
            self.host.event(problems[0].reason, synced["message"], warning=True)
        metrics.count_if_newly_ready(before, after)
