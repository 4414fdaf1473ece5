"""Runs the controller's real pass against the simulated clouds, all in this process.

References, finalizers, annotations, status, Secrets and the guards of a deletion are the operator's own. The
API server is a dict, so nothing checks manifests against the CRDs, and the test stands in for the queue: an
object gets a pass only when the test asks for one. The ProviderConfig gets none.
"""

import base64
import copy
import time

import pytest

from clusterwright.api.managed import Managed
from clusterwright.api.options import Options
from clusterwright.api.references import resolve_available
from clusterwright.api.requests import request_for
from clusterwright.api.status import now
from clusterwright.controller.targets import StoredTargets
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.reader import Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.names import APPROVE
from clusterwright.refs import SECRET, ObjectRef
from clusterwright_sandbox import credentials
from tests.support.api_server import MemoryApiServer, ref_of
from tests.support.controller import SteppedController
from tests.support.objects import API_VERSION, holds, message

SECRET_FIELD = "writeConnectionSecretToRef"
SHORTEST_PAUSE = 0.01  # Without one, a simulated clock would never reach a deadline.


def _encoded(details):
    return {key: base64.b64encode(text.encode()).decode() for key, text in details.items()}


class Rig:
    """One installation, with its own API server."""

    def __init__(self, cloud, installation="rig", region="us-east-1", **options):
        self.cloud, self.api = cloud, MemoryApiServer()
        defaults = {"poll": 2, "consistency_window": 2, "calls_per_second": 10_000}
        self.options = Options(installation=installation, allowed_endpoints=[cloud.url], **defaults | options)
        self.controller = SteppedController(self.options, self.api)
        self.connections = self.controller.runtime.connections
        self._add_provider_config(region)
        self.api.watch = self.controller.on_event

    def _add_provider_config(self, region):
        secret = {"namespace": self.options.namespace, "name": "credentials"}
        keys = {"aws": credentials.aws_ini(), "gcp": credentials.google_key()}
        self.api.create({"kind": "Secret", "metadata": secret, "data": _encoded(keys)})
        spec = {
            name: {
                "credentials": {"source": "Secret", "secretRef": secret | {"key": name}},
                "endpoint": {"url": self.cloud.url},
            }
            for name in keys
        }
        spec["aws"]["region"], spec["gcp"]["project"] = region, credentials.PROJECT
        self.api.create(
            {
                "apiVersion": API_VERSION,
                "kind": "ProviderConfig",
                "metadata": {"name": "default"},
                "spec": spec,
            }
        )

    @property
    def secrets(self):
        """The names of the connection Secrets."""
        return [ref.name for ref in self.api.objects if ref.api == SECRET and ref.name != "credentials"]

    def add(self, manifest):
        """An object that no pass has seen yet. One of the same name is removed by force."""
        return RigObject(self, manifest)

    def create(self, manifest):
        """An object that is Ready and Synced."""
        return self.add(manifest).converge()


class RigObject:
    """`body` is what the API server holds. The next pass sees what a test changes in it."""

    def __init__(self, rig, manifest):
        self.rig, self.ref = rig, ref_of(manifest)
        if self.ref in rig.api.objects:
            rig.api.remove(self.ref)
        self.body = rig.api.create(manifest | {"spec": self._spec_of(manifest)})
        self.events = rig.controller.events(self.body["metadata"]["uid"])  # (reason, message, is a warning)
        self.outcome = None  # None if the last pass did not run to its end.
        self.due = 0  # When the controller wants the next pass.
        self.before_write = lambda: None  # Runs just before each cloud write goes out.
        self.polled_at = 0

    def _spec_of(self, manifest):
        """Every object asks for a Secret, so that every test covers its kind's connection details."""
        secret = {"namespace": "default", "name": f"{self.ref.kind.lower()}-{self.ref.name}"}
        return {SECRET_FIELD: secret} | copy.deepcopy(manifest["spec"])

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

    @property
    def gone(self):
        return self.rig.api.objects.get(self.ref) is not self.body

    @property
    def cache(self):
        """The read cache of its account and region."""
        managed = Managed(self.body)
        return self.rig.connections.cache("default", managed.entry.cloud, managed.place)

    @property
    def published(self):
        """What its connection Secret holds."""
        data = self.rig.api.objects.get(self._secret, {}).get("data", {})
        return {key: base64.b64decode(text).decode() for key, text in data.items()}

    @published.setter
    def published(self, details):
        self.rig.api.objects[self._secret]["data"] = _encoded(details)
        self.rig.api.commit(self._secret)

    @property
    def _secret(self):
        return ObjectRef(SECRET, **self.body["spec"][SECRET_FIELD])

    def edit(self, manifest):
        """Applies another version of the manifest. That is a new generation even if nothing differs."""
        self.body["spec"] = self._spec_of(manifest)
        self.annotations.update(manifest["metadata"].get("annotations", {}))
        self.body["metadata"]["generation"] += 1
        return self._commit()

    def approve(self):
        """Approves what the last pass held."""
        assert self.outcome.approval, self.message
        self.annotations[APPROVE] = self.outcome.approval
        return self._commit()

    def restart(self):
        """Forgets what the operator keeps in memory of this object."""
        self.rig.controller.forget(self.ref)
        return self

    def wipe_status(self):
        self.body.pop("status", None)
        return self._commit().restart()

    def request(self, since=None):
        """The engine's request for a plan, which accepts reads that were made at `since` or later."""
        managed = Managed(copy.deepcopy(self._commit().body))
        resolution = resolve_available(managed, StoredTargets(self.rig.controller.store, self.ref))
        reader = Reader(self.cache, time.monotonic() if since is None else since)
        return request_for(managed, resolution, reader, self.rig.options)

    def plan(self):
        """The (part key, step) pairs that a plan would print."""
        return reconcile(self.request()).steps

    def run(self, *, poll=True):
        """One pass. A poll reads everything anew; otherwise only awaited parts are."""
        self._pass(poll=poll, whole=True)
        return self.outcome

    def _pass(self, *, poll, whole):
        controller, deleting = self.rig.controller, "deletionTimestamp" in self.body["metadata"]
        assert deleting or not self.gone, f"{self.ref} was added again, which removed this one"
        if poll:
            self.polled_at = time.monotonic()
        if not self._commit().gone:
            self.due = controller.run_pass(
                self.ref, self.polled_at, whole=whole, before_write=self.before_write
            )
        self.outcome = controller.outcomes.get(self.ref)
        if self.gone:
            self.outcome = Outcome(released=True)
        elif deleting and controller.is_in_grace(self.ref):
            self.pause()
            self._pass(poll=poll, whole=whole)

    def pause(self, at_least=SHORTEST_PAUSE, at_most=float("inf")):
        """Until the next pass is due."""
        due = 0 if self._is_woken else self.due or self.polled_at + self.rig.options.poll
        time.sleep(min(max(due - time.monotonic(), at_least), at_most))

    @property
    def _is_woken(self):
        """Something that it depends on has changed, such as its Secret."""
        return self.rig.controller.is_woken(self.ref)

    @property
    def poll_is_due(self):
        return time.monotonic() >= self.polled_at + self.rig.options.poll

    def until(self, done, timeout=120):
        """Runs passes on the controller's own schedule until `done()`."""
        deadline = time.monotonic() + timeout
        self.run()
        while not (self.outcome and done()):
            assert time.monotonic() < deadline, f"Gave up: {self.message}"
            self.pause()
            self._pass(poll=self.poll_is_due, whole=False)
        return self

    def settle(self, timeout=120):
        """Until nothing is under way: it is in sync, stalled, or barred by its policies."""
        return self.until(
            lambda: not (self.outcome.waits or self.holds("Reconciling") or self._is_woken), timeout
        )

    def converge(self, timeout=120):
        self.settle(timeout)
        assert self.holds("Synced"), self.message
        assert self.holds("Ready"), self.status["conditions"]
        return self

    def stall(self, timeout=120):
        """Until it is stalled. Gives the message."""
        return self.until(lambda: self.holds("Stalled"), timeout).message

    def begin_deletion(self):
        """As someone who means it, and so lifts deletionProtection first. A pass waits out the grace."""
        self.body["spec"]["deletionProtection"] = False
        self.body["metadata"].setdefault("deletionTimestamp", now())
        return self._commit()

    def delete(self, timeout=120):
        return self.begin_deletion().until(lambda: self.gone, timeout)

    def _commit(self):
        if not self.gone:
            self.rig.api.commit(self.ref)
        return self


@pytest.fixture
def rig(clock, cloud):
    return Rig(cloud)
