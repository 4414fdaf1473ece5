"""One cluster's Kubernetes objects, and the selectors and patches that apply to them."""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import uuid4

from clusterwright_sandbox.core import CloudError, Json
from clusterwright_sandbox.core.documents import merge


class Resource(NamedTuple):
    api_version: str
    kind: str
    is_namespaced: bool = True


RESOURCES = {
    "namespaces": Resource("v1", "Namespace", False),
    "nodes": Resource("v1", "Node", False),
    "serviceaccounts": Resource("v1", "ServiceAccount"),
    "configmaps": Resource("v1", "ConfigMap"),
    "pods": Resource("v1", "Pod"),
    "services": Resource("v1", "Service"),
    "deployments": Resource("apps/v1", "Deployment"),
    "daemonsets": Resource("apps/v1", "DaemonSet"),
    "poddisruptionbudgets": Resource("policy/v1", "PodDisruptionBudget"),
    "ingresses": Resource("networking.k8s.io/v1", "Ingress"),
}
REQUIREMENT = re.compile(
    r"\s*(!?)([\w./-]+)\s*(?:(==?|!=)\s*([^,\s]*)|\s(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)"
)


def timestamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


@dataclass
class Balancer:
    name: str
    finalizer: str
    needs_nodes: bool
    is_deleting: bool = False


class Objects:
    def __init__(self) -> None:
        self.stored: dict[str, dict[tuple[str, str], Json]] = defaultdict(dict)
        self.installed: dict[str, float] = {}  # Add-ons, managed or not, and when their pods last started.
        self.evicted: list[str] = []
        self.killed: list[str] = []  # Pods that ended without an eviction.
        self.stopping: set[str] = set()  # The UIDs of the pods that either list has had its chance at.
        self.given: dict[str, tuple[Json, list[Json]]] = {}  # The labels and taints that each node came with.
        self.awaits_auto_node = False
        self.balancers: dict[tuple[str, str, str], Balancer] = {}
        # With a real server, these objects are its copy, and the evictions that EKS wants wait here.
        self.is_mirror = False
        self.evictions: dict[tuple[str, str], str] = {}
        self._versions = itertools.count(1)

    def items(self, resource: str) -> list[Json]:
        return list(self.stored[resource].values())

    def find(self, resource: str, namespace: str, name: str) -> Json | None:
        return self.stored[resource].get((namespace, name))

    def get(self, resource: str, namespace: str, name: str) -> Json:
        if (found := self.find(resource, namespace, name)) is None:
            raise CloudError(404, "NotFound", f'{resource} "{name}" not found')
        return found

    def put(self, resource: str, namespace: str, name: str, body: Json) -> Json:
        previous = self.find(resource, namespace, name) or {
            "metadata": {"uid": str(uuid4()), "creationTimestamp": timestamp()}
        }
        kept = {
            key: value
            for key, value in previous["metadata"].items()
            if key in ("uid", "creationTimestamp", "deletionTimestamp", "resourceVersion")
        }
        metadata = (
            body.get("metadata", {}) | kept | {"name": name} | ({"namespace": namespace} if namespace else {})
        )
        stored = body | {
            "apiVersion": RESOURCES[resource].api_version,
            "kind": RESOURCES[resource].kind,
            "metadata": metadata,
        }
        if stored != previous:
            metadata["resourceVersion"] = str(next(self._versions))
        self.stored[resource][namespace, name] = stored
        return stored

    def remove(self, resource: str, item: Json) -> None:
        """Spares a successor of the same name."""
        if (found := self.find(resource, *key_of(item))) and uid_of(found) == uid_of(item):
            del self.stored[resource][key_of(item)]

    def collect(self, resource: str, item: Json) -> None:
        """Ends a deletion once no finalizer holds it, unless a real server is there to do that."""
        if is_terminating(item) and not item["metadata"].get("finalizers") and not self.is_mirror:
            self.remove(resource, item)


def uid_of(item: Json) -> str:
    return str(item["metadata"]["uid"])


def is_terminating(item: Json) -> bool:
    return "deletionTimestamp" in item["metadata"]


def path_of(resource: str, namespace: str = "", name: str = "") -> str:
    version = RESOURCES[resource].api_version
    steps = (
        "apis" if "/" in version else "api",
        version,
        namespace and "namespaces",
        namespace,
        resource,
        name,
    )
    return "/" + "/".join(filter(None, steps))


def key_of(item: Json) -> tuple[str, str]:
    return item["metadata"].get("namespace", ""), item["metadata"]["name"]


def selects(selector: str, values: dict[str, str]) -> bool:
    for negated, key, operator, value, set_operator, members in REQUIREMENT.findall(selector):
        if operator or set_operator:
            wanted = [member.strip() for member in members.split(",")] if set_operator else [value]
            if (values.get(key) in wanted) == ((operator or set_operator) in ("!=", "notin")):
                return False
        elif (key in values) == bool(negated):
            return False
    return True


def fields(item: Json) -> dict[str, str]:
    namespace, name = key_of(item)
    return {
        "metadata.name": name,
        "metadata.namespace": namespace,
        "spec.nodeName": item.get("spec", {}).get("nodeName", ""),
        "spec.type": item.get("spec", {}).get("type", ""),
        "status.phase": item.get("status", {}).get("phase", ""),
    }


def json_patch(target: Json, operations: list[Json]) -> Json:
    """Adds, replaces and removes the members of objects. A path into a list is refused."""
    for operation in operations:
        patch: Any = operation.get("value") if operation["op"] != "remove" else None
        parent: Any = target
        steps = [step.replace("~1", "/").replace("~0", "~") for step in operation["path"].split("/")[1:]]
        for step in steps[:-1]:
            parent = parent.get(step)
            if not isinstance(parent, dict):
                raise CloudError(422, "Invalid", f"The sandbox cannot patch {operation['path']}")
        if operation["op"] == "test" and parent.get(steps[-1]) != patch:
            raise CloudError(422, "Invalid", f"The test of {operation['path']} failed")
        for step in reversed(steps):
            patch = {step: patch}
        target = merge(target, patch)
    return target
