"""An object under an operator that can die, or lose a reply, at any write."""

import math
import re
import time

from clusterwright.api.managed import Managed
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.request import DEFAULT_CONSISTENCY_WINDOW, DEFAULT_POLL
from tests.support.rig import Rig, RigObject

HOURS_ALLOWED = 2
TOKEN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Crash(BaseException):
    """The process has died, and with it all that was not saved."""


def default_rig(cloud, installation="rig", **options):
    """With the real poll and consistency window, so it needs the simulated clock."""
    pace = {"poll": DEFAULT_POLL, "consistency_window": DEFAULT_CONSISTENCY_WINDOW}
    return Rig(cloud, installation, **pace, **options)


def no_answer(call):
    return CloudError(Fault.UNAVAILABLE, call.operation, "ReadTimeoutError", "the cloud did not answer")


class Fragile(RigObject):
    """`mishap(side, write)` hears of each write once it is applied, and says what goes wrong, if anything.

    The side is "cloud" or "kubernetes". The answers are "crash", "lose" and "hang", which is a loss
    that takes a whole time-out. A lost Kubernetes reply ends a pass too, but memory survives it.
    """

    def __init__(self, rig, manifest):
        super().__init__(rig, manifest)
        self.mishap = lambda side, write: None
        self.sent = []  # Every cloud write's operation.
        self.wrote_at = -math.inf
        self._fatal = None
        self._due = self._next_poll = 0

    def step(self, *, poll=False):
        """One pass now. Says whether it ran to its end."""
        if poll := poll or time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + self.rig.options.poll
        try:
            self.run(poll=poll)
        except Crash:
            if self._fatal == "crash":
                self.restart()
            self._fatal, self.outcome, self._due = None, None, 0
            return False
        self._due = min(self.outcome.retry_at or math.inf, self._next_poll)
        return True

    def pause(self, at_least, at_most=math.inf):
        """Until the next pass is due."""
        time.sleep(min(max(self._due - time.monotonic(), at_least), at_most))

    def drive(self, done, pace=2):
        deadline, poll = time.monotonic() + HOURS_ALLOWED * 3600, True
        while not (self.step(poll=poll) and done()):
            assert time.monotonic() < deadline, f"Gave up: {self.message}"
            self.pause(pace)
            poll = False
        return self

    def converge(self, pace=2):
        return self.drive(lambda: self.holds("Synced") and self.holds("Ready"), pace)

    def delete(self, pace=2):
        return self.begin_deletion().drive(lambda: self.outcome.released, pace)

    def restart(self):
        self._next_poll = 0
        self._cache().forget_before(math.inf)
        return super().restart()

    def store_annotations(self, changes):
        self._check_alive()
        before = dict(self.annotations)
        super().store_annotations(changes)
        if self.annotations != before:
            self._after("kubernetes", f"annotations {self.annotations}")

    def store_status(self, status):
        self._check_alive()
        before = _gist(self.status)
        super().store_status(status)
        if _gist(self.status) != before:
            self._after("kubernetes", f"status {_gist(self.status)}")

    def _cache(self):
        managed = Managed(self.body)
        return self.rig.providers.cache("default", managed.entry.cloud, managed.place)

    def _request(self, since):
        self._cache().cloud = _Line(self._cache().cloud, self)
        return super()._request(since)

    def send(self, cloud, call, last_check):
        self._check_alive()
        self.sent.append(call.operation)
        reply = cloud.write(call, last_check)
        self.wrote_at = time.monotonic()
        if mishap := self._after("cloud", f"{call.operation} {call.params}"):
            time.sleep(DEFAULT_CONSISTENCY_WINDOW + 5 if mishap == "hang" else 0)
            raise no_answer(call)
        return reply

    def _after(self, side, write):
        mishap = self.mishap(side, TOKEN.sub("", write))
        if mishap == "crash" or (mishap and side == "kubernetes"):
            self._fatal = mishap
        self._check_alive()
        return mishap

    def _check_alive(self):
        if self._fatal:
            raise Crash


class _Line:
    """A cloud whose writes go through an object."""

    def __init__(self, cloud, obj):
        self._cloud, self._obj = getattr(cloud, "_cloud", cloud), obj

    def __getattr__(self, name):
        return getattr(self._cloud, name)

    def write(self, call, last_check):
        return self._obj.send(self._cloud, call, last_check)


def _gist(status):
    """A status without its times, which would make each try at a write look like a new one."""
    parts = {
        key: (sorted(record.keys() - {"token"}), record.get("state"), record.get("applied"))
        for key, record in sorted(status.get("parts", {}).items())
    }
    reasons = [(each["type"], each["reason"]) for each in status.get("conditions", ())]
    return status.get("observedGeneration"), parts, reasons
