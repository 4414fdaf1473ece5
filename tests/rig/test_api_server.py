"""The rig's stand-in answers the controller's requests as a real API server does."""

from clusterwright.kube.client import Kube, KubeError, collection_path, path_of
from clusterwright.kube.kubeconfig import Kubeconfig
from clusterwright.names import FINALIZER
from clusterwright.refs import SECRET, ObjectRef
from tests.support.api_server import APIS, MemoryApiServer, ref_of
from tests.support.msk import configuration

API = APIS["MskConfiguration"]
DEFAULTS = {
    "deletionPolicy": "Delete",
    "deletionProtection": False,
    "managementPolicies": ["*"],
    "providerConfigRef": {"name": "default"},
}


class Transcript:
    def __init__(self, kube):
        self.kube, self.answers, self.versions = kube, [], []

    def send(self, method, path, body=None):
        """Notes the status code of a refusal, or what a pass reads of the reply."""
        try:
            reply = (
                self.kube.patch(path, body) if method == "PATCH" else self.kube.request(method, path, body)
            )
        except KubeError as error:
            self.answers.append(error.status)
            return None
        metadata = reply["metadata"]
        kept = [metadata.get(name) or None for name in ("annotations", "finalizers", "labels")]
        if "spec" in reply:
            self.versions.append(metadata["resourceVersion"])
            kept += [reply["spec"], reply["status"], metadata["generation"], len(set(self.versions))]
        self.answers.append(None if method == "DELETE" else [*kept, reply.get("data")])
        return reply


def script(kube, stored, begin_deletion):
    said, path = Transcript(kube), path_of(ObjectRef(API, "tuning"))
    uid, first = (stored["metadata"][name] for name in ("uid", "resourceVersion"))
    hold = {"resourceVersion": first, "finalizers": [FINALIZER], "annotations": {"a": "1", "b": "2"}}
    for change in (
        {"metadata": hold},
        {"metadata": hold},  # Its version is now out of date.
        {"metadata": {"uid": uid, "annotations": {"a": None}}},
        {"metadata": {"annotations": {"b": "2"}}},  # It changes nothing.
        {"spec": {"forProvider": {"description": "new"}}, "status": {"externalName": "ignored"}},
    ):
        said.send("PATCH", path, change)
    for whose in (uid, "another"):
        test = {"op": "test", "path": "/metadata/uid", "value": whose}
        status = {"op": "add", "path": "/status", "value": {"observedGeneration": 2}}
        said.send("PATCH", f"{path}/status", [test, status])
    for name in ("tuning", "other"):
        said.answers.append(len(list(kube.items(API, fieldSelector=f"metadata.name={name}"))))
    begin_deletion()
    kube.patch(path, {"metadata": {"finalizers": []}})
    said.send("GET", path)
    said.send("PATCH", path, {"metadata": {}})

    secrets, path = collection_path(SECRET, "default"), path_of(ObjectRef(SECRET, "keys", "default"))
    new = {"metadata": {"name": "keys", "labels": {"a": "b"}}, "data": {"key": "YQ=="}}
    said.send("POST", f"{secrets}?dryRun=All", new)
    said.send("GET", path)
    made = said.send("POST", secrets, new)
    said.send("POST", secrets, new)
    changed = said.send("PUT", path, made | {"data": {"other": "Yg=="}})
    said.send("PUT", path, made)
    for read in (made, changed):
        said.send("DELETE", path, {"preconditions": {"resourceVersion": read["metadata"]["resourceVersion"]}})
    said.send("GET", path)
    return said.answers


def test_the_stand_in_agrees_with_a_real_api_server(sandbox, monkeypatch):
    for name, value in sandbox.env.items():
        monkeypatch.setenv(name, value)
    manifest = configuration(**DEFAULTS)
    real = script(
        Kube(Kubeconfig()),
        sandbox.kube.apply(manifest),
        lambda: sandbox.kube.delete("MskConfiguration", "tuning"),
    )

    memory = MemoryApiServer()
    stored = memory.create(manifest | {"status": {"observedGeneration": -1}})

    def begin_deletion():
        stored["metadata"]["deletionTimestamp"] = "2030-01-01T00:00:00Z"
        memory.commit(ref_of(manifest))

    assert script(memory, stored, begin_deletion) == real
    assert {404, 409, 422} <= {answer for answer in real if isinstance(answer, int)}
