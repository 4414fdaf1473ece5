"""Runs passes: one at a time for an object, edits first, and each account and region in its own lane."""

import heapq
import itertools
import logging
import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from clusterwright.controller.store import Priority
from clusterwright.controller.threads import start_vital
from clusterwright.refs import ObjectRef

# The most passes that a lane runs at once when it starts one of this priority. The gaps keep
# workers free for edits while a poll wave, or a cloud that hangs, holds the rest.
WIDTH = {Priority.EDIT: 10, Priority.NEW: 6, Priority.ROUTINE: 3}
THREADS = 256
CRASH_DELAY = 10.0

log = logging.getLogger(__name__)


@dataclass
class _Lane:
    waiting: dict[Priority, OrderedDict[ObjectRef, None]] = field(
        default_factory=lambda: {priority: OrderedDict() for priority in Priority}
    )
    running: int = 0


class WorkQueue:
    def __init__(self, work: Callable[[ObjectRef, Priority], float | None]) -> None:
        """`work` returns the monotonic time of the object's next pass, if it needs one."""
        self._work = work
        self._lanes: defaultdict[Hashable, _Lane] = defaultdict(_Lane)
        self._wanted: dict[ObjectRef, tuple[Hashable, Priority]] = {}
        self._running: dict[ObjectRef, float] = {}
        self._due: dict[ObjectRef, float] = {}
        self._timers: list[tuple[float, int, ObjectRef, Hashable]] = []
        self._order = itertools.count()
        self._open = False
        self._changed = threading.Condition()
        self._pool = ThreadPoolExecutor(THREADS, "pass")
        start_vital("timers", self._keep_time)

    def add(self, key: ObjectRef, lane: Hashable, priority: Priority) -> None:
        with self._changed:
            self._due.pop(key, None)
            if earlier := self._wanted.get(key):
                if earlier[0] == lane and earlier[1] <= priority:
                    return
                self._lanes[earlier[0]].waiting[earlier[1]].pop(key, None)
            self._wanted[key] = lane, priority
            if key not in self._running:
                self._lanes[lane].waiting[priority][key] = None
                self._dispatch(lane)

    def set_open(self, is_open: bool) -> None:
        """A closed queue collects work and starts none."""
        with self._changed:
            self._open = is_open
            for lane in list(self._lanes):
                self._dispatch(lane)

    def depth(self, priority: Priority) -> int:
        with self._changed:
            return sum(len(lane.waiting[priority]) for lane in self._lanes.values())

    def longest_pass(self) -> float:
        """For how many seconds the oldest running pass has run."""
        with self._changed:
            now = time.monotonic()
            return now - min(self._running.values(), default=now)

    def drain(self, timeout: float) -> None:
        with self._changed:
            self._open = False
        deadline = time.monotonic() + timeout
        while self._running and time.monotonic() < deadline:
            time.sleep(0.01)

    def _dispatch(self, name: Hashable) -> None:
        lane = self._lanes[name]
        for priority, waiting in lane.waiting.items():
            while self._open and waiting and lane.running < WIDTH[priority]:
                key, _ = waiting.popitem(last=False)
                del self._wanted[key]
                self._running[key] = time.monotonic()
                lane.running += 1
                try:
                    self._pool.submit(self._run, key, name, priority)
                except RuntimeError as error:
                    # The pool has queued the pass all the same, and one of its other threads takes it.
                    log.warning("Passes wait for a thread: %s", error)

    def _run(self, key: ObjectRef, lane: Hashable, priority: Priority) -> None:
        try:
            due = self._work(key, priority)
        except Exception:
            log.exception("The pass crashed", extra={"object": str(key)})
            due = time.monotonic() + CRASH_DELAY
        with self._changed:
            del self._running[key]
            self._lanes[lane].running -= 1
            if again := self._wanted.pop(key, None):
                self.add(key, *again)
            elif due is not None:
                self._due[key] = due
                heapq.heappush(self._timers, (due, next(self._order), key, lane))
                if self._timers[0][0] == due:
                    self._changed.notify()
            self._dispatch(lane)

    def _keep_time(self) -> None:
        with self._changed:
            while True:
                while self._timers and self._timers[0][0] <= time.monotonic():
                    due, _, key, lane = heapq.heappop(self._timers)
                    if self._due.get(key) == due:
                        self.add(key, lane, Priority.ROUTINE)
                self._changed.wait(min(self._timers[0][0] - time.monotonic(), 3600) if self._timers else None)
