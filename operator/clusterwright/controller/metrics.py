"""The controller's Prometheus metrics. Cloud calls are counted where they are made."""

import time
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from clusterwright.api.managed import Managed
from clusterwright.controller.queue import WorkQueue
from clusterwright.controller.store import MANAGED, Priority, Store
from clusterwright.controller.streams import Stream
from clusterwright.engine.outcome import Readiness
from clusterwright.names import PROVIDER_CONFIG

PASS_SECONDS = Histogram(
    "clusterwright_reconcile_seconds",
    "Duration of one pass over one object.",
    ["kind"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60),
)
TIME_TO_READY = Histogram(
    "clusterwright_time_to_ready_seconds",
    "Time from an object's creation until its new resource was Ready.",
    ["kind"],
    buckets=(5, 30, 120, 300, 600, 900, 1200, 1800, 3600, 7200),
)
DRIFT = Counter("clusterwright_drift_repairs", "Outside changes and deletions that were undone.", ["kind"])
LEADER = Gauge("clusterwright_leader", "1 while this replica does the work.")

CONDITIONS = ("Ready", "Synced", "Reconciling", "Stalled")


def count_if_newly_ready(before: Managed, after: Managed) -> None:
    if not after.is_true("Ready"):
        return
    parts = after.status.get("parts", {}).values()
    made_at_once = not before.home and any("createdAt" in part for part in parts)
    if made_at_once or before.condition("Ready").get("reason") == Readiness.CREATING:
        created = datetime.fromisoformat(after.metadata["creationTimestamp"]).timestamp()
        TIME_TO_READY.labels(after.entry.name).observe(time.time() - created)


class StateCollector(Collector):
    """Counts at scrape time, so that passes pay nothing."""

    def __init__(self, store: Store, queue: WorkQueue, streams: Callable[[], Iterable[Stream]]) -> None:
        self._store, self._queue, self._streams = store, queue, streams
        for api in MANAGED:
            # Prometheus sees no increase in a series that first appears as 1.
            DRIFT.labels(api.kind)
            TIME_TO_READY.labels(api.kind)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        objects = GaugeMetricFamily(
            "clusterwright_objects", "Objects by condition.", labels=["kind", "condition", "status"]
        )
        for api in sorted((*MANAGED, PROVIDER_CONFIG), key=lambda api: api.kind):
            stored = self._store.all(api)
            tally = Tally(condition for found in stored for condition in found.conditions)
            for condition in ("Ready", "Stalled") if api == PROVIDER_CONFIG else CONDITIONS:
                objects.add_metric([api.kind, condition, "True"], tally[condition, "True"])
                objects.add_metric([api.kind, condition, "False"], len(stored) - tally[condition, "True"])
        yield objects
        depth = GaugeMetricFamily(
            "clusterwright_queue_depth", "Objects waiting for a pass.", labels=["priority"]
        )
        for priority in Priority:
            depth.add_metric([priority.name.lower()], self._queue.depth(priority))
        yield depth
        yield GaugeMetricFamily(
            "clusterwright_longest_pass_seconds",
            "For how long the oldest running pass has run.",
            self._queue.longest_pass(),
        )
        watches = GaugeMetricFamily("clusterwright_watch_up", "1 while a watch works.", labels=["resource"])
        for stream in self._streams():
            watches.add_metric([str(stream)], float(not stream.error))
        yield watches
