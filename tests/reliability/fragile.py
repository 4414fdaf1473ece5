"""An object under an operator that can die, or lose a reply, at any write."""

import math
import re
import time

from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.request import DEFAULT_CONSISTENCY_WINDOW, DEFAULT_POLL
from clusterwright.kube.client import KubeError
from clusterwright.refs import SECRET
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
    that takes a whole time-out.
    """

    def __init__(self, rig, manifest):
        super().__init__(rig, manifest)
        self.mishap = lambda side, write: None
        self.sent = []  # Every cloud write's operation.
        self.wrote_at = -math.inf
        self._dead = False

    def step(self, *, poll=False):
        """One pass now. Says whether it ran to its end."""
        self.cache.cloud = _Line(self.cache.cloud, self)
        self.rig.api.intercept = self._write_to_kubernetes
        try:
            self.run(poll=poll or self.poll_is_due)
        except Crash:
            self.restart()
            self._dead, self.outcome, self.due = False, None, time.monotonic()
        return self.outcome is not None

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
        return self.begin_deletion().drive(lambda: self.gone, pace)

    def restart(self):
        self.polled_at = -math.inf
        self.cache.forget_before(math.inf)
        return super().restart()

    def _write_to_kubernetes(self, ref, apply):
        self._check_alive()
        before = self._gist(ref)
        reply = apply()
        changed = [f"{what} {value}" for what, value in self._gist(ref).items() if value != before[what]]
        if changed and self._after("kubernetes", changed[0]):
            raise KubeError(0, "the API server did not answer")
        return reply

    def _gist(self, ref):
        """What a write can change, without the times that would make each try look like a new write."""
        if ref.api == SECRET:
            return {"secret": self.rig.api.objects.get(ref, {}).get("data")}
        parts = {
            key: (sorted(record.keys() - {"token"}), record.get("state"), record.get("applied"))
            for key, record in sorted(self.status.get("parts", {}).items())
        }
        reasons = [(each["type"], each["reason"]) for each in self.status.get("conditions", ())]
        metadata = self.body["metadata"]
        return {
            "finalizers": metadata.get("finalizers"),
            "annotations": dict(metadata.get("annotations", {})),
            "status": (self.status.get("observedGeneration"), parts, reasons),
        }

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
        if mishap == "crash":
            self._dead = True
        self._check_alive()
        return mishap

    def _check_alive(self):
        if self._dead:
            raise Crash


class _Line:
    """A cloud whose writes go through an object."""

    def __init__(self, cloud, obj):
        self._cloud, self._obj = getattr(cloud, "_cloud", cloud), obj

    def __getattr__(self, name):
        return getattr(self._cloud, name)

    def write(self, call, last_check):
        return self._obj.send(self._cloud, call, last_check)
