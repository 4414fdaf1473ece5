"""When to look again and when to try again. Kept in memory: a restart only makes us try sooner.

Shared waits. A cluster takes many minutes to create, and a whole pass for each look at each cluster would
cost more than all other work. So a busy resource can name its item in a listing that the whole account
shares. When that covers everything that an object waits for, the pass leaves a `SharedWait`. The next looks
only compare those items with the listing, which is fetched once for all objects. A whole pass follows as soon
as an item changes, the object is edited, a retry is due or a poll has gone by.
"""

import random
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from clusterwright.engine.cloud import Watch
from clusterwright.engine.errors import CloudError, Fault, OperationFailed
from clusterwright.engine.reader import Reader

# A wait is noticed to have ended within this share of its length.
WAIT_PRECISION = 1 / 30
SHORTEST_WAIT, LONGEST_WAIT = 0.2, 15.0
# How often one change is made in a row before we conclude that something else undoes it.
REPEATS_ALLOWED = 3
# How long a call that succeeded gets to show in reads before it is sent again.
ECHO_TIME = 2.0
# A conflict that has lasted this long will not end without a person.
LONGEST_CONFLICT = 30 * 60


def backoff(tries: int, first: float, longest: float) -> float:
    return min(first * 2.0 ** min(tries - 1, 30), longest) * random.uniform(0.8, 1.2)


def retry_delay(fault: Fault, tries: int, poll: float) -> float:
    """Seconds for what passes by itself; polls for what needs a human."""
    if not fault.needs_human:
        return backoff(tries, 0.5, min(poll, 30))
    return backoff(tries, poll if fault is Fault.DENIED else poll / 4, 15 * poll)


def rare_delay(tries: int, poll: float) -> float:
    """For calls that the cloud accepts but that lead nowhere: each may restart a cluster."""
    return backoff(tries, 5 * poll, 60 * poll)


@dataclass(slots=True)
class Attempt:
    """The history of one step."""

    sends: int = 0
    failures: int = 0
    not_before: float = 0
    error: CloudError | None = None
    failing_since: float = 0

    @property
    def holds(self) -> bool:
        return time.monotonic() < self.not_before

    @property
    def contested(self) -> bool:
        return self.sends > REPEATS_ALLOWED

    @property
    def overdue(self) -> bool:
        conflicts = self.error is not None and self.error.fault is Fault.CONFLICT and not self.error.lasting
        return conflicts and time.monotonic() > self.failing_since + LONGEST_CONFLICT

    def succeeded(self, poll: float) -> None:
        self.sends += 1
        self.error = None
        delay = rare_delay(self.sends - REPEATS_ALLOWED, poll) if self.contested else ECHO_TIME * self.sends
        self.not_before = time.monotonic() + delay

    def failed(self, error: CloudError, poll: float) -> None:
        self.sends = 0
        if self.error is None or self.error.fault is not error.fault:
            self.failing_since = time.monotonic()
        self.failures += 1
        self.error = error.with_traceback(None)
        futile = isinstance(error, OperationFailed) and error.fault.needs_human
        delay = rare_delay(self.failures, poll) if futile else retry_delay(error.fault, self.failures, poll)
        self.not_before = time.monotonic() + delay


@dataclass(frozen=True, slots=True)
class SharedWait:
    """The items of shared listings whose change would end an object's wait."""

    reader: Reader
    watches: Collection[Watch]
    until: float  # A whole pass is due then, whatever they show.


@dataclass(slots=True)
class Pacing:
    """The history of one object."""

    attempts: dict[str, Attempt] = field(default_factory=dict)
    seen_at: dict[str, float] = field(default_factory=dict)  # No older read of that part may be used.
    awaited: set[str] = field(default_factory=set)
    progressed_at: float = field(default_factory=time.monotonic)
    failed_passes: int = 0
    shared_wait: SharedWait | None = None

    def attempt(self, step: str) -> Attempt:
        return self.attempts.setdefault(step, Attempt())

    def wait_interval(self) -> float:
        waited = time.monotonic() - self.progressed_at
        return min(max(waited * WAIT_PRECISION, SHORTEST_WAIT), LONGEST_WAIT)

    def recent(self) -> float:
        """The oldest read that may answer for an awaited part."""
        return time.monotonic() - self.wait_interval() / 2

    def keep_waiting(self) -> float | None:
        """When to ask again, if a pass now would only find that the wait goes on."""
        if (shared_wait := self.shared_wait) is None or time.monotonic() >= shared_wait.until:
            return None
        reader = replace(shared_wait.reader, recent=self.recent())
        try:
            unchanged = all(map(reader.still, shared_wait.watches))
        except CloudError:
            return None
        return min(time.monotonic() + self.wait_interval(), shared_wait.until) if unchanged else None

    def forget_quiet_attempts(self, poll: float, running: Collection[str]) -> None:
        expiry = time.monotonic() - max(5 * poll, 2 * LONGEST_WAIT)
        self.attempts = {
            step: tried
            for step, tried in self.attempts.items()
            if tried.not_before > expiry or step in running
        }

    def forget_other_parts(self, keys: Collection[str], before: float) -> None:
        self.seen_at = {key: at for key, at in self.seen_at.items() if key in keys or at > before}

    def start_over(self) -> None:
        """The user changed something, so whatever failed deserves a try at once."""
        self.attempts, self.shared_wait = {}, None
        self.failed_passes = 0
        self.progressed_at = time.monotonic()
