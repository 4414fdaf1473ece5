import pytest

from clusterwright.api.options import Options
from clusterwright.clouds.budget import Budget
from clusterwright.controller.controller import Controller
from clusterwright.controller.store import Priority
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kube.client import Kube
from clusterwright.kube.kubeconfig import Kubeconfig
from clusterwright.refs import ObjectRef
from tests.support import eventually
from tests.support.objects import current, holds


class Stepper:
    """The real controller and API server. The test stands in for the watch and the queue."""

    def __init__(self, sandbox, monkeypatch):
        self.kube, self.cloud, self._monkeypatch = sandbox.kube, sandbox.cloud, monkeypatch
        for name, value in sandbox.env.items():
            monkeypatch.setenv(name, value)
        options = Options(installation="here", poll=0.2, consistency_window=0)
        self.controller = Controller(options, Kube(Kubeconfig()), lambda: None)

    def on_event(self, body, change="MODIFIED"):
        self.controller.on_event(CATALOG[body["kind"]].api, change, body)
        return body

    def apply(self, manifest):
        return self.on_event(self.kube.apply(manifest))

    def run(self, obj):
        """One pass. Gives the operations that it wrote."""
        mark = self.cloud.mark()
        self.controller._work(ObjectRef(CATALOG[obj["kind"]].api, obj["metadata"]["name"]), Priority.EDIT)
        return [call.operation for call in self.cloud.writes(mark)]

    def until(self, obj, test):
        def probe():
            self.run(obj)
            return test(current(self.kube, obj))

        eventually(probe, explain=lambda: current(self.kube, obj))
        return current(self.kube, obj)

    def settle(self, manifest):
        return self.until(self.apply(manifest), lambda found: holds(found, "Synced"))

    def during_budget_wait(self, operation, act, times=1):
        """`act` runs while a call of this operation, or of any if that is None, waits for its turn."""
        acted = []

        def reserve(_, call):
            if operation in (None, call.operation) and len(acted) < times:
                acted.append(act())
            return 0

        self._monkeypatch.setattr(Budget, "_reserve", reserve)
        return acted


@pytest.fixture
def stepper(sandbox, monkeypatch):
    return Stepper(sandbox, monkeypatch)
