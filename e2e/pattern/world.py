"""The operator, its API server and its cloud, in the words of these tests."""

import base64
import contextlib
import time

from clusterwright.engine.ownership import Marker
from clusterwright.names import own_kind
from clusterwright.refs import ObjectRef
from clusterwright_sandbox.credentials import aws_ini
from clusterwright_sandbox.sandbox import Sandbox
from tests.support import condition, eventually, objects, start_cloud
from tests.support.fixtures import purge

POLL = 1
INSTALLATION = "here"
EXTERNAL_NAME = "crossplane.io/external-name"
TAKE_OVER_FROM = "clusterwright.io/take-over-from"
FINALIZER = "clusterwright.io/finalizer"
OTHER_ACCOUNT = "210987654321"
# A poll interval so long that only a wake-up can explain a pass.
NEVER_POLLED = {"crossplane.io/poll-interval": "100000h"}


def marker(name, installation=INSTALLATION):
    return Marker.of(installation, ObjectRef(own_kind("MskCluster"), name))


def secret_ref(name, namespace="default"):
    return {"writeConnectionSecretToRef": {"namespace": namespace, "name": name}}


class World:
    def __init__(self, sandbox):
        self.sandbox, self.kube, self.cloud, self.msk = (
            sandbox,
            sandbox.kube,
            sandbox.cloud,
            sandbox.cloud.msk,
        )

    def start(self, *arguments, installation=INSTALLATION):
        self.operator = self.sandbox.start_operator(
            f"--installation={installation}", "--consistency-window=1", *arguments
        )
        return self.operator

    def create(self, manifest):
        """Applies it, and gives the object once it is Ready and Synced."""
        return objects.wait_synced(self.kube, self.kube.apply(manifest))

    def stalls(self, obj, reason):
        """The message, once the object has stalled for this reason."""

        def stalled(found):
            return objects.holds(found, "Stalled") and condition(found, "Stalled")["reason"] == reason

        return objects.message(objects.wait_for(self.kube, obj, stalled), "Stalled")

    def says(self, obj, text, kind="Synced"):
        return objects.wait_for(self.kube, obj, lambda found: text in objects.message(found, kind))

    def reconcile(self, obj):
        """The object, after a pass that began after this call."""
        token = str(time.time_ns())
        objects.annotate(self.kube, obj, {"crossplane.io/reconcile-requested-at": token})
        return objects.wait_for(
            self.kube, obj, lambda found: found["status"].get("lastHandledReconcileAt") == token
        )

    def remove(self, obj):
        objects.delete(self.kube, obj)
        objects.wait_gone(self.kube, obj)

    def replace(self, obj):
        """As `kubectl replace`, which drops the finalizers and annotations that the file lacks."""
        version = objects.current(self.kube, obj)["metadata"]["resourceVersion"]
        body = objects.merged(obj, {"metadata": {"resourceVersion": version}})
        path = self.kube.path(f"{obj['kind']}.clusterwright.io", obj["metadata"]["name"])
        return self.kube.request("PUT", path, json=body).json()

    def clusters(self, name):
        return [found for found in self.msk.clusters() if found["ClusterName"] == name]

    def writes(self, name, since=0):
        """The operator's write calls about the cluster with this name."""
        return [
            call.operation
            for call in self.cloud.writes(since)
            if call.resource == name or f"/{name}/" in call.resource
        ]

    def warnings(self, obj):
        return [event["reason"] for event in objects.events(self.kube, obj) if event["type"] == "Warning"]

    def secret(self, name, namespace="default"):
        """The Secret's data, or None."""
        found = self.kube.find("Secret", name, namespace)
        return found and {key: base64.b64decode(text).decode() for key, text in found.get("data", {}).items()}

    def put_secret(self, name, data, namespace="default"):
        metadata = {"namespace": namespace, "name": name}
        return self.kube.apply(
            {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}
        )

    def add_account(self, config, account=OTHER_ACCOUNT):
        """Applies a ProviderConfig with a new key, or gives one a new key. Returns the key."""
        key = self.cloud.issue_key(account)
        self.sandbox.add_provider_config(config, aws_ini(key.id, key.secret))
        return key

    def let_polls_pass(self, count, poll=POLL):
        """Until the operator has read the cloud in this many different poll intervals."""
        mark = self.cloud.mark()
        eventually(lambda: len({call.time // poll for call in self.cloud.calls(mark)}) > count, 180)


@contextlib.contextmanager
def start_world(control_plane, directory):
    with start_cloud() as cloud:
        sandbox = Sandbox(directory, control_plane, cloud)
        sandbox.add_provider_config()
        yield World(sandbox)
        sandbox.stop_operators()
        purge(control_plane.kube)
        logs = "".join(operator.logs() for operator in sandbox.operators)
        assert "Traceback" not in logs, logs[logs.find("Traceback") :][:4000]
