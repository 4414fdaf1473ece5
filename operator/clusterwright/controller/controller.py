"""Wires the store, the queue and the passes together."""

import logging
import time
from collections.abc import Callable
from functools import partial

from clusterwright.api.managed import KubeObject, Managed
from clusterwright.api.options import Options
from clusterwright.api.secret_access import read_secret
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.connections import Connections
from clusterwright.clouds.endpoints import AllowedEndpoints
from clusterwright.controller import metrics
from clusterwright.controller.config_reconciler import ConfigState, reconcile_config
from clusterwright.controller.events import Events
from clusterwright.controller.interruptions import keep_progress
from clusterwright.controller.queue import WorkQueue
from clusterwright.controller.reconciler import ObjectReconciler, ObjectState
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import MANAGED, Priority, Store
from clusterwright.engine.errors import Interrupted, Refused
from clusterwright.engine.pacing import backoff
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ApiKind, ObjectRef

LONGEST_API_BACKOFF = 10.0
# For how long stopped passes hand their reads on. A write can wait about as long for the call budget.
OLDEST_READ = 30.0
NO_ROOM = "the object is so large that Kubernetes has no room for its status; make it smaller"

log = logging.getLogger(__name__)


class Controller:
    def __init__(self, options: Options, kube: Kube, check_leadership: Callable[[], None]) -> None:
        self.queue = WorkQueue(self._work)
        self.store = Store(kube, options.selector, self.queue.add)
        connections = Connections(
            self._config_spec,
            partial(read_secret, kube, options),
            Budgets(options.calls_per_second),
            AllowedEndpoints(options.allowed_endpoints),
        )
        self.runtime = Runtime(options, kube, self.store, connections, Events(kube), check_leadership)
        self._states: dict[ObjectRef, ObjectState] = {}
        self._config_states: dict[ObjectRef, ConfigState] = {}
        self._api_failures: dict[ObjectRef, int] = {}
        self._stopped: dict[
            ObjectRef, float
        ] = {}  # For a pass that was stopped before any write, its reads' age.

    def on_event(self, api: ApiKind, change: str | None, body: Json) -> None:
        """Takes one watch event. `change` is None for an object that a listing found."""
        key = ObjectRef.of(api, body)
        if change != "DELETED":
            before = self.store.peek(key)
            self.store.put(api, body, listed=change is None)
            if (
                before
                and (after := self.store.peek(key))
                and after.preconditions.went_back_from(before.preconditions)
            ):
                # etcd was restored. A part that only our memory knows of would pass for one that was removed.
                self._states.pop(key, None)
                self._config_states.pop(key, None)
            return
        # This never deletes anything in the cloud: it also arrives when an object moves to another shard.
        self.store.drop(key, body["metadata"]["uid"])
        if api in MANAGED or api == PROVIDER_CONFIG:
            self.queue.add(key, api, Priority.NEW)

    def start_term(self) -> None:
        """Another replica may have worked since our last pass, so what we remember is stale."""
        for key in self._config_states:
            self.runtime.connections.forget(key.name)
        self._states.clear()
        self._config_states.clear()
        self._stopped.clear()

    def _config_spec(self, name: str) -> Json | None:
        self.store.ensure_listed(PROVIDER_CONFIG)
        config = self.store.get(ObjectRef(PROVIDER_CONFIG, name))
        if config and (refusal := KubeObject(config).key_refusal):
            raise Refused(f"ProviderConfig {name}: {refusal}")
        return config and config["spec"]

    def _work(self, key: ObjectRef, priority: Priority) -> float | None:
        state = self._states.get(key)
        # After a failed Kubernetes write, the pass must be repeated whatever the cloud shows.
        undisturbed = priority is Priority.ROUTINE and key not in self._api_failures
        if state and undisturbed and (due := state.pacing.keep_waiting()):
            return due
        began = time.monotonic()
        try:
            due = self._pass(key, priority)
        except (KubeError, Interrupted) as error:
            failures = self._api_failures[key] = self._api_failures.get(key, 0) + 1
            if isinstance(error, KubeError) and error.too_large and (body := self.store.get(key)):
                if failures == 1:
                    self.runtime.events.post(KubeObject(body), "Refused", NO_ROOM, warning=True)
                return time.monotonic() + self.runtime.options.poll
            if isinstance(error, KubeError) and error.status not in (404, 409):
                log.warning("A Kubernetes request failed: %s", error, extra={"object": str(key)})
            return time.monotonic() + backoff(failures, 0.05, LONGEST_API_BACKOFF)
        self._api_failures.pop(key, None)
        metrics.PASS_SECONDS.labels(key.kind).observe(time.monotonic() - began)
        return due

    def _pass(self, key: ObjectRef, priority: Priority) -> float | None:
        if (body := self.store.get(key)) is None:
            self._forget(key)
            return None
        if key.api == PROVIDER_CONFIG:
            return reconcile_config(
                self.runtime, key, KubeObject(body), self._config_states.setdefault(key, ConfigState())
            )
        state = self._states.get(key)
        if state is None or state.uid != body["metadata"]["uid"]:
            state = self._states[key] = ObjectState(body["metadata"]["uid"])
        return self._run(key, ObjectReconciler(self.runtime, Managed(body), state, priority))

    def _run(self, key: ObjectRef, work: ObjectReconciler) -> float | None:
        """A pass that is stopped before its first write hands its reads to the next one.

        That one gets to its write without waiting for the cloud. Otherwise, an object that is edited more
        often than the cloud can be read would never be written.
        """
        if (since := self._stopped.pop(key, None)) and time.monotonic() < since + OLDEST_READ:
            work.host.fresh_since = since
            work.state.pacing.awaited = set()
        try:
            return work.run()
        except (KubeError, Interrupted):
            keep_progress(work)
            stored = self.store.peek(key)
            if stored and stored.intent != work.managed.intent and not work.host.sent:
                self._stopped[key] = work.host.fresh_since
            raise

    def _forget(self, key: ObjectRef) -> None:
        self._stopped.pop(key, None)
        self._states.pop(key, None)
        if self._config_states.pop(key, None):
            self.runtime.connections.forget(key.name)
