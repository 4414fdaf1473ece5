"""Limits and counts the calls made to one service in one account and region."""

import random
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from prometheus_client import Counter

from clusterwright.engine.cloud import Call
from clusterwright.engine.errors import CloudError, Fault, Interrupted

DEFAULT_CALLS_PER_SECOND = 200.0
BURST_SECONDS = 5
SLOWEST_RATE = 1.0
# After throttling, the rate climbs back by this share of the ceiling each second.
RECOVERY = 0.02
LONGEST_WAIT = 20.0
# A read that fails within this time met a closed connection or a passing error, and is tried once more.
QUICK_FAILURE = 2.0

CALLS = Counter("clusterwright_cloud_calls", "Calls made to a cloud.", ["service", "operation", "outcome"])
WAITED = Counter(
    "clusterwright_budget_wait_seconds", "Time that calls waited for the call budget.", ["service"]
)

Reply = TypeVar("Reply")


class Budget:
    """A token bucket whose rate halves when the cloud throttles."""

    def __init__(self, ceiling: float, within: "Budget | None" = None) -> None:
        self._ceiling = self._rate = ceiling
        self._within = within  # A wider budget that each call is charged to as well.
        self._tokens = ceiling * BURST_SECONDS
        self._updated = time.monotonic()
        self._slowed_at = float("-inf")
        self._spare_turns = 0  # Of writes that waited for their turn and were then stopped.
        self._lock = threading.Lock()

    def read(self, call: Call, send: Callable[[], Reply]) -> Reply:
        began = time.monotonic()
        try:
            self._wait_for_turn(call)
            return self._send(call, send)
        except CloudError as error:
            if error.fault is not Fault.UNAVAILABLE or time.monotonic() - began > QUICK_FAILURE:
                raise
        self._wait_for_turn(call)
        return self._send(call, send)

    def write(self, call: Call, send: Callable[[], Reply], last_check: Callable[[], None]) -> Reply:
        if not self._take_spare_turn():
            self._wait_for_turn(call)
        try:
            last_check()
        except Interrupted:
            # Or an object that is edited more often than its turn comes would never be written.
            with self._lock:
                self._spare_turns += 1
            raise
        return self._send(call, send)

    def _take_spare_turn(self) -> bool:
        with self._lock:
            if not self._spare_turns:
                return False
            self._spare_turns -= 1
            return True

    def _wait_for_turn(self, call: Call) -> None:
        if delay := max(self._reserve(call), self._within._reserve(call) if self._within else 0):
            WAITED.labels(call.service).inc(delay)
            time.sleep(delay)

    def _send(self, call: Call, send: Callable[[], Reply]) -> Reply:
        try:
            reply = send()
        except CloudError as error:
            CALLS.labels(call.service, call.operation, error.fault.value).inc()
            if error.fault is Fault.THROTTLED:
                self._slow_down()
            raise
        CALLS.labels(call.service, call.operation, "success").inc()
        return reply

    def _reserve(self, call: Call) -> float:
        with self._lock:
            now = time.monotonic()
            elapsed, self._updated = now - self._updated, now
            self._tokens = min(self._tokens + elapsed * self._rate, self._rate * BURST_SECONDS)
            self._rate = min(self._rate + elapsed * RECOVERY * self._ceiling, self._ceiling)
            delay = max(1 - self._tokens, 0) / self._rate
            if delay > LONGEST_WAIT:
                raise CloudError(Fault.THROTTLED, call.operation, "CallBudget", "the call budget is used up")
            self._tokens -= 1
            return delay * random.uniform(1, 1.2)

    def _slow_down(self) -> None:
        with self._lock:
            # Calls that were in flight together are one signal.
            if time.monotonic() - self._slowed_at > 1 / self._rate + 0.2:
                self._rate = max(self._rate / 2, min(SLOWEST_RATE, self._ceiling))
                self._slowed_at = time.monotonic()
            self._tokens = min(self._tokens, 0)


class Budgets:
    """Shared by every ProviderConfig, because the cloud's own limits are."""

    def __init__(self, calls_per_second: float = DEFAULT_CALLS_PER_SECOND) -> None:
        self._ceiling = calls_per_second
        self._budgets: dict[tuple[str, ...], Budget] = {}

    def of(self, account: str, region: str, service: str) -> Budget:
        key = (account, region, service)
        return self._budgets.get(key) or self._budgets.setdefault(key, Budget(self._ceiling))

    def of_operation(self, account: str, region: str, call: Call, quota: float) -> Budget:
        """For a service that limits each operation apart. A ceiling above the default means raised quotas."""
        key = (account, region, call.service, call.operation)
        if key not in self._budgets:
            rate = quota * max(self._ceiling / DEFAULT_CALLS_PER_SECOND, 1)
            self._budgets.setdefault(key, Budget(rate, within=self.of(account, region, call.service)))
        return self._budgets[key]
