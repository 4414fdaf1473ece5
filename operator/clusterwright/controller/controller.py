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
from clusterwright.controller.events import Events
from clusterwright.controller.interruptions import keep_progress
from clusterwright.controller.provider_configs import ConfigMemory, reconcile_config
from clusterwright.controller.queue import WorkQueue
from clusterwright.controller.reconciler import Memory, Pass
from clusterwright.controller.runtime import Runtime
from clusterwright.controller.store import MANAGED, Key, Priority, Store
from clusterwright.engine.errors import Interrupted, Refused
from clusterwright.engine.pacing import backoff
from clusterwright.jsontypes import Json
from clusterwright.kube.client import Kube, KubeError
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import ApiKind

LONGEST_API_BACKOFF = 10.0
# For how long stopped passes hand their reads on. A write can wait about as long for the call budget.
OLDEST_READ = 30.0
NO_ROOM = "the object is so large that Kubernetes has no room for its status; make it smaller"

log = logging.getLogger(__name__)


class Controller:
    def __init__(self, options: Options, kube: Kube, check_leadership: Callable[[], None]) -> None:
        self.queue = WorkQueue(self._work)
        self.store = Store(kube, options.selector, self.queue.add)
        providers = Connections(
            self._config_spec,
            partial(read_secret, kube, options),
            Budgets(options.calls_per_second),
            AllowedEndpoints(options.allowed_endpoints),
        )
        self.runtime = Runtime(options, kube, self.store, providers, Events(kube), check_leadership)
        self._memories: dict[Key, Memory] = {}
        self._config_memories: dict[Key, ConfigMemory] = {}
        self._api_failures: dict[Key, int] = {}
        self._stopped: dict[Key, float] = {}  # For a pass that was stopped before any write, its reads' age.

    def hear(self, api: ApiKind, change: str | None, body: Json) -> None:
        """Takes one watch event. `change` is None for an object that a listing found."""
        key = Key.of(api, body)
        if change != "DELETED":
            before = self.store.peek(key)
            self.store.put(api, body, listed=change is None)
            if before and (after := self.store.peek(key)) and after.mandate.rewinds(before.mandate):
                # etcd was restored. A part that only our memory knows of would pass for one that was removed.
                self._memories.pop(key, None)
                self._config_memories.pop(key, None)
            return
        # This never deletes anything in the cloud: it also arrives when an object moves to another shard.
        self.store.drop(key, body["metadata"]["uid"])
        if api in MANAGED or api == PROVIDER_CONFIG:
            self.queue.add(key, api, Priority.NEW)

    def start_term(self) -> None:
        """Another replica may have worked since our last pass, so what we remember is stale."""
        for key in self._config_memories:
            self.runtime.providers.forget(key.name)
        self._memories.clear()
        self._config_memories.clear()
        self._stopped.clear()

    def _config_spec(self, name: str) -> Json | None:
        self.store.complete(PROVIDER_CONFIG)
        config = self.store.get(Key(PROVIDER_CONFIG, name))
        if config and (refusal := KubeObject(config).key_refusal):
            raise Refused(f"ProviderConfig {name}: {refusal}")
        return config and config["spec"]

    def _work(self, key: Key, priority: Priority) -> float | None:
        memory = self._memories.get(key)
        # After a failed Kubernetes write, the pass must be repeated whatever the cloud shows.
        undisturbed = priority is Priority.ROUTINE and key not in self._api_failures
        if memory and undisturbed and (due := memory.pacing.keep_waiting()):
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
                log.warning(
                    "A Kubernetes request failed: %s", error, extra={"object": f"{key.api.kind}/{key.name}"}
                )
            return time.monotonic() + backoff(failures, 0.05, LONGEST_API_BACKOFF)
        self._api_failures.pop(key, None)
        metrics.PASS_SECONDS.labels(key.api.kind).observe(time.monotonic() - began)
        return due

    def _pass(self, key: Key, priority: Priority) -> float | None:
        if (body := self.store.get(key)) is None:
            self._forget(key)
            return None
        if key.api == PROVIDER_CONFIG:
            return reconcile_config(
                self.runtime, key, KubeObject(body), self._config_memories.setdefault(key, ConfigMemory())
            )
        memory = self._memories.get(key)
        if memory is None or memory.uid != body["metadata"]["uid"]:
            memory = self._memories[key] = Memory(body["metadata"]["uid"])
        return self._run(key, Pass(self.runtime, Managed(body), memory, priority))

    def _run(self, key: Key, work: Pass) -> float | None:
        """A pass that is stopped before its first write hands its reads to the next one.

        That one gets to its write without waiting for the cloud. Otherwise, an object that is edited more
        often than the cloud can be read would never be written.
        """
        if (since := self._stopped.pop(key, None)) and time.monotonic() < since + OLDEST_READ:
            work.host.fresh_since = since
            work.memory.pacing.awaited = set()
        try:
            return work.run()
        except (KubeError, Interrupted):
            keep_progress(work)
            stored = self.store.peek(key)
            if stored and stored.intent != work.managed.intent and not work.host.sent:
                self._stopped[key] = work.host.fresh_since
            raise

    def _forget(self, key: Key) -> None:
        self._stopped.pop(key, None)
        self._memories.pop(key, None)
        if self._config_memories.pop(key, None):
            self.runtime.providers.forget(key.name)
