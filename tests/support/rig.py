"""Drives the engine against the simulated clouds in this process, without Kubernetes.

It is many times quicker than the operator as a process, but nothing checks manifests against the CRDs.
"""

import copy
import threading
import time
from dataclasses import replace

import orjson
import pytest

from clusterwright.api.managed import Managed
from clusterwright.api.options import Options
from clusterwright.api.references import Resolution
from clusterwright.api.requests import request_for
from clusterwright.api.status import now, status_of
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.connections import Connections
from clusterwright.controller.host import our_annotations
from clusterwright.engine.errors import PART_ERRORS
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.pacing import Pacing
from clusterwright.engine.problems import Problem
from clusterwright.engine.reader import Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.names import APPROVE, HOME
from clusterwright_sandbox import credentials
from tests.support.objects import holds, message


class Rig:
    """One installation."""

    def __init__(self, cloud, installation="rig", region="us-east-1", **options):
        self.cloud = cloud
        self.options = Options(installation=installation, **{"poll": 2, "consistency_window": 2} | options)
        secrets = {"aws": credentials.aws_ini, "gcp": credentials.google_key}
        spec = {
            name: {
                "credentials": {
                    "source": "Secret",
                    "secretRef": {"namespace": "-", "name": "-", "key": name},
                },
                "endpoint": {"url": cloud.url},
            }
            for name in secrets
        }
        spec["aws"]["region"], spec["gcp"]["project"] = region, credentials.PROJECT
        self.providers = Connections(lambda _: spec, lambda *ref: secrets[ref[-1]](), Budgets(10_000))

    def add(self, manifest):
        """An object that no pass has seen yet."""
        return RigObject(self, manifest)

    def create(self, manifest):
        """An object that is Ready and Synced."""
        return self.add(manifest).converge()


class RigObject:
    def __init__(self, rig, manifest):
        self.rig = rig
        self.body = copy.deepcopy(manifest)
        self.body["metadata"] |= {"uid": "rig", "generation": 1}
        self.events = []  # (reason, message, is a warning)
        self.outcome = None
        self.published = {}  # What its connection Secret would hold.
        self.pacing = Pacing()
        self._home = None
        self._saving = threading.Lock()
        self._polled_at = 0

    @property
    def status(self):
        return self.body.get("status", {})

    @property
    def annotations(self):
        return self.body["metadata"].setdefault("annotations", {})

    @property
    def message(self):
        """What the Synced condition says."""
        return message(self.body)

    def holds(self, condition):
        return holds(self.body, condition)

    def edit(self, manifest):
        """Applies another version of the manifest."""
        self.body["spec"] = copy.deepcopy(manifest["spec"])
        self.annotations.update(manifest["metadata"].get("annotations", {}))
        self.body["metadata"]["generation"] += 1
        self.pacing.start_over()
        return self

    def approve(self):
        """Approves what the last pass held."""
        assert self.outcome.approval, self.message
        self.annotations[APPROVE] = self.outcome.approval
        self.pacing.start_over()
        return self

    def restart(self):
        """Forgets what the operator keeps in memory."""
        self.pacing = Pacing()
        return self

    def wipe_status(self):
        self.body.pop("status", None)
        return self.restart()

    def plan(self):
        """The (part key, step) pairs that a plan would print."""
        return reconcile(self._request(time.monotonic())).steps

    def run(self, *, poll=True):
        """One pass. A poll reads everything anew; otherwise only awaited parts are."""
        if poll:
            self._polled_at = time.monotonic()
        managed, request = Managed(copy.deepcopy(self.body)), None
        try:
            request = replace(
                self._request(self._polled_at),
                host=self,
                pacing=self.pacing,
                wants_connection=True,
                published=lambda: self.published,
            )
            self._home = request.home
            self.outcome = reconcile(request)
        except PART_ERRORS as error:
            self.outcome = Outcome(problems=[Problem.of(error)])
        if self.outcome.connection is not None:
            self.published = self.outcome.connection
        self.store_annotations(our_annotations(managed, self.outcome, request))
        self.store_status(status_of(managed, self.outcome, request, None))
        return self.outcome

    def store_annotations(self, changes):
        for name, value in changes.items():
            self.annotations.pop(name, None)
            self.annotations.update({name: value} if value else {})

    def store_status(self, status):
        self.body["status"] = orjson.loads(orjson.dumps(status))

    def until(self, done, timeout=120):
        """Runs passes on the engine's own schedule until `done()`."""
        deadline = time.monotonic() + timeout
        self.run()
        while not done():
            assert time.monotonic() < deadline, f"Gave up: {self.message}"
            next_poll = self._polled_at + self.rig.options.poll
            time.sleep(max(min(self.outcome.retry_at or next_poll, next_poll) - time.monotonic(), 0))
            self.run(poll=time.monotonic() >= next_poll)
        return self

    def settle(self, timeout=120):
        """Until nothing is under way: it is in sync, stalled, or barred by its policies."""
        return self.until(lambda: not (self.outcome.waits or self.holds("Reconciling")), timeout)

    def converge(self, timeout=120):
        self.settle(timeout)
        assert self.holds("Synced"), self.message
        assert self.holds("Ready"), self.status["conditions"]
        return self

    def stall(self, timeout=120):
        """Until it is stalled. Gives the message."""
        return self.until(lambda: self.holds("Stalled"), timeout).message

    def begin_deletion(self):
        """The controller's guards are not in the rig, so this is a deletion that they have let through."""
        self.body["spec"]["deletionProtection"] = False
        self.body["metadata"].setdefault("deletionTimestamp", now())
        self.pacing.start_over()
        return self

    def delete(self, timeout=120):
        return self.begin_deletion().until(lambda: self.outcome.released, timeout)

    def _request(self, since):
        managed = Managed(self.body)
        cache = self.rig.providers.cache("default", managed.entry.cloud, managed.place)
        return request_for(
            managed, Resolution(managed.spec["forProvider"], {}), Reader(cache, since), self.rig.options
        )

    # The engine's Host.

    def prepare_write(self):
        self.store_annotations({HOME: self._home})

    def begin_write(self):
        pass

    def save(self, memory):
        with self._saving:
            self.store_status(
                self.status | memory | {"parts": self.status.get("parts", {}) | memory["parts"]}
            )

    def event(self, reason, message, *, warning=False):
        self.events.append((reason, message, warning))


@pytest.fixture
def rig(cloud):
    return Rig(cloud)
