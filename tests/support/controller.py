"""The real controller without its threads. Only this module of the rig knows the controller's insides."""

from collections import defaultdict
from unittest import mock

from clusterwright.controller import controller
from clusterwright.controller.store import Priority
from clusterwright.engine.problems import Reason


class _Queue:
    """Notes who was woken, and starts nothing."""

    def __init__(self, work):
        self.woken = {}

    def add(self, ref, lane, priority):
        self.woken[ref] = min(priority, self.woken.get(ref, priority))


class _Events:
    def __init__(self, kube):
        self.by_uid = defaultdict(list)

    def post(self, about, reason, message, *, warning=False):
        self.by_uid[about.metadata["uid"]].append((reason, message, warning))


class SteppedController(controller.Controller):
    """Runs a pass when it is told to. The caller also says when each poll begins."""

    def __init__(self, options, kube):
        with mock.patch.multiple(controller, WorkQueue=_Queue, Events=_Events):
            super().__init__(options, kube, lambda: None)
        self.outcomes = {}  # Of each object's last pass that ran to its end.
        self._polled_at, self._before_write = 0, None

    def is_in_grace(self, ref):
        """Whether its last pass only waited for a successor that a rename may yet bring."""
        return (
            ref not in self.outcomes and ref not in self._api_failures and bool(self._states[ref].deleted_at)
        )

    def is_woken(self, ref):
        return ref in self.queue.woken

    def events(self, uid):
        return self.runtime.events.by_uid[uid]

    def run_pass(self, ref, polled_at, *, whole, before_write):
        """Gives the time of the next pass. Unless it is `whole`, a look at a list may stand in for it."""
        if whole and ref in self._states:
            self._states[ref].pacing.shared_wait = None
        self._polled_at, self._before_write = polled_at, before_write
        return self._work(ref, self.queue.woken.pop(ref, Priority.ROUTINE))

    def forget(self, ref):
        """As a restart does."""
        self._forget(ref)
        self._api_failures.pop(ref, None)

    def _run(self, ref, work):
        work.wave, work.next_wave = self._polled_at, self._polled_at + work.next_wave - work.wave
        conclude, begin_write = work._conclude, work.host.begin_write

        def announcing():
            self._before_write()
            begin_write()

        def recording(outcome):
            crashed = [each.text for each in outcome.all_problems if each.reason is Reason.INTERNAL_ERROR]
            assert not crashed, crashed  # The captured log has the traceback.
            due = conclude(outcome)
            self.outcomes[ref] = outcome
            return due

        work._conclude, work.host.begin_write = recording, announcing
        self.outcomes.pop(ref, None)
        return super()._run(ref, work)
