"""A stand-in for the API server, which answers the requests that a pass makes from a dict.

It keeps versions, generations, finalizers and the status subresource. It neither validates nor fills in
defaults. tests/rig/test_api_server.py compares its answers with those of a real one.
"""

import threading
import uuid
from urllib.parse import parse_qs, unquote, urlsplit

import orjson

from clusterwright.api.status import now
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kube.client import Kube, KubeError
from clusterwright.names import PROVIDER_CONFIG
from clusterwright.refs import CRD, SECRET, ObjectRef
from tests.support.objects import merged

APIS = {api.kind: api for api in (SECRET, PROVIDER_CONFIG, *(entry.api for entry in CATALOG.values()))}
BY_PLURAL = {api.plural: api for api in APIS.values()}


def ref_of(body):
    return ObjectRef.of(APIS[body["kind"]], body)


def as_json(value):
    return orjson.loads(orjson.dumps(value))


class MemoryApiServer(Kube):
    """A test may change a body in `objects` in place, and then calls `commit`."""

    def __init__(self):
        self.objects = {}
        self.watch = lambda api, change, body: None  # Hears of each change at once.
        # Each write through `request` is passed here, as its object's ref and a function that applies it.
        self.intercept = lambda ref, apply: apply()
        self._committed, self._version, self._lock = {}, 0, threading.RLock()

    def create(self, body):
        """Gives the stored body, which stays the same dict for as long as the object lives."""
        body = as_json(body)
        body["metadata"] |= {"uid": str(uuid.uuid4()), "generation": 1, "creationTimestamp": now()}
        if (ref := ref_of(body)) in self.objects:
            raise KubeError(409, f"{ref} already exists")
        self.objects[ref] = body
        self.commit(ref)
        return body

    def remove(self, ref):
        """Whatever its finalizers say."""
        del self._committed[ref]
        self.watch(ref.api, "DELETED", self.objects.pop(ref))

    def commit(self, ref):
        """Gives a changed object its next version, and tells the watch."""
        body, before = self.objects[ref], self._committed.get(ref)
        if body == before:
            return
        metadata = body["metadata"]
        if before and body.get("spec") != before.get("spec"):
            metadata["generation"] = before["metadata"]["generation"] + 1
        self._version += 1
        metadata["resourceVersion"] = str(self._version)
        self._committed[ref] = as_json(body)
        if "deletionTimestamp" in metadata and not metadata.get("finalizers"):
            self.remove(ref)
        else:
            self.watch(ref.api, "MODIFIED" if before else "ADDED", self._committed[ref])

    def request(self, method, path, body=None, **_):
        url = urlsplit(path)
        steps, query = [unquote(step) for step in url.path.split("/")], parse_qs(url.query)
        steps = steps[3:] if steps[1] == "api" else steps[4:]
        namespace = ""
        if steps[0] == "namespaces":
            _, namespace, *steps = steps
        plural, name, subresource = [*steps, "", ""][:3]
        if plural == CRD.plural:
            return {"metadata": {"name": name}}
        if (api := BY_PLURAL.get(plural)) is None:
            raise KubeError(404, f"{plural} are not served")
        ref = ObjectRef(api, body["metadata"]["name"] if method == "POST" else name, namespace)
        with self._lock:
            if method == "GET":
                return as_json(self._get(ref) if name else self._list(api, query))
            return as_json(self.intercept(ref, lambda: self._write(method, ref, subresource, body, query)))

    def _get(self, ref):
        if ref not in self.objects:
            raise KubeError(404, f"{ref} not found")
        return self.objects[ref]

    def _list(self, api, query):
        assert "labelSelector" not in query, "the stand-in has no shards"
        found = [body for ref, body in self.objects.items() if ref.api == api]
        for selector in query.get("fieldSelector", ()):
            found = [body for body in found if selector == f"metadata.name={body['metadata']['name']}"]
        return {"metadata": {}, "items": found}

    def _write(self, method, ref, subresource, sent, query):
        if method == "POST":
            body = merged(sent, {"kind": ref.kind, "metadata": {"namespace": ref.namespace or None}})
            return body if "dryRun" in query and ref not in self.objects else self.create(body)
        stored = self._get(ref)
        if method == "DELETE":
            _check_preconditions(stored, sent["preconditions"])
            self.remove(ref)
            return stored
        if isinstance(sent, list):
            new = _json_patched(stored, sent)
        else:
            new = as_json(sent) if method == "PUT" else merged(stored, as_json(sent))
            _check_preconditions(stored, new["metadata"])
        rest, status = (stored, new) if subresource == "status" else (new, stored)
        new = {name: value for name, value in rest.items() if name != "status"}
        if "status" in status:
            new["status"] = status["status"]
        stored.clear()
        stored.update(new)
        self.commit(ref)
        return stored


def _check_preconditions(stored, wanted):
    for name in ("resourceVersion", "uid"):
        if wanted.get(name, stored["metadata"][name]) != stored["metadata"][name]:
            raise KubeError(409, f"the object has another {name}")


def _json_patched(stored, operations):
    result = dict(stored)
    for operation in operations:
        match operation:
            case {"op": "test", "path": "/metadata/uid", "value": uid}:
                if uid != stored["metadata"]["uid"]:
                    raise KubeError(422, "the patch's test failed")
            case {"op": "add", "path": "/status", "value": status}:
                result["status"] = as_json(status)
            case _:
                raise NotImplementedError(operation)
    return result
